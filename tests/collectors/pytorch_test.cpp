// Launches find their PyTorch operator, module and line. The script stands in for a GPU build with OpenCL kernels.
#include "tests/support/harness.h"

using namespace warpline;
using namespace warpline::test;

namespace {

/// Another interpreter may have another PyTorch.
QStringList script(const QString& mode)
{
    return {qEnvironmentVariable("WARPLINE_TEST_PYTHON", "/usr/bin/python3"),
            sourcePath("tests/targets/torch_modules.py"), mode};
}

QString ofKernel(const Sandbox& box, const QString& kernel, const QString& columns)
{
    return box.sql(QString("SELECT %1, count(*) FROM kernel_launches LEFT JOIN launch_operators ON launch_id = id "
                           "WHERE name = 'k_%2' GROUP BY %1")
                       .arg(columns, kernel));
}

QString site(const QString& name)
{
    return QString::number(siteLine("torch_modules.py", name));
}

} // namespace

class PyTorchTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QCOMPARE(trained_.record(script("train")).out, trained_.run(script("train")).out);
        QCOMPARE(trained_.launches().toInt() > 0, true);
    }

    void aForwardKernelHasItsOperatorModuleAndLine()
    {
        QCOMPARE(ofKernel(trained_, "addmm", "module, class, line"),
                 QString("blocks.0.linear|Linear|%1|3; blocks.1.linear|Linear|%1|3").arg(site("block")));
        QCOMPARE(ofKernel(trained_, "relu", "module, operator"),
                 "blocks.0.ñorm|aten::relu|3; blocks.1.ñorm|aten::relu|3");
    }

    void theOptimiserIsAnElement()
    {
        VERIFY_CONTAINS(ofKernel(trained_, "other", "scope, line"), "optimiser|" + site("step"));
        VERIFY_CONTAINS(trained_.warpline({"show", "design", "run.warpline"}).out, "\noptimiser ");
    }

    void aBackwardKernelHasTheModuleOfItsForwardPass_data()
    {
        QTest::addColumn<QString>("mode");
        QTest::newRow("plain") << "train";
        QTest::newRow("in a thread") << "thread";
        QTest::newRow("with checkpoints") << "checkpoint";
    }

    void aBackwardKernelHasTheModuleOfItsForwardPass()
    {
        QFETCH(const QString, mode);
        const Sandbox box;
        if (box.run({script(mode).first(), "-c", "import torch; print(torch.__version__)"}).out.startsWith("1.")) {
            QSKIP("needs PyTorch 2: name its interpreter in WARPLINE_TEST_PYTHON");
        }
        QCOMPARE(box.record(script(mode)).status, 0);
        QCOMPARE(ofKernel(box, "threshold_backward", "module, backward"), "blocks.0.ñorm|1|3; blocks.1.ñorm|1|3");
        VERIFY_CONTAINS(ofKernel(box, "pow", "scope, backward, line"), "loss|1|" + site("loss") + "|3");
        QCOMPARE(ofKernel(box, "select_backward", "module, line"), "Net|" + site("view") + "|3");
    }

    void aNewModuleAtAnOldAddressHasItsOwnPath()
    {
        const Sandbox box;
        QCOMPARE(box.record(script("replaced")).status, 0);
        QCOMPARE(ofKernel(box, "addmm", "module"), "0|4; 1|2");
    }

private:
    Sandbox trained_;
};

QTEST_GUILESS_MAIN(PyTorchTest)
#include "pytorch_test.moc"
