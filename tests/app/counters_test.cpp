// What was counted inside kernels, in the window.
#include "tests/app/window_driver.h"
#include "views/charts/chart.h"

#include <QCheckBox>
#include <QTreeWidget>

using namespace warpline;
using namespace warpline::test;

class CountersTest : public WindowDriver {
    Q_OBJECT

    static QString example(const char* name) { return QCoreApplication::applicationDirPath() + "/../examples/" + name; }

private slots:
    void init()
    {
        forgetSettings();
        newWindow();
    }

    void aRunFromTheDialogHasItsCountsBesideTheSource()
    {
        fillInDialog(example("knn-opencl"), "1 1");
        find<QCheckBox>("counters").setChecked(true);
        click("record");
        QTRY_VERIFY_WITH_TIMEOUT(window_->recordingView() != nullptr && !document().isLive(), 120'000);
        settle();
        show("counters");
        clickRow("lines", 0);
        VERIFY_CONTAINS(markedText("kernelSource"), "query[pixel]");
        const CounterColumns& gutter = find<CodeView>("kernelSource").counters();
        VERIFY_CONTAINS(gutter.tooltipOf(8), "global loads 7,840,000");
        VERIFY_CONTAINS(gutter.tooltipOf(5), "taken 5,000, not taken 120, divergent 1");
        QVERIFY(!gutter.has(3));
    }

    void sassStandsBesideCudaSource()
    {
        const QString disassembler =
            QCoreApplication::applicationDirPath() + "/../python-peers/nvidia/cu13/bin/nvdisasm";
        if (!QFile::exists(targetPath("replay/libcheckpoint.so")) || !QFile::exists(disassembler)) {
            QSKIP("This needs a CUDA toolkit, and the nvdisasm that scripts/test installs.");
        }
        Sandbox box;
        box.set("WARPLINE_CUPTI", targetPath("replay/libcuda.so.1"));
        box.set("WARPLINE_NVDISASM", disassembler);
        QVERIFY(QFile::copy(sourcePath("tests/targets/cuda_counters.cu"), box.path("cuda_counters.cu")));
        QCOMPARE(box.record({targetPath("cuda-replay"), sourcePath("tests/data/five.tape")}, {"--counters"}).status, 0);
        open(box.path());
        show("counters");
        clickKernel("axpy");
        click("countedSourcePage");
        settle();
        auto& code = find<QTreeWidget>("countedSourceMachineCode");
        QVERIFY(code.isVisible());
        QTreeWidgetItem* multiplyAdd = code.findItems("DFMA", Qt::MatchStartsWith, 4).value(0);
        QVERIFY(multiplyAdd != nullptr);
        QCOMPARE(multiplyAdd->text(5), "global memory");
        code.scrollToItem(multiplyAdd);
        QTest::mouseClick(code.viewport(), Qt::LeftButton, {}, {10, code.visualItemRect(multiplyAdd).center().y()});
        settle();
        VERIFY_CONTAINS(markedText("countedSource"), "y[i] += factor * x[i];");
    }

    void aDotOnTheRooflineSelectsItsKernel()
    {
        QCOMPARE(box_.record({example("cg-opencl")}, {"--counters"}).status, 0);
        open(box_.path());
        show("counters");
        click("rooflinePage");
        settle();
        auto& chart = find<Chart>("rooflineChart");
        const auto& series = chart.content().series;
        const auto spmv =
            std::ranges::find(series, "spmv", [](const ChartSeries& one) { return one.points[0].caption; });
        QVERIFY(spmv != series.end());
        const ChartPoint dot = spmv->points[0];
        QCOMPARE(qRound(1000 * dot.x), 104); // 5 FLOPs, for 5 loads and a store of doubles away from the edges.
        clickKernel("daxpy");
        QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.positionOf(dot));
        settle();
        QCOMPARE(cell("roofline", selectedRow("roofline"), 0), "spmv");
    }
};

QTEST_MAIN(CountersTest)
#include "counters_test.moc"
