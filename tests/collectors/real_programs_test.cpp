// Other people's programs, whose launches are also counted by PoCL's own tracing.
#include "tests/support/harness.h"

using namespace warpline;
using namespace warpline::test;

class RealProgramsTest : public QObject {
    Q_OBJECT

private slots:
    void launchCountsEqualPocls_data()
    {
        QTest::addColumn<QStringList>("command");
        QTest::addColumn<QString>("success");
        QTest::newRow("clpeak") << QStringList{"clpeak", "--kernel-latency"} << "Kernel launch latency";
        QTest::newRow("CLBlast") << QStringList{"clblast_test_xaxpy"} << " 0 test(s) failed";
        QTest::newRow("PyOpenCL") << QStringList{"/usr/bin/python3", sourcePath("tests/targets/pyopencl_sum.py")}
                                  << "24576.0";
        QTest::newRow("the solver") << QStringList{builtPath("examples/cg-opencl"), "64"} << "relative residual";
    }

    void launchCountsEqualPocls()
    {
        const QFETCH(QStringList, command);
        const QFETCH(QString, success);
        Sandbox box;
        box.set("POCL_TRACING", "text");
        box.set("POCL_TRACING_OPT", box.path("pocl.log"));
        const Outcome outcome = box.record(command);
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        VERIFY_CONTAINS(outcome.out, success);
        const auto counted = readAll(box.path("pocl.log")).count("ndrange_kernel | complete");
        QVERIFY(counted > 0);
        QCOMPARE(box.launches().toLongLong(), counted);
        QCOMPARE(box.workWithoutCause(), "0");
        QCOMPARE(box.losses(), "");
    }

    void pythonLaunchesHaveTheScriptsLine()
    {
        const Sandbox box;
        const QString script = sourcePath("tests/targets/pyopencl_sum.py");
        QCOMPARE(box.record({"/usr/bin/python3", script}).status, 0);
        QCOMPARE(box.sql("SELECT file, line, count(*) FROM kernel_launches WHERE name = 'bump' GROUP BY 1, 2"),
                 QString("%1|%2|12").arg(script).arg(siteLine("pyopencl_sum.py", "bump")));
        QCOMPARE(box.sql("SELECT line FROM transfers WHERE direction = 'h2d'").toInt(),
                 siteLine("pyopencl_sum.py", "upload"));
    }
};

QTEST_GUILESS_MAIN(RealProgramsTest)
#include "real_programs_test.moc"
