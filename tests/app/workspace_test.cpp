// The window as a whole: tabs, the layout, notes, and recordings that are hard on it.
#include "app/gui/launch_dialog.h"
#include "tests/app/window_driver.h"
#include "tests/support/generated_run.h"
#include "views/common/theme.h"
#include "views/common/translation.h"

#include <QComboBox>
#include <QDockWidget>
#include <QDropEvent>
#include <QListWidget>
#include <QMimeData>
#include <QSignalSpy>
#include <QTabBar>

using namespace warpline;
using namespace warpline::test;

class WorkspaceTest : public WindowDriver {
    Q_OBJECT

    QString copyOfExample(const QString& name)
    {
        QFile::copy(box_.path(), box_.path(name));
        return box_.path(name);
    }

private slots:
    void initTestCase()
    {
        applyTheme("light");
        QCOMPARE(box_.record({builtPath("examples/cg-opencl"), "64"}).status, 0);
    }

    void init()
    {
        forgetSettings();
        applyLanguage("en");
        newWindow();
    }

    void cleanup() { window_.reset(); }

    void aPaneIsPulledOutByItsTabAndStaysWithItsRecording()
    {
        open(box_.path());
        for (const char* pane :
             {"countersPane", "loopsPane", "designPane", "pathsPane", "comparePane", "predictPane"}) {
            find<QDockWidget>(pane).close();
        }
        settle();
        const auto bars = view().findChildren<QTabBar*>();
        QTabBar* tabs =
            *std::ranges::find_if(bars, [](QTabBar* bar) { return bar->isVisible() && bar->tabText(1) == "Timeline"; });
        const QPoint tab = tabs->tabRect(1).center();
        drag(tabs, tab, tab + QPoint(0, 4000));
        auto& dock = find<QDockWidget>("timelinePane");
        QTest::mouseRelease(&dock, Qt::LeftButton, Qt::ControlModifier, {40, 12});
        settle();
        QVERIFY(dock.isFloating() && timeline().isVisible());
        QTRY_VERIFY(find<QDockWidget>("overviewPane").titleBarWidget()->height() > 10);
        press("Ctrl+Tab");
        QVERIFY(!dock.isVisible());
        press("Ctrl+Tab");
        QVERIFY(dock.isFloating() && timeline().isVisible());
        find<QAction>("resetLayout").trigger();
        QVERIFY(!dock.isFloating());
    }

    void notesOfEveryKindHaveUndo()
    {
        open(copyOfExample("notes.warpline"));
        clickRow("launches", 1);
        addNote("an event");
        press("Ctrl+N");
        find<QComboBox>("noteSubject").setCurrentIndex(2);
        QTest::keyClicks(&find<QPlainTextEdit>("noteText"), "a line");
        click("saveNote");
        settle();
        QTest::keyClick(&timeline(), Qt::Key_Escape);
        QTest::keyClick(&timeline(), Qt::Key_R);
        settle();
        addNote("a range");
        QTest::keyClick(&timeline(), Qt::Key_B);
        settle();
        const QString all = "event|an event\nline|a line\nrange|a range\nbookmark|Bookmark 1";
        QCOMPARE(notesIn("notes.warpline"), all);

        const TimeWindow marked = geometry().window();
        QTest::keyClick(&timeline(), Qt::Key_D);
        press("F4");
        QVERIFY(std::abs(geometry().window().fromNs - marked.fromNs) < marked.lengthNs() / 100);

        clickEntry("notes", 1);
        QTest::keyClick(&find<QListWidget>("notes"), Qt::Key_Delete);
        settle();
        QVERIFY(!notesIn("notes.warpline").contains("a line"));
        press("Ctrl+Z");
        QCOMPARE(notesIn("notes.warpline"), all);
        press("Ctrl+Z");
        QVERIFY(!notesIn("notes.warpline").contains("bookmark"));
        press("Ctrl+Shift+Z");
        QCOMPARE(notesIn("notes.warpline"), all);
    }

