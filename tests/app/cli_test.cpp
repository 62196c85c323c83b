// The command line's contract, and its answers to bad input.
#include "model/recording/notes.h"
#include "tests/support/harness.h"

using namespace warpline;
using namespace warpline::test;

class CliTest : public QObject {
    Q_OBJECT

    Sandbox recorded_;

    static void expectOneError(const Outcome& outcome, int status, const QString& cause)
    {
        QCOMPARE(outcome.status, status);
        QCOMPARE(outcome.out, "");
        VERIFY_CONTAINS(outcome.err, cause);
        QCOMPARE(outcome.err.count('\n'), 1);
    }

private slots:
    void initTestCase()
    {
        const Outcome outcome = recorded_.record(scenario("memory"));
        VERIFY_CONTAINS(outcome.err, "2 launches");
        VERIFY_CONTAINS(outcome.err, "warpline open run.warpline");
    }

    void stockSqliteReadsTheViews()
    {
        for (const char* query :
             {"id, name, raw_name, start_ns, duration_ns, host, rank, pid, device, stream, instrumented, grid_x, "
              "grid_y, grid_z, "
              "block_x, block_y, block_z, registers, shared_bytes, api_call_id, file, line FROM kernel_launches",
              "id, direction, bytes, start_ns, duration_ns, host, rank, pid, device, to_device, stream, api_call_id, "
              "file, line FROM transfers",
              "id, name, start_ns, duration_ns, host, rank, pid, tid FROM api_calls",
              "id, name, start_ns, duration_ns, host, rank, pid, tid FROM ranges", "name, count FROM losses"}) {
            const Outcome outcome = recorded_.run({"sqlite3", "run.warpline", QString("SELECT ") + query});
            QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        }
        QCOMPARE(
            recorded_
                .run({"sqlite3", "run.warpline", "PRAGMA integrity_check; PRAGMA application_id; PRAGMA user_version"})
                .out,
            "ok\n1463898700\n9\n");
    }

    void tablesAgreeWithTheViews()
    {
        const QByteArray before = readAll(recorded_.path());
        const QJsonObject summary = recorded_.summary();
        QStringList figures;
        for (const char* key : {"kernel_launches", "kernel_time_ns", "transfers", "transfer_bytes"}) {
            figures << QString::number(summary[key].toInteger());
        }
        QCOMPARE(figures.join('|'), recorded_.sql("SELECT * FROM (SELECT count(*), sum(duration_ns) FROM "
                                                  "kernel_launches), (SELECT count(*), sum(bytes) FROM transfers)"));
        QCOMPARE(summary["lost_events"], 0);
        const QJsonObject kernel = recorded_.show("kernels").at(0).toObject();
        QCOMPARE(QString("%1|%2").arg(kernel["name"].toString()).arg(kernel["median_ns"].toInteger()),
                 recorded_.sql("SELECT name, max(duration_ns) FROM kernel_launches"));
        QVERIFY(kernel["occupancy"].isNull());

        for (const char* table :
             {"summary", "kernels", "launches", "transfers", "buffers", "residency", "api", "devices", "builds"}) {
            QCOMPARE(recorded_.show(table, {"--from", "0", "--to", "1000"}), recorded_.show(table));
            QCOMPARE(recorded_.show(table, {"--top", "1"}).size(), 1);
            QCOMPARE(recorded_.warpline({"show", table, "run.warpline", "--format", "CSV"}).out.count('\n'),
                     recorded_.show(table).size() + 1);
            QVERIFY(recorded_.warpline({"show", table, "run.warpline"}).out.count('\n') > 1);
        }
        QCOMPARE(recorded_.show("summary", {"--from", "1000"}).at(0).toObject()["kernel_launches"], 0);
        QCOMPARE(readAll(recorded_.path()), before);
    }

