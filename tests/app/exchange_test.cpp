// Other tools' files in the window, and reports, exports and comparisons from it.
#include "tests/app/window_driver.h"
#include "views/compare/compare_pane.h"

#include <QCheckBox>
#include <QComboBox>

using namespace warpline;
using namespace warpline::test;

class ExchangeTest : public WindowDriver {
    Q_OBJECT

    static QByteArray sample() { return readAll(sourcePath("tests/data/formats/kineto.json")); }
    void trigger(const char* command) { window_->findChild<QAction*>(command)->trigger(); }

private slots:
    void init()
    {
        forgetSettings();
        newWindow();
        writeAll(box_.path("trace.json"), sample());
        open(box_.path("trace.json"));
    }

    void noTwoCommandsShareAKey()
    {
        QStringList keys;
        for (const QAction* command : window_->findChildren<QAction*>()) {
            std::ranges::transform(command->shortcuts(), std::back_inserter(keys),
                                   [](const QKeySequence& key) { return key.toString(); });
        }
        keys.removeAll("");
        QVERIFY(keys.contains("Ctrl+Shift+E"));
        QCOMPARE(keys.removeDuplicates(), 0);
    }

    void aForeignFileOpensAndIsNeverWrittenTo()
    {
        showEveryPane();
        show("kernels");
        QCOMPARE(cell("kernels", 0, 0), "scale");
        show("calltree");
        QCOMPARE(cell("calltree", 0, 0), "train.py(3): step");
        addNote("too slow");
        VERIFY_CONTAINS(text("warnings"), "another tool's");
        click("saveCopy");
        chooseFile(box_.path("kept.warpline"));
        QTRY_COMPARE(window_->recordingViews().size(), 2);
        VERIFY_CONTAINS(notesIn("kept.warpline"), "too slow");
        QCOMPARE(readAll(box_.path("trace.json")), sample());
    }

    void aReportHasTheChosenSectionsAndRangeAndTheUnsavedNotes()
    {
        addNote("too slow");
        document().selection().setRange(TimeWindow{600'000, 900'000});
        trigger("report");
        find<QComboBox>("reportFormat").setCurrentIndex(1);
        find<QCheckBox>("design").setChecked(false);
        click("saveReport");
        chooseFile(box_.path("out.md"));
        QTRY_COMPARE(text("reportOutcome"), "Wrote out.md");
        const QString report = readAll(box_.path("out.md"));
        VERIFY_CONTAINS(report, "scale_backward takes 81%");
        VERIFY_CONTAINS(report, "too slow");
        QVERIFY(!report.contains("## Design"));
        click("saveReport");
        chooseFile(box_.path("out.pdf"));
        QTRY_COMPARE(text("reportOutcome"), "Wrote out.pdf");
        VERIFY_CONTAINS(box_.run({"pdftotext", "out.pdf", "-"}).out, "too slow");
    }

    void anExportCanBeMergedAgain()
    {
        trigger("export-chrome");
        chooseFile(box_.path("out.json"));
        QTRY_VERIFY(text("warnings").startsWith("Wrote"));
        trigger("merge");
        chooseFile(box_.path("out.json"));
        chooseFile(box_.path());
        QTRY_COMPARE(window_->recordingViews().size(), 2);
        QCOMPARE(box_.launches(), "3");
    }

    void aComparisonLeadsToItsKernel()
    {
        writeAll(box_.path("before.json"),
                 sample().replace(R"("dur": 30, "args": {"device")", R"("dur": 10, "args": {"device")"));
        trigger("compareWith");
        chooseFile(box_.path("before.json"));
        QTRY_COMPARE(rowCount("compare"), 5);
        QCOMPARE(cell("compare", 1, 0) + ' ' + cell("compare", 1, 3) + ' ' + cell("compare", 1, 5),
                 "scale_backward +200% slower");
        clickRow("compare", 1);
        QCOMPARE(trace().kernelName, "scale_backward");
        view().comparison().setRuns({{box_.path("absent")}});
        settle();
        VERIFY_CONTAINS(view().comparison().findChild<QLabel*>("remark")->text(), "cannot be opened");
    }
};

QTEST_MAIN(ExchangeTest)
#include "exchange_test.moc"
