// Call paths, flames, ranks and messages in the window.
#include "app/gui/launch_settings.h"
#include "tests/app/window_driver.h"
#include "views/callpaths/flame_view.h"
#include "views/callpaths/value_tree.h"
#include "views/charts/matrix_pane.h"

using namespace warpline;
using namespace warpline::test;

class HybridTest : public WindowDriver {
    Q_OBJECT

    QTreeWidgetItem* row(const char* tree, const QString& text)
    {
        return find<ValueTree>(tree).findItems(text, Qt::MatchStartsWith | Qt::MatchRecursive).value(0);
    }

    void turnTo(const char* page)
    {
        click(page);
        settle();
    }

    QStringList flames(int level)
    {
        QStringList titles;
        const auto boxes = find<FlameView>().boxes();
        for (const auto& [rect, flame] : boxes) {
            titles += qRound((rect.top() - boxes.front().rect.top()) / rect.height()) == level
                          ? QStringList(find<FlameView>().titleOf(*flame))
                          : QStringList();
        }
        return titles;
    }

private slots:
    void initTestCase()
    {
        const QString bin = QCoreApplication::applicationDirPath();
        QCOMPARE(box_.run({"env", "OMPI_ALLOW_RUN_AS_ROOT=1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1", "OMP_NUM_THREADS=1",
                           bin + "/warpline", "record", "--sample", "-o", "run.warpline", "mpirun.openmpi",
                           "--oversubscribe", "-n", "2", bin + "/../examples/jacobi", "0.25", "2048", "60"})
                     .status,
                 0);
    }

    void init()
    {
        forgetSettings();
        newWindow();
        open(box_.path("run.warpline"));
    }

    void eachTreeDividesTheValueChosenToItsLeft()
    {
        show("paths");
        find<ValueTree>("metricTree").setCurrentItem(row("metricTree", "Sent"));
        find<ValueTree>("pathTree").collapseAll();
        find<ValueTree>("pathTree").setCurrentItem(row("pathTree", "main"));
        QCOMPARE(row("pathTree", "main")->text(1), "960 KiB"); // 120 rows of 8 KiB, and 16 bytes.
        QCOMPARE(row("systemTree", "Rank 1")->text(1), "480 KiB");
        row("pathTree", "main")->setExpanded(true);
        QTRY_COMPARE(row("pathTree", "main")->text(1), "0 B");
        QCOMPARE(row("systemTree", "Rank 1")->text(1), "0 B");
    }

    void aKernelIsUnderItsCallersInEachGraph()
    {
        show("paths");
        find<ValueTree>("metricTree").setCurrentItem(row("metricTree", "Kernels"));
        turnTo("topDown");
        QCOMPARE(flames(1) + flames(2) + flames(3) + flames(4),
                 QStringList({"main", "step", "clEnqueueNDRangeKernel", "relax"}));
        turnTo("bottomUp");
        QCOMPARE(flames(1) + flames(2), QStringList({"relax", "clEnqueueNDRangeKernel"}));
        QTest::mouseClick(find<FlameView>().viewport(), Qt::LeftButton, {},
                          find<FlameView>().boxes().at(2).rect.center().toPoint());
        settle();
        VERIFY_CONTAINS(markedText("hostSource"), "clEnqueueNDRangeKernel");
        turnTo("callers");
        QCOMPARE(flames(1) + flames(2) + flames(3), QStringList({"clEnqueueNDRangeKernel", "step", "main"}));
    }

    void messagesAreInTheMatrixAndOnTheTimeline()
    {
        show("ranks");
        turnTo("matrixPage");
        const auto& matrix = find<MatrixPane>();
        QCOMPARE(matrix.describe(matrix.area().topRight() + QPoint(-2, 2)),
                 "From rank 0 to rank 1\nMessages: 60, of 480 KiB in all");
        QCOMPARE(matrix.describe(matrix.area().topLeft() + QPoint(2, 2)), "");
        show("timeline");
        const QStringList times = box_.sql("SELECT min(sent_ns), max(received_ns) FROM messages").split('|');
        timeline().setWindow({times[0].toLongLong(), times[1].toLongLong()});
        settle();
        QCOMPARE(timeline().content().items().messages.size(), 120);
    }

    void aDirectiveLeadsToItsLine()
    {
        show("host");
        turnTo("regionsPage");
        clickRow("regions", 0);
        VERIFY_CONTAINS(markedText("hostSource"), "#pragma omp parallel for");
    }

    void aRecordingOfTheFormatBeforeOpensInEveryPane()
    {
        QCOMPARE(box_.run({QCoreApplication::applicationDirPath() + "/warpline", "record", "-o", "old.warpline",
                           QCoreApplication::applicationDirPath() + "/../examples/daxpy-opencl", "16", "1000"})
                     .status,
                 0);
        box_.downgrade("old.warpline", 5);
        open(box_.path("old.warpline"));
        showEveryPane();
        show("timeline");
        QVERIFY(!timeline().content().items().byLane.empty());
        show("paths");
        QVERIFY(row("pathTree", "daxpy") != nullptr);
    }

    void theSizeOfATraceIsShownByName()
    {
        show("host");
        turnTo("trace-sizePage");
        QCOMPARE(rowCount("trace-size"), box_.show("trace-size").size());
    }

    void anotherMachineGetsTheFolderAndTheVariables()
    {
        const auto command = recorderCommand({.program = "app",
                                              .arguments = "'a b'",
                                              .folder = "~/only there",
                                              .environment = "A=1 2",
                                              .samples = true,
                                              .host = "me@node",
                                              .filter = "my filter"});
        QVERIFY(command);
        QCOMPARE(command->arguments.mid(5),
                 QStringList({"--host=me@node", "--host-folder=./only there", "--env", "A=1 2", "--sample",
                              "--filter=my filter", "--", "app", "a b"}));
    }
};

QTEST_MAIN(HybridTest)
#include "hybrid_test.moc"