    void theTargetKeepsItsArgumentsStreamsAndStatus()
    {
        Sandbox box;
        box.set("SECRET_TOKEN", "hunter2");
        QProcess recorder;
        box.start(recorder, {warplinePath(), "record", "-o", "a b.warpline", "sh", "-c",
                             R"(cat; printf '[%s]' "$@"; ls /proc/$$/fd; exit 42)", "sh", "--help", "a b", "", "--"});
        recorder.write("input ");
        recorder.closeWriteChannel();
        const Outcome outcome = Sandbox::finish(recorder);
        QCOMPARE(outcome.out, "input [--help][a b][][--]" + box.run({"sh", "-c", "ls /proc/$$/fd; :"}).out);
        QCOMPARE(outcome.status, 42);
        QVERIFY(readAll(box.path("a b.warpline")).startsWith("SQLite"));
        QVERIFY(!readAll(box.path("a b.warpline")).contains("hunter2"));
    }

    void programsThatCannotStart()
    {
        const Sandbox box;
        writeAll(box.path("data"), "text");
        expectOneError(box.record({"./missing"}), 127, "no such file");
        expectOneError(box.record({"no-such-program"}), 127, "PATH");
        expectOneError(box.record({"./data"}), 126, "not executable");
        expectOneError(box.record({"/tmp"}), 126, "folder");
        QCOMPARE(QDir(box.path(".")).entryList(QDir::NoDotAndDotDot | QDir::AllEntries), QStringList{"data"});
    }

    void outputsThatCannotBeWritten()
    {
        const Sandbox box;
        writeAll(box.path(), "precious");
        const auto recordTo = [&](const char* output) {
            return box.warpline({"record", "-o", output, "--", "echo", "ran"});
        };
        expectOneError(recordTo("run.warpline"), 2, "--force");
        expectOneError(recordTo("no/folder.warpline"), 2, "No such file or directory");
        expectOneError(recordTo("/proc/x.warpline"), 2, "cannot write /proc/x.warpline");
        expectOneError(recordTo("."), 2, "folder");
        QCOMPARE(box.record({"./missing"}).status, 127);
        QCOMPARE(box.record({"cat", "run.warpline"}).out, "precious");
        QVERIFY(box.isComplete());
        box.warpline({"record", "true"});
        VERIFY_CONTAINS(box.warpline({"record", "true"}).err, "true-2.warpline");
    }

    void tablesAreMatchedGroupedAndOrdered()
    {
        QCOMPARE(QString::number(recorded_.show("api", {"--match", "ENQUEUE"}).size()),
                 recorded_.sql("SELECT count(DISTINCT name) FROM api_calls WHERE name LIKE '%enqueue%'"));
        QCOMPARE(QString::number(recorded_.show("kernels", {"--by", "device"}).at(0)["events"].toInt()),
                 recorded_.launches());
        QCOMPARE(QString::number(recorded_.show("api", {"--by", "event", "--order", "longest", "--top", "1"})
                                     .at(0)["duration_ns"]
                                     .toInteger()),
                 recorded_.sql("SELECT max(duration_ns) FROM api_calls"));
        qint64 partsNs = 0;
        for (const auto& part : recorded_.show("split")) {
            partsNs += part.toObject()["time_ns"].toInteger();
        }
        QCOMPARE(partsNs, recorded_.summary()["duration_ns"].toInteger());
        VERIFY_CONTAINS(recorded_.warpline({"show", "ranges", "run.warpline", "--by", "line"}).err,
                        "cannot be shown --by line");
        VERIFY_CONTAINS(recorded_.warpline({"show", "kernels", "run.warpline", "--order", "latest"}).err,
                        "list of events");
    }

