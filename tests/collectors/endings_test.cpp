// Targets that die, multiply or overflow, and recorders that are killed or run out of disk.
#include "tests/support/harness.h"

#include <csignal>

using namespace warpline;
using namespace warpline::test;

namespace {

/// Starts the "pause" scenario, and returns the target's process id once it has done its first half.
pid_t startPaused(const Sandbox& box, QProcess& recorder, int launches, const QStringList& options = {})
{
    box.start(recorder, Sandbox::recordCommand(scenario("pause", launches), options));
    while (!recorder.canReadLine() && recorder.waitForReadyRead(120'000)) {
    }
    return recorder.readLine().mid(6).trimmed().toInt();
}

/// A dying process keeps its locks until its last thread is a zombie.
bool isRunning(pid_t pid)
{
    QFile file(QString("/proc/%1/status").arg(pid));
    const QByteArray status = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    return !status.isEmpty() && (!status.contains("State:\tZ") || !status.contains("Threads:\t1\n"));
}

} // namespace

class EndingsTest : public QObject {
    Q_OBJECT

private slots:
    void aSignalLosesNothingThatWasWaitedFor()
    {
        for (const int signal : {SIGINT, SIGTERM, SIGKILL, SIGSEGV, SIGABRT}) {
            const Sandbox box;
            QCOMPARE(box.record(scenario("signal", signal)).status, 128 + signal);
            QCOMPARE(box.sql("SELECT count(duration_ns), count(line) FROM kernel_launches"), "25|25");
            QCOMPARE(box.summary()["complete"], false);
        }
    }

    void exitWithoutHandlers()
    {
        const Sandbox box;
        QCOMPARE(box.record(scenario("_exit", 7)).status, 7);
        QCOMPARE(box.launches(), "25");
        QVERIFY(box.isComplete());
    }

    void theCollectorsThreadKeepsNoProcessAlive()
    {
        Sandbox box;
        box.set("POCL_DEVICES", "basic");
        QCOMPARE(box.record(scenario("pthread_exit", 3)).status, 0);
        QCOMPARE(box.launches(), "3");
    }

    void aSignalToTheRecorderReachesTheTarget()
    {
        const Sandbox box;
        QProcess recorder;
        QVERIFY(startPaused(box, recorder, 40) > 0);
        recorder.terminate();
        QCOMPARE(Sandbox::finish(recorder).status, 128 + SIGTERM);
        QCOMPARE(box.launches(), "40");
    }

    void unfinishedCommandsAreCounted()
    {
        const Sandbox box;
        VERIFY_CONTAINS(box.record(scenario("unfinished", 4)).err, "unfinished-commands (4)");
        QCOMPARE(box.sql("SELECT count(*), count(duration_ns) FROM kernel_launches"), "10|10");
        QCOMPARE(box.losses(), "unfinished-commands|4");
        QCOMPARE(box.summary()["lost_events"], 4);
        QVERIFY(!box.isComplete());
    }

    void aWaitCommitsACommandThatOvertookOthers()
    {
        const Sandbox box;
        QCOMPARE(box.record(scenario("overtake", 200)).status, 128 + SIGKILL);
        QCOMPARE(box.launches(), "1");
        QCOMPARE(box.losses(), "unfinished-commands|200");
        QCOMPARE(box.sql("SELECT out_of_order FROM streams"), "1");
    }

    void forkedWorkersAppearOnceEach()
    {
        Sandbox box;
        box.set("POCL_DEVICES", "basic");
        QCOMPARE(box.record(scenario("fork", 3)).status, 0);
        QCOMPARE(box.sql("SELECT count(*), count(line), name, device FROM kernel_launches GROUP BY pid ORDER BY 1"),
                 "1|1|bump|0; 2|2|bump|0; 3|3|bump|0; 20|20|bump|0");
        QCOMPARE(box.summary()["processes"], 4);
        QCOMPARE(box.sql("SELECT count(*) FROM buffers"), "1");
        QCOMPARE(box.workWithoutCause(), "0");
        QVERIFY(box.isComplete());
    }

    void systemAndExecKeepEveryProcessApart()
    {
        const Sandbox box;
        QCOMPARE(box.record(scenario("system-exec")).status, 0);
        QCOMPARE(box.sql("SELECT count(*) FROM kernel_launches GROUP BY pid ORDER BY 1"), "3; 15");
        QCOMPARE(box.summary()["processes"], 2);
        QCOMPARE(box.workWithoutCause(), "0");
    }

    void aChildThatOutlivesTheTargetIsWaitedFor()
    {
        const Sandbox box;
        QCOMPARE(box.record(QStringList{"sh", "-c", R"("$0" "$@" &)"} + scenario("slow", 300)).status, 0);
        QCOMPARE(box.launches(), "300");
    }

    void aChildThatOutlivesTheRecordingMakesItIncomplete()
    {
        const Sandbox box;
        VERIFY_CONTAINS(box.record({"sh", "-c", "sleep 20 >/dev/null 2>&1 &"}).err, "still running");
        QVERIFY(!box.isComplete());
    }