    void aRecordingOfAnOlderFormatHasRangesAndTakesNotes()
    {
        const QString path = copyOfExample("old.warpline");
        box_.downgrade(path, 2);
        open(path);
        document().selection().setRange(TimeWindow{0, document().facts().durationNs});
        settle();
        QCOMPARE(cell("kernels", 0, 3),
                 box_.sql("SELECT count(*) FROM kernel_launches WHERE name = '" + cell("kernels", 0, 0) + "'"));
        addNote("still read");
        QCOMPARE(notesIn("old.warpline"), "range|still read");
        QCOMPARE(box_.json({"show", "notes", path}).at(0)["text"].toString(), "still read");
    }

    void notesOnAFileThatCannotBeWrittenGoIntoACopy_data()
    {
        QTest::addColumn<QString>("cause");
        QTest::newRow("read-only") << "read-only";
        QTest::newRow("deleted") << "deleted";
    }

    void notesOnAFileThatCannotBeWrittenGoIntoACopy()
    {
        QFETCH(const QString, cause);
        const QString path = copyOfExample(cause + ".warpline");
        QFile::setPermissions(path, QFile::ReadOwner);
        open(path);
        QVERIFY(cause != "deleted" || QFile::remove(path));
        showEveryPane();
        QVERIFY(rowCount("api") > 3);
        addNote("precious");
        VERIFY_CONTAINS(text("warnings"), cause);
        QCOMPARE(QFile::exists(path) ? readAll(path) : readAll(box_.path()), readAll(box_.path()));
        QVERIFY(!window_->close());
        click("keepNotes");
        chooseFile(box_.path(cause + "-copy.warpline"));
        QCOMPARE(notesIn(cause + "-copy.warpline"), "kernel|precious");
        show("kernels");
        QCOMPARE(rowCount("kernels"), 4);
        QVERIFY(window_->close());
    }

    void hardRecordingsKeepTheLayout_data()
    {
        QTest::addColumn<int>("events");
        QTest::addColumn<int>("streams");
        QTest::addColumn<int>("nameLength");
        QTest::newRow("no events") << 0 << 0 << 0;
        QTest::newRow("5,000 lanes") << 50'000 << 250 << 0;
        QTest::newRow("long names") << 5000 << 1 << 10'000;
    }

    void hardRecordingsKeepTheLayout()
    {
        QFETCH(const int, events);
        QFETCH(const int, streams);
        QFETCH(const int, nameLength);
        const QString path = box_.path(QString("hard-%1.warpline").arg(streams));
        writeGeneratedRun(path.toStdString(), {.events = events,
                                               .hosts = 2,
                                               .processes = events > 0 ? 4 : 0,
                                               .streams = streams,
                                               .nameLength = static_cast<std::size_t>(nameLength),
                                               .batchNs = 1'000'000});
        window_->resize(1366, 768);
        open(box_.path());
        const QRect usual = find<QDockWidget>("launchesPane").geometry();
        open(path);
        showEveryPane();
        show("launches");
        QCOMPARE(window_->size(), QSize(1366, 768));
        QCOMPARE(find<QDockWidget>("launchesPane").geometry(), usual);
        QVERIFY(find<QWidget>("banner").isHidden());
        show("timeline");
        QCOMPARE(std::ranges::count_if(geometry().rows(), [](const TimelineRow& row) { return !row.lanes.empty(); }),
                 20 * streams);
        QVERIFY(geometry().eventArea().width() > 600);
    }

