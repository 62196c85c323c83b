// What the OpenCL collector records on PoCL, as a layer and as the preloaded fallback.
#include "tests/support/harness.h"

using namespace warpline;
using namespace warpline::test;

namespace {

/// The system's loader with the name of its variable changed is a real loader that knows no layers.
void useLayerlessLoader(Sandbox& box)
{
    const QString path = box.run({"cc", "-print-file-name=libOpenCL.so.1"}).out.trimmed();
    QByteArray loader = readAll(path);
    QVERIFY(loader.contains("OPENCL_LAYERS"));
    QVERIFY(QDir(box.path(".")).mkdir("old"));
    writeAll(box.path("old/libOpenCL.so.1"), loader.replace("OPENCL_LAYERS", "OPENCL_NOSUCH"));
    box.set("LD_LIBRARY_PATH", box.path("old"));
}

QString sessionLine(const char* name)
{
    return QString::number(siteLine("opencl_session.h", name));
}

} // namespace

class OpenClTest : public QObject {
    Q_OBJECT

private slots:
    void launchesHaveTheirCallsAndLines()
    {
        const Sandbox box;
        const Outcome outcome = box.record(scenario("launch", 300));
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.out, "");
        QCOMPARE(
            box.sql(
                "SELECT k.name, raw_name, c.name, grid_x, block_x, block_z, registers, instrumented, device, stream, "
                "k.rank, "
                "k.file, k.line, count(DISTINCT c.id) FROM kernel_launches k JOIN api_calls c ON c.id = api_call_id"),
            "bump|bump|clEnqueueNDRangeKernel|1|64|1|null|0|0|0|null|" + sourcePath("tests/targets/opencl_session.h|") +
                sessionLine("launch") + "|300");
        QCOMPARE(box.sql("SELECT count(*) FROM kernel_launches k JOIN api_calls c ON c.id = api_call_id, api_calls w "
                         "WHERE w.name = 'clFinish' AND c.start_ns <= queued_ns AND queued_ns <= submitted_ns AND "
                         "submitted_ns <= k.start_ns "
                         "AND k.duration_ns > 0 AND k.start_ns + k.duration_ns <= w.start_ns + w.duration_ns"),
                 "300");
        QCOMPARE(box.sql("SELECT line FROM call_stacks WHERE position < 2 AND stack_id = "
                         "(SELECT stack_id FROM api_calls WHERE category = 'launch')"),
                 sessionLine("launch") + "; " + sessionLine("inliner"));
        QVERIFY(box.isComplete());
        QCOMPARE(QDir(box.path(".")).entryList(QDir::NoDotAndDotDot | QDir::AllEntries), QStringList{"run.warpline"});
    }

    void memoryOfEveryKind()
    {
        const Sandbox box;
        QCOMPARE(box.record(scenario("memory")).status, 0);
        QCOMPARE(
            box.sql("SELECT direction, bytes, duration_ns IS NULL, host_memory FROM transfers ORDER BY api_call_id"),
            "h2d|2048|1|null; h2d|1000|0|pageable; d2d|512|0|null; d2h|300|0|pageable; d2h|64|0|pageable; "
            "h2d|128|0|pinned; "
            "h2d|160|0|pageable; h2d|640|0|pageable");
        QCOMPARE(box.sql("SELECT name, bytes FROM device_operations ORDER BY api_call_id"),
                 "Fill|4096; Map|128; Unmap|128");
        QCOMPARE(box.sql("SELECT memory, bytes, released_ns > allocated_ns FROM buffers WHERE memory != 'image'"),
                 "device|4096|null; device|2048|1; pinned|128|null; svm|640|1");
        QCOMPARE(
            box.sql(
                "SELECT name, grid_x, grid_y, grid_z, block_x, block_y, items_x, shared_bytes FROM kernel_launches"),
            "tile|4|3|1|16|2|64|256; bump|null|null|null|null|null|64|0");
        QCOMPARE(box.sql("SELECT * FROM launch_buffers"), "1|0|2|1; 1|1|1|0; 2|0|1|0");
        QCOMPARE(box.workWithoutCause(), "0");

        QStringList stays;
        for (const auto& value : box.show("buffers")) {
            if (const QJsonObject row = value.toObject(); row["buffer"] == 1) {
                QCOMPARE(row["line"].toInt(), siteLine("opencl_session.h", "allocate"));
                QVERIFY(row["moved_bytes"] != 300 || row["moved_line"] == siteLine("opencl_features.cpp", "read"));
                stays << row["moved_by"].toString().mid(2) + ": " + row["location"].toString();
            }
        }
        QCOMPARE(stays.join(", "), "CreateBuffer: device 0, EnqueueWriteBuffer: device 0, EnqueueCopyBuffer: device 0, "
                                   "EnqueueReadBuffer: device 0 + host, EnqueueWriteBuffer: device 0");
    }

    void buildsKeepSourceOptionsAndLog()
    {
        const Sandbox box;
        QCOMPARE(box.record(scenario("broken-build")).out, "-11\n");
        QCOMPARE(box.sql("SELECT status, options, source LIKE '%void tile%', log LIKE '%undeclared_name%', duration_ns "
                         "> 0 FROM program_builds"),
                 "0|-DANSWER=42|1|0|1; -11||0|1|1");
    }

    void devicesKeepThePlatformsNumbers()
    {
        Sandbox box;
        box.set("POCL_DEVICES", "pthread pthread");
        box.set("OMPI_COMM_WORLD_RANK", "3");
        QCOMPARE(box.record(scenario("two-devices")).status, 0);
        QCOMPARE(box.sql("SELECT device, rank, count(*) FROM kernel_launches GROUP BY 1"), "0|3|5; 1|3|2");
        const QJsonObject second = box.show("devices").at(1).toObject();
        QCOMPARE(second["launches"].toInt(), 2);
        QCOMPARE(second["type"].toString(), "cpu");
        QVERIFY(second["warp_size"].isNull());
    }

    void theProgramSeesNoDifference()
    {
        Sandbox box;
        const Outcome bare = box.run(scenario("observe"));
        QCOMPARE(bare.status, 0);
        VERIFY_CONTAINS(bare.out, "profiling: -7");
        const Outcome recorded = box.record(scenario("observe"), {"--quiet"});
        QCOMPARE(recorded.out, bare.out);
        QCOMPARE(recorded.err, bare.err);
        QCOMPARE(box.launches(), "16");
        useLayerlessLoader(box);
        QCOMPARE(box.record(scenario("observe")).out, bare.out);
        QCOMPARE(box.launches(), "16");
    }

    void everyWayInRecordsEachLaunchOnce_data()
    {
        QTest::addColumn<QStringList>("command");
        QTest::addColumn<QString>("preload");
        QTest::addColumn<bool>("layers");
        for (const bool layers : {true, false}) {
            const QString preload = layers ? "always" : "auto";
            QTest::addRow("linked, layers %d", layers) << scenario("launch", 7) << preload << layers;
            QTest::addRow("dlopen, layers %d", layers) << QStringList{targetPath("opencl-dlopen")} << preload << layers;
        }
        QTest::newRow("dlopen, only the layer") << QStringList{targetPath("opencl-dlopen")} << "never" << true;
    }

    void everyWayInRecordsEachLaunchOnce()
    {
        const QFETCH(QStringList, command);
        const QFETCH(QString, preload);
        const QFETCH(bool, layers);
        Sandbox box;
        if (!layers) {
            useLayerlessLoader(box);
        }
        QCOMPARE(box.record(command, {"--preload", preload}).status, 0);
        QCOMPARE(box.sql("SELECT count(*), count(line) FROM kernel_launches"), "7|7");
    }

    void aScriptMayChooseTheLoader()
    {
        Sandbox box;
        useLayerlessLoader(box);
        VERIFY_CONTAINS(box.record(scenario("launch"), {"--preload", "never"}).err, "--preload always");
        box.set("LD_LIBRARY_PATH", "");
        box.record(QStringList{"sh", "-c", R"(LD_LIBRARY_PATH=old "$0" "$@")"} + scenario("launch", 4));
        QCOMPARE(box.launches(), "4");
    }

    void thePackageWorksFromAPathWithSpaces()
    {
        Sandbox box;
        const Outcome packed = box.run({sourcePath("scripts/package"), box.path(".")});
        QVERIFY2(packed.status == 0, qPrintable(packed.err));
        QVERIFY(QDir(box.path(".")).mkdir("my tools"));
        QCOMPARE(box.run({"tar", "-C", "my tools", "--strip-components=1", "-xf", packed.out.trimmed()}).status, 0);
        const QString moved = box.path("my tools/bin/warpline");
        VERIFY_CONTAINS(box.run({"ldd", moved}).out, "my tools/bin/../lib/libsqlite3");
        for (const bool layers : {true, false}) {
            if (!layers) {
                useLayerlessLoader(box);
            }
            const Outcome outcome =
                box.run(QStringList{moved, "record", "-qf", "-o", "run.warpline", "--"} + scenario("launch", 6));
            QCOMPARE(outcome.err, "");
            QCOMPARE(box.sql("SELECT count(line) FROM kernel_launches"), "6");
        }
    }

    void delayAndDurationCutTheRun()
    {
        const Sandbox box;
        QCOMPARE(box.record(scenario("slow", 20)).status, 0);
        QCOMPARE(box.record(scenario("slow", 400), {"--delay", "2", "--duration", "1"}).status, 0);
        QCOMPARE(box.sql("SELECT min(start_ns) >= 2e9, max(start_ns) < 3.1e9 FROM api_calls"), "1|1");
        QVERIFY(box.launches().toInt() > 0);
        QCOMPARE(box.launches(), box.sql("SELECT count(*) FROM api_calls WHERE category = 'launch'"));
        QCOMPARE(box.sql("SELECT line FROM buffers"), sessionLine("allocate"));
        QVERIFY(box.isComplete());
    }
};

QTEST_GUILESS_MAIN(OpenClTest)
#include "opencl_test.moc"