    void aLiveRunEndsWellThoughAReaderHoldsOn()
    {
        const Sandbox box;
        QProcess recorder;
        box.start(recorder, Sandbox::recordCommand({"sh", "-c",
                                                    "\"$0\" launch 9; echo up; while [ ! -e end ]; do sleep 0.05; done",
                                                    targetPath("opencl-scenarios")},
                                                   {"--live"}));
        QVERIFY(recorder.waitForReadyRead(120'000));
        Database reader(box.path("run.warpline.unfinished/recording").toStdString(), Database::Mode::Read);
        QVERIFY(reader.integer("SELECT count(*) FROM process") > 0);
        writeAll(box.path("end"), "");
        QCOMPARE(Sandbox::finish(recorder).status, 0);
        QCOMPARE(box.launches(), "9");
        QCOMPARE(box.sql("PRAGMA journal_mode"), "delete");
    }

    void notesOnARunThatGoesOnOutliveItsRecovery()
    {
        const Sandbox box;
        QProcess recorder;
        box.start(recorder, Sandbox::recordCommand({"sh", "-c", "echo up; while [ ! -e end ]; do sleep 0.05; done"}));
        QVERIFY(recorder.waitForReadyRead(120'000));
        QTest::qWait(500);
        recorder.kill();
        recorder.waitForFinished();
        VERIFY_CONTAINS(box.warpline({"show", "summary", "run.warpline"}).err, "the run so far");
        const std::array notes{Note{.id = 1, .fromNs = 5, .text = "early"}};
        saveNotes(box.path("run.warpline.unfinished/snapshot.warpline").toStdString(), {}, notes);
        QCOMPARE(box.show("notes").size(), 1);
        writeAll(box.path("end"), "");
        QTRY_VERIFY_WITH_TIMEOUT(box.show("notes").size() == 1 && QFile::exists(box.path()), 30'000);
    }

    void badUsage()
    {
        expectOneError(recorded_.warpline({"record"}), 2, "needs a program");
        expectOneError(recorded_.warpline({"recrod"}), 2, "no command \"recrod\"");
        expectOneError(recorded_.record({"true"}, {"--delay", "-1"}), 2, "--delay");
        expectOneError(recorded_.record({"true"}, {"--duration", "soon"}), 2, "--duration");
        expectOneError(recorded_.record({"true"}, {"--collectors", "hip"}), 2, "no collector \"hip\"");
        expectOneError(recorded_.warpline({"show", "kernel", "run.warpline"}), 2,
                       "Choose from summary, split, kernels");
        expectOneError(recorded_.warpline({"show", "api", "run.warpline", "--format", "xml"}), 2, "--format");
        expectOneError(recorded_.warpline({"show", "api", "run.warpline", "--from", "2", "--to", "1"}), 2, "--to");
        QCOMPARE(recorded_.warpline({"open", "run.warpline"}).status, 2);
    }

    void filesThatAreNoRecording()
    {
        const Sandbox box;
        const QByteArray whole = readAll(recorded_.path());
        const auto check = [&](const QByteArray& content, const char* cause) {
            writeAll(box.path(), content);
            for (const QStringList& command : {QStringList{"show", "kernels"}, {"open"}}) {
                expectOneError(box.warpline(command + QStringList{"run.warpline"}), 2, cause);
            }
        };
        check("", "is empty");
        check("name,time\n", "is not a Warpline recording");
        check(whole.left(50), "cut short");
        check(whole.left(whole.size() / 2), "cut short");
        check(whole.left(whole.size() - 1), "cut short");
        check(QByteArray(whole).replace(63, 1, "\x7f"), "newer version");
        check(QByteArray(whole).replace(68, 4, "ELSE"), "another program");
        check(whole.left(100) + QByteArray(whole.size(), 'x'), "is damaged");
        expectOneError(box.warpline({"show", "kernels", "missing.warpline"}), 2, "No such file");
    }

    void emptyRunsSayWhy()
    {
        const Sandbox box;
        VERIFY_CONTAINS(box.record({"true"}).err, "never started OpenCL or CUDA");
        QCOMPARE(box.summary()["kernel_launches"], 0);
        VERIFY_CONTAINS(box.record({targetPath("static-program")}).err, "statically linked");
        VERIFY_CONTAINS(box.warpline({"show", "summary", "run.warpline"}).err, "statically linked");
        VERIFY_CONTAINS(box.record(QStringList{"env", "-u", "WARPLINE_SPOOL"} + scenario("launch")).err,
                        "cleared its environment");
        VERIFY_CONTAINS(box.record(scenario("idle")).err, "no kernel or copy");
        VERIFY_CONTAINS(box.record(scenario("launch"), {"--delay", "1000"}).err, "before --delay was over");
    }

    void doctorReportsWhatItFinds()
    {
        Sandbox box;
        VERIFY_CONTAINS(box.warpline({"doctor"}).out, "ok   OpenCL devices");
        box.set("OCL_ICD_VENDORS", box.path("."));
        VERIFY_CONTAINS(box.warpline({"doctor"}).out, "pocl-opencl-icd");
    }
};

QTEST_GUILESS_MAIN(CliTest)
#include "cli_test.moc"