    void recordingsAreDroppedSwitchedAndClosed()
    {
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(box_.path()), QUrl::fromLocalFile(copyOfExample("second.warpline")),
                       QUrl::fromLocalFile(builtPath("examples/daxpy-opencl"))});
        QDragEnterEvent enter({50, 50}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QDropEvent drop({50, 50}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QCoreApplication::sendEvent(window_.get(), &enter);
        QCoreApplication::sendEvent(window_.get(), &drop);
        settle();
        QCOMPARE(find<QLineEdit>("program").text(), builtPath("examples/daxpy-opencl"));
        find<LaunchDialog>().close();
        open(box_.path());
        QCOMPARE(window_->recordingViews().size(), 2U);
        QVERIFY(window_->windowTitle().startsWith("run."));
        press("Ctrl+Tab");
        QVERIFY(window_->windowTitle().startsWith("second."));
        press("Ctrl+W");
        QVERIFY(window_->windowTitle().startsWith("run."));
        click("runAgain");
        QVERIFY(find<LaunchDialog>().isVisible() && !find<LaunchDialog>().isRecording());
        QCOMPARE(find<QLineEdit>("arguments").text(), "64");
    }

    void aKeptConfigurationRunsAgainWithItsEnvironment()
    {
        fillInDialog("sh", "-c 'echo $WORD'");
        find<QPlainTextEdit>("environment").setPlainText("WORD=twice");
        QTest::keyClicks(&find<QLineEdit>("configurationName"), "mine");
        click("saveConfiguration");
        newWindow();
        QVERIFY(find<QListWidget>("examples").count() >= 2);
        clickEntry("configurations", 0);
        click("record");
        for (const char* name : {"sh.warpline", "sh-2.warpline"}) {
            QTRY_VERIFY_WITH_TIMEOUT(
                window_->windowTitle().startsWith(name) && !document().isLive() && !view().isRecording(), 60'000);
            QTRY_VERIFY(find<QPlainTextEdit>("output").toPlainText().startsWith("twice"));
            if (window_->recordingViews().size() == 1) {
                press("F5");
            }
        }
    }

    void theLayoutIsRememberedAndCanBeReset()
    {
        open(box_.path());
        find<QDockWidget>("kernelSourcePane").close();
        press("Alt+2");
        QVERIFY(window_->close());
        newWindow();
        open(box_.path());
        QVERIFY(timeline().isVisible() && !find<QWidget>("overview").isVisible());
        QVERIFY(find<QDockWidget>("kernelSourcePane").isHidden());
        press("Ctrl+K");
        QTest::keyClicks(&find<QLineEdit>("commandField"), "LAYOUT res");
        QTest::keyClick(&find<QLineEdit>("commandField"), Qt::Key_Return);
        settle();
        QVERIFY(find<CodeView>("kernelSource").isVisible() && find<QWidget>("overview").isVisible());
        press("Ctrl+K");
        QTest::keyClicks(&find<QLineEdit>("commandField"), "xpb");
        QTest::keyClick(&find<QLineEdit>("commandField"), Qt::Key_Return);
        settle();
        QCOMPARE(trace().title, "xpby");
    }

    void badInputIsExplained()
    {
        open(box_.path());
        fillInDialog("./missing", "'open");
        click("record");
        VERIFY_CONTAINS(find<LaunchDialog>().findChild<QLabel*>("problem")->text(), "never closed");
        find<QLineEdit>("arguments").clear();
        click("record");
        QTRY_VERIFY_WITH_TIMEOUT(find<QPlainTextEdit>("launchOutput").toPlainText().contains("cannot run ./missing"),
                                 60'000);

        const QSignalSpy failures(window_.get(), &MainWindow::openFailed);
        open(sourcePath("LICENSE"));
        VERIFY_CONTAINS(failures.value(0).value(0).toString(), "not a Warpline recording");
        QCOMPARE(rowCount("kernels"), 4);
    }

    void aScreenshotNeedsNoDisplay()
    {
        const QString program = builtPath("bin/warpline-gui");
        const Outcome outcome =
            box_.run({program, "run.warpline", "--screenshot", "shot.png", "--size", "1366x768", "--show", "timeline"});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.err, "");
        const QImage picture(box_.path("shot.png"));
        QCOMPARE(picture.size(), QSize(1366, 768));
        int kernelPixels = 0;
        for (int y = 0; y < 300; ++y) {
            for (int x = 0; x < 1000; ++x) {
                kernelPixels += picture.pixelColor(x, y) == QColor(0x2fb58b) ? 1 : 0;
            }
        }
        QVERIFY(kernelPixels > 20);
        QCOMPARE(box_.run({program, "missing.warpline", "--screenshot", "none.png"}).status, 2);
    }
};

QTEST_MAIN(WorkspaceTest)
#include "workspace_test.moc"
