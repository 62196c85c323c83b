// The traceability pane: from the design to the launches and back, and changing a generated program's model.
#include "tests/app/window_driver.h"
#include "views/common/theme.h"
#include "views/traceability/design_diagram.h"
#include "views/traceability/design_tree.h"
#include "views/traceability/traceability_pane.h"

#include <QListWidget>
#include <QMenu>
#include <QPushButton>

using namespace warpline;
using namespace warpline::test;

class TraceabilityTest : public WindowDriver {
    Q_OBJECT

    const TraceMap& map() { return find<TraceabilityPane>().shown().design.map; }
    std::string current() { return map()[find<TraceabilityPane>().current()].name; }

    void openExample(const QString& name)
    {
        const QString project = name + "-project";
        QCOMPARE(box_.run({"cp", "-r", sourcePath("examples/models/" + name), "."}).status, 0);
        QCOMPARE(box_.warpline({"generate", name + '/' + name + ".uml", "-f", "-o", project}).status, 0);
        QCOMPARE(box_.run({"cmake", "-S", project, "-B", project + "/build"}).status, 0);
        QCOMPARE(box_.run({"cmake", "--build", project + "/build"}).status, 0);
        QCOMPARE(box_.record({project + "/build/" + name}).status, 0);
        open(box_.path());
        show("design");
    }

    QPoint middleOf(const std::string& name)
    {
        for (ElementIndex element = 0; element < map().elements().size(); ++element) {
            if (const QRect rect = find<DesignDiagram>().rectOf(element);
                map()[element].name == name && rect.width() > 20) {
                return rect.center();
            }
        }
        qFatal("%s is not in the diagram", name.c_str());
    }

    void clickBox(const std::string& name)
    {
        QTest::mouseClick(find<DesignDiagram>().viewport(), Qt::LeftButton, {}, middleOf(name));
        settle();
    }

    void clickLink(const QString& start)
    {
        auto& chain = find<QListWidget>("designChain");
        const auto found = chain.findItems(start, Qt::MatchStartsWith | Qt::MatchCaseSensitive);
        QVERIFY2(!found.isEmpty(), qPrintable(start));
        chain.scrollToItem(found.first());
        clickEntry("designChain", chain.row(found.first()));
    }

    void runChange()
    {
        settle();
        click("startChange");
    }

private slots:
    void initTestCase() { applyTheme("light"); }

    void init()
    {
        forgetSettings();
        newWindow();
    }

    void theChainLeadsBothWays()
    {
        openExample("dot");
        clickBox("s");
        VERIFY_CONTAINS(cell("kernels", selectedRow("kernels"), 0), "s_KRN");
        clickLink("Sum : Class");
        QCOMPARE(current(), "Sum");
        clickBox("frommtogp");
        clickLink("kernels.cl:");
        VERIFY_CONTAINS(markedText("hostSource"), "m_KRN");

        clickRow("kernels", 1);
        QCOMPARE(QString::fromStdString(current()).left(2), cell("kernels", selectedRow("kernels"), 0).left(2));
        clickLink("1 × ");
        QCOMPARE(selectedRow("launches"), 0);
    }

    void aCompositeTaskOpens()
    {
        openExample("cg");
        QCOMPARE(text("designPath").section(' ', -1), "solve"); // Where the selected kernel is.
        click("designUp");
        QTest::mouseDClick(find<DesignDiagram>().viewport(), Qt::LeftButton, {}, middleOf("solve"));
        QCOMPARE(text("designPath").section(' ', -1), "solve");
        QVERIFY(!middleOf("spmv").isNull());
    }

    void aMoveShowsBothTimesAndIsUndone()
    {
        openExample("dot");
        const QByteArray model = readAll(box_.path("dot/dot.uml"));
        clickBox("r");
        QMenu* menu = find<QPushButton>("changeModel").menu();
        emit menu->aboutToShow();
        VERIFY_CONTAINS(menu->actions().last()->text(), "to gp");
        menu->actions().last()->trigger();
        runChange();
        QTRY_VERIFY_WITH_TIMEOUT(window_->windowTitle().startsWith("run-2"), 120'000);
        settle();
        const ShownDesign& shown = find<TraceabilityPane>().shown();
        VERIFY_CONTAINS(shown.timeOf(map().find("_DotProduct-r-on")), "→");
        QVERIFY(readAll(box_.path("dot/dot.uml")) != model);
        click("undoChange");
        runChange();
        QTRY_VERIFY_WITH_TIMEOUT(text("changeSteps").contains("is undone"), 120'000);
        QCOMPARE(readAll(box_.path("dot/dot.uml")), model);
    }

    void aPlainProgramHasItsCodeAsItsDesign()
    {
        QCOMPARE(box_.record({builtPath("examples/daxpy-opencl")}).status, 0);
        open(box_.path());
        show("design");
        clickBox("main");
        QCOMPARE(selectedRow("kernels"), 0);
        QCOMPARE(find<DesignTree>().currentItem()->text(DesignTree::Name), "main");
        QVERIFY(!find<QPushButton>("changeModel").isVisible());
    }
};

QTEST_MAIN(TraceabilityTest)
#include "traceability_test.moc"
