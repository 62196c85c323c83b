// The host's loops and memory traces, in the window.
#include "tests/app/window_driver.h"
#include "views/charts/matrix_view.h"
#include "views/loops/loop_tree.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

using namespace warpline;
using namespace warpline::test;

class LoopsTest : public WindowDriver {
    Q_OBJECT

private slots:
    void init()
    {
        qputenv("OMP_NUM_THREADS", "2");
        forgetSettings();
        newWindow();
    }

    void aRunFromTheDialogOpensAtItsHottestLoop()
    {
        fillInDialog(targetPath("memory-scenarios"), "across 150 10");
        find<QCheckBox>("countLoops").setChecked(true);
        find<QLineEdit>("functions").setText("flux");
        click("record");
        QTRY_VERIFY_WITH_TIMEOUT(window_->recordingView() != nullptr && !document().isLive(), 120'000);
        show("loops");
        auto& tree = find<LoopTree>("loopTree");
        QCOMPARE(tree.topLevelItemCount(), 1);
        QCOMPARE(tree.chosen()->depth, 3);
        QCOMPARE(tree.currentItem()->text(3), "199");
        VERIFY_CONTAINS(text("loopSummary"), "2.00 loads");
        VERIFY_CONTAINS(markedText("loopSource"), "site:across-inner");
        int product = 0;
        while (!cell("loopCode", product, 3).startsWith("mulsd")) {
            QVERIFY(++product < rowCount("loopCode"));
        }
        QCOMPARE(cell("loopCode", product, 4), "19,104,000");
        clickRow("loopCode", product);
        VERIFY_CONTAINS(markedText("loopSource"), "* factors[n]");

        const int innerRows = rowCount("loopCode");
        QTest::mouseClick(tree.viewport(), Qt::LeftButton, {},
                          tree.visualItemRect(tree.topLevelItem(0)->child(0)).center());
        settle();
        QVERIFY(rowCount("loopCode") > innerRows);
        VERIFY_CONTAINS(markedText("hostSource"), "site:across-outer");
    }

    void falseSharingLeadsToItsLine()
    {
        QCOMPARE(box_.record({targetPath("memory-scenarios"), "counters", "100000"}, {"--memory"}).status, 0);
        open(box_.path());
        click("sharingPage");
        settle();
        QCOMPARE(cell("sharing", 0, 1), "counters");
        clickRow("sharing", 0);
        VERIFY_CONTAINS(markedText("hostSource"), "site:counters-store");
        click("sharingMatrixPage");
        settle();
        const auto& matrix = find<MatrixView>("sharingMatrix");
        VERIFY_CONTAINS(matrix.describe(matrix.area().topRight() + QPoint(-2, 2)), "0 and 1");
    }

    void aDescribedMachineGetsItsMatrixAndItsAdvice()
    {
        qputenv("OMP_NUM_THREADS", "4");
        fillInDialog(targetPath("memory-scenarios"), "exchange 5");
        find<QCheckBox>("traceMemory").setChecked(true);
        click("record");
        QTRY_VERIFY_WITH_TIMEOUT(window_->recordingView() != nullptr && !document().isLive(), 120'000);
        show("loops");
        click("sharingMatrixPage");
        find<QComboBox>("sharingLevel").setCurrentIndex(1);
        auto& machine = find<QLineEdit>("sharingMachine");
        QTest::keyClicks(&machine, "package:2 numa:1 l3:1 core:2 pu:2");
        QTest::keyClick(&machine, Qt::Key_Return);
        settle();
        const auto& matrix = find<MatrixView>("sharingMatrix");
        VERIFY_CONTAINS(matrix.describe(matrix.area().topRight() + QPoint(-2, 2)), "0 and 1");
        QTRY_VERIFY(std::ranges::count(document().advice().findings().advice, "affinity", &Advice::rule) == 1);
    }
};

QTEST_MAIN(LoopsTest)
#include "loops_test.moc"
