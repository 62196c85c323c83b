// The CUDA collector, on tapes that were recorded on a GPU, or with WARPLINE_TEST_GPU set on a GPU itself.
#include "model/capture/run_folder.h"
#include "model/recording/database.h"
#include "tests/support/harness.h"

#include <csignal>

using namespace warpline;
using namespace warpline::test;

namespace {

bool onGpu()
{
    return qEnvironmentVariableIsSet("WARPLINE_TEST_GPU");
}

Outcome replay(Sandbox& box, const QString& tape, const QString& twist)
{
    box.set("WARPLINE_CUPTI", targetPath("replay/libcuda.so.1"));
    return box.record({targetPath("cuda-replay"), sourcePath("tests/data/" + tape + ".tape"), twist});
}

Outcome recordScenario(Sandbox& box, const QString& name)
{
    return onGpu() ? box.record({targetPath("cuda-scenarios"), name}) : replay(box, name, "");
}

} // namespace

class CudaTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (onGpu() && Sandbox().run({targetPath("cuda-scenarios"), "launch"}).status != 0) {
            std::puts("There is no NVIDIA GPU.");
            std::exit(77);
        }
    }

    void streamsCopiesAndGraphs()
    {
        Sandbox box;
        QCOMPARE(recordScenario(box, "mix").status, 0);
        QCOMPARE(box.sql("SELECT raw_name, grid_x, grid_y, block_x, shared_bytes, registers > 0, count(*), "
                         "count(DISTINCT stream) "
                         "FROM kernel_launches WHERE name = 'void demo::scale<float>(float*, float)'"),
                 "_ZN4demo5scaleIfEEvPT_S1_|64|2|128|768|1|8|2");
        QCOMPARE(box.sql("SELECT count(*), count(DISTINCT c.id), count(DISTINCT k.name), count(DISTINCT graph_node) "
                         "FROM kernel_launches k "
                         "JOIN api_calls c ON c.id = api_call_id WHERE c.name = 'cudaGraphLaunch'"),
                 "30|10|3|3");
        QCOMPARE(box.sql("SELECT direction, host_memory, count(*), sum(bytes), source_buffer_id, target_buffer_id FROM "
                         "transfers GROUP BY 1"),
                 "d2h|pageable|4|2097152|3|null; h2d|pinned|4|4194304|1|2");
        QCOMPARE(box.sql("SELECT allocated_by, memory, bytes, device, released_ns IS NOT NULL FROM buffers"),
                 "cudaHostAlloc|pinned|1048576|null|1; cudaMalloc|device|1048576|0|1; cudaMalloc|device|1048576|0|0");
        QCOMPARE(box.sql("SELECT name, count(*) FROM device_operations GROUP BY 1"), "Fill|1; Host waits|4");
        QCOMPARE(box.sql("SELECT count(*) > 0 FROM api_calls WHERE name = 'Module loaded'"), "1");
        QCOMPARE(box.workWithoutCause(), "0");
        QVERIFY(box.isComplete());
        if (onGpu()) {
            QCOMPARE(box.sql("SELECT line, count(*) FROM kernel_launches GROUP BY 1"),
                     QString("%1|8; %2|30")
                         .arg(siteLine("cuda_scenarios.cu", "scale"))
                         .arg(siteLine("cuda_scenarios.cu", "graph")));
            QCOMPARE(box.sql("SELECT name, count(*) FROM ranges GROUP BY 1"), "graphs|1; step|4");
        }
    }

    void unifiedMemoryMigrates()
    {
        Sandbox box;
        QCOMPARE(recordScenario(box, "migrate").status, 0);
        QCOMPARE(
            box.sql("SELECT sum(bytes), min(target_buffer_id), host_memory FROM transfers WHERE direction = 'h2d'"),
            "1048576|1|managed");
        QCOMPARE(box.sql("SELECT DISTINCT source_buffer_id FROM transfers WHERE direction = 'd2h'"), "1");
    }

    void aKillLosesNoKernelThatEndedBehindARunningOne()
    {
        Sandbox box;
        const Outcome outcome =
            onGpu() ? box.record({targetPath("cuda-scenarios"), "killed", "38"}) : replay(box, "mix", "stuck");
        QCOMPARE(outcome.status, 128 + SIGKILL);
        QCOMPARE(box.launches(), "38");
        VERIFY_CONTAINS(outcome.err, "may be missing");
        QVERIFY(!box.isComplete());
    }

    void aLiveRecordingFillsAndPauses()
    {
        if (!onGpu()) {
            QSKIP("A tape cannot wait.");
        }
        const Sandbox box;
        QProcess recorder;
        box.start(recorder, Sandbox::recordCommand({targetPath("cuda-scenarios"), "rounds", "1000"}, {"--live"}));
        const auto round = [&recorder] { return recorder.write(".") == 1 && recorder.waitForReadyRead(60'000); };
        QVERIFY(round());
        auto folder = RunFolder::visit(box.path().toStdString());
        QVERIFY(folder);
        QTRY_COMPARE(Database(folder->databasePath(), Database::Mode::Read).integer("SELECT count(*) FROM launch"),
                     1000);
        folder->setPaused(true);
        QVERIFY(round());
        folder->setPaused(false);
        QVERIFY(round());
        recorder.closeWriteChannel();
        QCOMPARE(Sandbox::finish(recorder).status, 0);
        QCOMPARE(box.launches(), "2000");
        QCOMPARE(box.sql("SELECT count(end_ns) FROM pauses"), "1");
        QCOMPARE(box.workWithoutCause(), "0");
        QCOMPARE(box.losses(), "");
    }

    void anEarlyDeviceClockPutsNoKernelBeforeItsCall()
    {
        Sandbox box;
        const QString durations = "SELECT sum(duration_ns) FROM kernel_launches";
        replay(box, "mix", "");
        const QString unshifted = box.sql(durations);
        replay(box, "mix", "early");
        QCOMPARE(box.launches(), "38");
        QCOMPARE(box.workWithoutCause(), "0");
        QCOMPARE(box.sql(durations), unshifted);
    }

    void droppedRecordsAreCounted()
    {
        Sandbox box;
        VERIFY_CONTAINS(replay(box, "mix", "dropped").err, "dropped by CUPTI");
        QCOMPARE(box.losses(), "cupti-dropped-records|7");
    }

    void theProgramsOwnProfilerWins()
    {
        Sandbox box;
        const Outcome later = replay(box, "mix", "own-profiler");
        QCOMPARE(later.out, "own profiler: 0\n");
        VERIFY_CONTAINS(later.err, "uses CUPTI itself");
        QCOMPARE(box.launches(), "38");
        QVERIFY(!box.isComplete());

        const Outcome earlier = replay(box, "mix", "taken");
        QCOMPARE(earlier.status, 0);
        VERIFY_CONTAINS(earlier.err, "It was there first");
        QCOMPARE(box.losses(), "cupti-conflicts|1");
    }

    void launchesByKernelsAreSaidToBeMissing()
    {
        if (!onGpu()) {
            QSKIP("It needs a GPU.");
        }
        const Sandbox box;
        VERIFY_CONTAINS(box.record({targetPath("cuda-nested")}).err, "dynamic parallelism");
        QCOMPARE(box.sql("SELECT name FROM kernel_launches"), "parent()");
        QVERIFY(!Sandbox().record({targetPath("cuda-scenarios"), "mix"}).err.contains("dynamic parallelism"));
    }

    void aCuptiThatGivesUpIsALoss()
    {
        Sandbox box;
        const Outcome outcome = replay(box, "mix", "fatal");
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.err, "CUPTI stopped");
        VERIFY_CONTAINS(box.losses(), "cupti-unavailable|1");
        QVERIFY(!box.isComplete());
    }

    void aMissingPermissionIsNamedAndTracingGoesOn()
    {
        Sandbox box;
        VERIFY_CONTAINS(replay(box, "migrate", "no-rights").err, "NVreg_RestrictProfilingToAdminUsers");
        QCOMPARE(box.launches(), "1");
    }

    void aMissingCuptiIsNamed()
    {
        Sandbox box;
        box.set("WARPLINE_CUPTI", "/nowhere/libcupti.so");
        const Outcome outcome = box.record({targetPath("cuda-replay"), sourcePath("tests/data/mix.tape")});
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.err, "no usable CUPTI was found (/nowhere/libcupti.so");
    }
};

QTEST_GUILESS_MAIN(CudaTest)
#include "cuda_test.moc"
