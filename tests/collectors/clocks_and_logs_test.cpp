// The OpenCL collector's reasoning about drivers that PoCL cannot stand for.
#include "collectors/opencl/build_log.h"
#include "collectors/opencl/clock_alignment.h"
#include "tests/support/harness.h"

#include <random>

using namespace warpline;
using namespace warpline::test;

using namespace warpline::collect::opencl;

class ClocksAndLogsTest : public QObject {
    Q_OBJECT

private slots:
    void driftNeverPutsWorkOutsideItsCalls()
    {
        std::mt19937 random(3);
        const auto upTo = [&random](unsigned limit) { return static_cast<std::int64_t>(random() % limit); };
        for (const std::int64_t partsPerMillion : {-200, 0, 200}) {
            const auto onDevice = [=](std::int64_t hostNs) {
                return 1'700'000'000'000'000'000 + hostNs + (hostNs * partsPerMillion / 1'000'000);
            };
            ClockAlignment clock;
            std::int64_t nowNs = 1000;
            for (int command = 0; command < 20'000; ++command) {
                const std::int64_t callNs = nowNs + upTo(command % 100 == 0 ? 1'000'000'000 : 10'000);
                const std::int64_t queuedNs = callNs + upTo(2000);
                const std::int64_t startNs = queuedNs + upTo(5000);
                const std::int64_t endNs = startNs + upTo(50'000);
                nowNs = endNs + 100 + upTo(3000);
                const auto offset = clock.offsetFor(
                    {callNs, queuedNs + 1000, nowNs, onDevice(queuedNs), onDevice(startNs), onDevice(endNs)});
                QVERIFY(onDevice(startNs) + offset >= callNs);
                QVERIFY(onDevice(endNs) + offset <= nowNs);
                QVERIFY(std::abs(onDevice(startNs) + offset - startNs) <= 2010);
            }
        }
    }

    void aHostClockIsRecognisedDespiteASlowFirstCall()
    {
        const std::array<std::int64_t, 2> guesses{-1'000'000'000, 500};
        QCOMPARE(ClockAlignment().offsetFor({0, 90'000, 200'000, 80'000, 100'000, 150'000}, guesses), 500);
    }

    void registersAreReadFromTheLogAndHidden()
    {
        const std::string warning = "<kernel>:3:9: warning: unused variable 'x'\n";
        const std::string log = warning +
                                "ptxas info    : 0 bytes gmem\n"
                                "ptxas info    : Compiling entry function 'spmv' for 'sm_90'\n"
                                "ptxas info    : Function properties for spmv\n"
                                "ptxas         .     0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads\n"
                                "ptxas info    : Used 18 registers, used 0 barriers\n"
                                "ptxas info    : Compiling entry function 'dot' for 'sm_90'\n"
                                "ptxas info    : Used 9 registers, 2048 bytes smem";
        QCOMPARE(registersByKernel(log), (std::map<std::string, int>{{"dot", 9}, {"spmv", 18}}));
        QCOMPARE(withoutVerboseLines(log), warning);
    }
};

QTEST_GUILESS_MAIN(ClocksAndLogsTest)
#include "clocks_and_logs_test.moc"