    void recoveryLeavesRoomForATargetThatHasNotStartedYet()
    {
        const Sandbox box;
        const char* script = "sleep 2; kill -9 $PPID; "
                             "until [ -e go ]; do sleep 0.1; done; \"$0\" \"$@\"";
        box.record(QStringList{"sh", "-c", script} + scenario("launch", 6));
        const QString notice = box.warpline({"show", "summary", "run.warpline"}).err;
        writeAll(box.path("go"), "");
        VERIFY_CONTAINS(notice, "the run so far");
        QTRY_VERIFY_WITH_TIMEOUT(!box.summary().isEmpty() && QFileInfo::exists(box.path()), 120'000);
        QCOMPARE(box.launches(), "6");
    }

    void threadsLoseAndTearNothing()
    {
        const Sandbox box;
        QCOMPARE(box.record(scenario("threads", 12'000)).status, 0);
        QCOMPARE(box.sql("SELECT DISTINCT count(*), count(DISTINCT c.id), min(k.name), max(block_x), count(k.line) "
                         "FROM kernel_launches k "
                         "JOIN api_calls c ON c.id = api_call_id GROUP BY tid"),
                 "12000|12000|bump|64|12000");
        QCOMPARE(box.launches(), "96000");
        QCOMPARE(box.workWithoutCause(), "0");
        QVERIFY(box.isComplete());
    }

    void overflowIsCountedAndShown()
    {
        const Sandbox box;
        QProcess recorder;
        QVERIFY(startPaused(box, recorder, 20'000, {"--backlog", "1"}) > 0);
        kill(static_cast<pid_t>(recorder.processId()), SIGSTOP);
        recorder.write("\n");
        QTRY_VERIFY_WITH_TIMEOUT(recorder.canReadLine(), 120'000);
        kill(static_cast<pid_t>(recorder.processId()), SIGCONT);
        const Outcome outcome = Sandbox::finish(recorder);
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.err, "spool-overflow");
        QVERIFY(box.launches().toInt() < 40'000);
        QVERIFY(box.launches().toInt() + box.summary()["lost_events"].toInt() >= 40'000);
        QVERIFY(!box.isComplete());
    }

    void aKilledRecorderIsRecoveredFrom()
    {
        const Sandbox box;
        QCOMPARE(box.run({"mkfifo", "gate"}).status, 0);
        QProcess shell; // It keeps the target's streams open once the recorder is gone.
        box.start(shell, QStringList{"sh", "-c", R"("$0" "$@" <>gate & echo $!; cat >/dev/null)"} +
                             Sandbox::recordCommand(scenario("pause", 50'000)));
        QTRY_VERIFY_WITH_TIMEOUT(shell.peek(100).count('\n') == 2, 120'000);
        const QString output = shell.readAll();
        const pid_t recorder = output.section('\n', 0, 0).toInt();
        const pid_t target = output.section(' ', 1).trimmed().toInt();
        QVERIFY(recorder > 1 && target > 1);
        VERIFY_CONTAINS(box.warpline({"show", "summary", "run.warpline"}).err, "still being recorded");
        kill(recorder, SIGKILL);
        QTRY_VERIFY(!isRunning(recorder));
        QCOMPARE(box.summary()["kernel_launches"], 50'000);
        VERIFY_CONTAINS(box.warpline({"record", "-o", "run.warpline", "true"}).err, "interrupted recording");

        writeAll(box.path("gate"), "\n");
        QTRY_VERIFY_WITH_TIMEOUT(!isRunning(target), 120'000);
        QTRY_COMPARE(shell.peek(5), "done\n");
        VERIFY_CONTAINS(box.warpline({"show", "summary", "run.warpline"}).err, "recovered");
        QCOMPARE(box.sql("SELECT count(*), count(DISTINCT api_call_id), count(line) FROM kernel_launches"),
                 "100000|100000|100000");
        QCOMPARE(box.show("kernels").at(0).toObject()["launches"], 100'000);
        QVERIFY(!box.isComplete());
        QVERIFY(!QFileInfo::exists(box.path("run.warpline.unfinished")));
        shell.closeWriteChannel();
        QCOMPARE(Sandbox::finish(shell).status, 0);
    }

    void aRecordingThatCannotGrowIsRecoveredLater()
    {
        const Sandbox box;
        QCOMPARE(box.record(scenario("launch", 2)).status, 0);
        const QByteArray older = readAll(box.path());
        // The recorder's files may outgrow that by little, and the target lifts the limit for its own.
        const QString limited = QString(R"(ulimit -Sf %1; exec "$0" "$@")").arg(older.size() / 1024 + 192);
        const QStringList lifted =
            QStringList{"bash", "-c", R"(ulimit -Sf hard; exec "$0" "$@")"} + scenario("pause", 30'000);
        const Outcome outcome = box.run(QStringList{"bash", "-c", limited} + Sandbox::recordCommand(lifted));
        QCOMPARE(outcome.status, 125);
        VERIFY_CONTAINS(outcome.out, "done");
        QCOMPARE(box.summary()["kernel_launches"], 60'000);
        QCOMPARE(readAll(box.path()), older);
        QVERIFY(QFileInfo::exists(box.path("run-2.warpline")));
    }

    void aFullDiskDoesNotHarmTheTarget()
    {
        const Sandbox box;
        if (box.run({"unshare", "-rm", "mount", "-t", "tmpfs", "small", "."}).status != 0) {
            QSKIP("This user cannot mount a small file system.");
        }
        const char* script = R"(mkdir small && mount -t tmpfs -o size=3m small small && cd small || exit
                                "$0" "$@"; echo "status $?"
                                mount -o remount,size=200m . && "$0" show summary run.warpline && cp run.warpline ..)";
        const Outcome outcome = box.run(QStringList{"unshare", "-rm", "sh", "-c", script} +
                                        Sandbox::recordCommand(scenario("pause", 60'000)));
        VERIFY_CONTAINS(outcome.out, "done\nstatus 125");
        VERIFY_CONTAINS(box.losses(), "spool-unwritable");
        QVERIFY(box.sql("SELECT count(*) FROM api_calls").toInt() > 1000);
        QVERIFY(box.launches().toInt() + box.summary()["lost_events"].toInt() >= 120'000);
    }
};

QTEST_GUILESS_MAIN(EndingsTest)
#include "endings_test.moc"
