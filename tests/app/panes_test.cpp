// Each pane of the real window, and how they follow one selection.
#include "tests/app/window_driver.h"
#include "tests/support/generated_run.h"
#include "views/charts/chart.h"
#include "views/common/entry_list.h"
#include "views/common/theme.h"
#include "views/occupancy/occupancy_chart.h"
#include "views/source/local_files.h"

#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QScrollBar>
#include <QSlider>
#include <QSpinBox>
#include <QTextBlock>
#include <QTextBrowser>
#include <QToolTip>

using namespace warpline;
using namespace warpline::test;

class PanesTest : public WindowDriver {
    Q_OBJECT

    Sandbox generated_;

    QString inRange()
    {
        const TimeRange range = document().selection().timeRange();
        return QString(" WHERE start_ns >= %1 AND start_ns < %2").arg(range.fromNs).arg(range.toNs);
    }

    void runSql(const QString& sql)
    {
        find<QPlainTextEdit>("sql").setPlainText(sql);
        click("runSql");
    }

    QPoint titleOf(const QString& title)
    {
        const TimelineRow& row = *std::ranges::find(geometry().rows(), title, &TimelineRow::title);
        return {40, geometry().yOf(row) + (row.height / 2)};
    }

    void chooseDevice(const char* name)
    {
        auto& devices = find<QComboBox>("device");
        devices.setCurrentIndex(devices.findText(name, Qt::MatchStartsWith));
    }

    /// A DAXPY in blocks of 16, made to look as an H200 records it.
    void openOnGpu(const Sandbox& box)
    {
        box.record({builtPath("examples/daxpy-opencl"), "16", "400000"});
        box.run({"sqlite3", "run.warpline",
                 "DELETE FROM device_feature; INSERT INTO device_feature VALUES(0, 'name', 'NVIDIA H200'); "
                 "UPDATE launch_shape SET registers = 16; UPDATE launch SET duration_ns = 16200"});
        open(box.path());
    }

private slots:
    void initTestCase()
    {
        applyTheme("dark");
        writeGeneratedRun(generated_.path().toStdString(), {.events = 300'000});
        QCOMPARE(box_.record({builtPath("examples/cg-opencl"), "64"}).status, 0);
    }

    void init()
    {
        forgetSettings();
        newWindow();
        open(box_.path());
    }

    void cleanup() { window_.reset(); }

    void theCalculatorNeedsNoRecording()
    {
        newWindow();
        click("showCalculator");
        chooseDevice("Tesla T10");
        find<QSpinBox>("items").setValue(775'689);
        find<QSlider>("blockSlider").setValue(1);
        find<QSlider>("registersSlider").setValue(8);
        QCOMPARE(find<QLabel>("occupancyPercent").text(), "25%");
        VERIFY_CONTAINS(find<QLabel>("occupancyLimit").text(), "limit: blocks");
        VERIFY_CONTAINS(find<QLabel>("occupancyTime").text(), "a grid of 6061 with blocks of 128");
        const auto charts = window_->findChildren<OccupancyChart*>();
        QCOMPARE(charts.size(), 3);
        QCOMPARE(charts[0]->current().value, 16);
        QCOMPARE(charts[0]->curve().maxima.at(0).value, 128);
        QCOMPARE(charts[0]->curve().maxima.at(1).value, 256);
        find<QSpinBox>("shared").setValue(20'000);
        VERIFY_CONTAINS(find<QLabel>("occupancyLimit").text(), "cannot run");
    }

    void theCalculatorFollowsTheKernel()
    {
        clickKernel("xpby");
        QCOMPARE(find<QSpinBox>("block").text(),
                 box_.sql("SELECT DISTINCT block_x FROM kernel_launches WHERE name = 'xpby'"));
        VERIFY_CONTAINS(find<QLabel>("occupancyRemark").text(), "does not apply to a CPU");
        chooseDevice("H200");
        VERIFY_CONTAINS(find<QLabel>("occupancyRemark").text(), "reports no registers");
        find<QSpinBox>("registers").setValue(128);
        QCOMPARE(find<QLabel>("occupancyPercent").text(), "25%");
    }

    void adviceLeadsToTheCalculatorAndIsVerified()
    {
        const Sandbox box;
        openOnGpu(box);
        QCOMPARE(cell("kernels", 0, 7), "50%");
        VERIFY_CONTAINS(find<QLabel>("occupancyTime").text(), "Recorded: 16.2");
        click("whatIf");
        settle();
        QCOMPARE(trace().subject.kind, Subject::Kind::Event);
        VERIFY_CONTAINS(markedText("hostSource"), "clEnqueueNDRangeKernel");
        QCOMPARE(find<QSpinBox>("block").value(), 256);
        VERIFY_CONTAINS(find<QLabel>("occupancyTime").text(), "Predicted: 3.");

        click("verify");
        QCOMPARE(find<QLineEdit>("tunedKernels").text(), "^daxpy$");
        find<QLineEdit>("outputFile").setText(box.path("tuned.warpline"));
        click("record");
        QTRY_VERIFY_WITH_TIMEOUT(window_->windowTitle().startsWith("tuned"), 200'000);
        QVERIFY(box.json({"show", "trials", "tuned.warpline"}).size() > 3);
    }

    void aKernelLeadsToItsLaunchesAndSources()
    {
        clickKernel("xpby");
        QCOMPARE(find<QTableView>("launches").model()->rowCount(),
                 box_.sql("SELECT count(*) FROM kernel_launches WHERE name = 'xpby'").toInt());
        VERIFY_CONTAINS(markedText("hostSource"), "withArgs(&s, xpby");
        VERIFY_CONTAINS(markedText("kernelSource"), "kernel void xpby(");
        QTRY_VERIFY(!find<CodeView>("kernelSource")
                         .blockOfLine(find<CodeView>("kernelSource").markedLine())
                         .layout()
                         ->formats()
                         .isEmpty());

        clickRow("launches", 2);
        QCOMPARE(QString::number(trace().subject.id),
                 box_.sql("SELECT id FROM kernel_launches WHERE name = 'xpby' ORDER BY start_ns LIMIT 1 OFFSET 2"));
        VERIFY_CONTAINS(find<QTextBrowser>("details").toPlainText(), "clEnqueueNDRangeKernel");
    }

    void theTimelineSelectsInTheOtherPanes()
    {
        clickKernel("spmv");
        clickRow("launches", 3);
        const Trace launch = trace();
        QVERIFY(launch.event && launch.call);
        clickKernel("daxpy");
        clickEvent(launch.event.value_or(PlacedEvent{}));
        QCOMPARE(trace().subject, launch.subject);
        QCOMPARE(cell("kernels", selectedRow("kernels"), 0), "spmv");
        QVERIFY(find<QTextBrowser>("details").isVisible());
        show("launches");
        QCOMPARE(selectedRow("launches"), 3);
        VERIFY_CONTAINS(markedText("hostSource"), "queue, spmv,");

        window_->recordingView()->document().selection().select(
            Subject::event(EventKind::Call, launch.call.value_or(PlacedEvent{}).id));
        settle();
        QCOMPARE(trace().work.size(), 1U);
        QCOMPARE(trace().work.front().id, launch.subject.id);
    }

    void aSourceLineSelectsItsKernel()
    {
        clickKernel("spmv");
        const CodeView& source = find<CodeView>("hostSource");
        const QTextCursor twoBelow(source.blockOfLine(source.markedLine() + 2));
        QTest::mouseClick(source.viewport(), Qt::LeftButton, {}, source.cursorRect(twoBelow).center() + QPoint(40, 0));
        settle();
        QCOMPARE(cell("kernels", selectedRow("kernels"), 0), "daxpy");
    }

    void theKernelTableSorts()
    {
        QHeaderView* header = find<QTableView>("kernels").horizontalHeader();
        for (const char* first : {"daxpy", "xpby"}) {
            QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {20, 8});
            QCOMPARE(cell("kernels", 0, 0), first);
        }
        QCOMPARE(cell("kernels", selectedRow("kernels"), 0).toStdString(), trace().title);
    }

    void theTimelineZoomsAndPans()
    {
        show("timeline");
        const auto shown = [&] { return geometry().window(); };
        for (int step = 0; step < 80; ++step) {
            QTest::keyClick(&timeline(), Qt::Key_W);
        }
        QCOMPARE(shown().lengthNs(), 10);
        const TimeWindow before = shown();
        QTest::keyClick(&timeline(), Qt::Key_D);
        QVERIFY(shown().fromNs > before.fromNs);
        QTest::keyClick(&timeline(), Qt::Key_Home);
        QCOMPARE(shown().fromNs, 0);
        QVERIFY(shown().toNs >= box_.summary()["duration_ns"].toInteger());
    }

    void lanesFoldPinAndFilter()
    {
        open(generated_.path());
        show("timeline");
        const std::size_t all = geometry().rows().size();
        QTest::mouseClick(timeline().viewport(), Qt::LeftButton, {}, titleOf("Main thread"));
        QCOMPARE(geometry().rows().size(), all - 2);
        QTest::keyClick(&timeline(), Qt::Key_Down);
        QTest::keyClick(&timeline(), Qt::Key_P);
        QCOMPARE(geometry().visibleRows(true).size(), 2U);
        QCOMPARE(geometry().rows().front().title, "Thread 1001");
        const int y = geometry().yOf(geometry().rows().front());
        timeline().verticalScrollBar()->setValue(200);
        QCOMPARE(geometry().yOf(geometry().rows().front()), y);

        QTest::keyClicks(&find<QLineEdit>("filterLanes"), "2000 TRANSFERS");
        QStringList titles;
        for (const TimelineRow& row : geometry().visibleRows(false)) {
            titles << row.title.left(8);
        }
        QCOMPARE(titles, QStringList({"generate", "Device 1", "Stream 0", "Stream 1"}));
    }

    void searchAndKeysStepFromEventToEvent()
    {
        const QStringList ids =
            box_.sql("SELECT id FROM kernel_launches WHERE name = 'spmv' ORDER BY start_ns").split("; ");
        press("Ctrl+F");
        QTest::keyClicks(QApplication::focusWidget(), "SPM");
        for (const auto& [keys, index] : {std::pair{"F3", 0}, {"F3", 1}, {"Shift+F3", 0}, {"Shift+F3", -1}}) {
            press(keys);
            QCOMPARE(QString::number(trace().subject.id), index >= 0 ? ids.at(index) : ids.back());
        }
        QCOMPARE(text("matches"), QString("%1 found").arg(ids.size()));
        QTest::keyClick(&timeline(), Qt::Key_Comma);
        settle();
        QCOMPARE(trace().subject.id, ids.back().toLongLong() - 1);

        const PlacedEvent event = trace().event.value_or(PlacedEvent{});
        const QPoint point =
            geometry().rectOf(*geometry().rowOfLane(event.lane), event.startNs, event.endNs).center().toPoint();
        QHelpEvent hover(QEvent::ToolTip, point, timeline().viewport()->mapToGlobal(point));
        QCoreApplication::sendEvent(timeline().viewport(), &hover);
        QTRY_VERIFY(QToolTip::text().contains(trace().title.c_str()) && QToolTip::text().contains("cg.c:"));
    }

    void aRangeRefiltersEveryTable()
    {
        open(generated_.path());
        show("timeline");
        drag(timeline().viewport(), {500, 5}, {503, 12});
        const auto count = [this](const QString& view, const QString& condition) {
            return generated_.sql("SELECT printf('%,d', count(*)) FROM " + view + inRange() + " AND " + condition);
        };
        QVERIFY(document().selection().range());
        const QString kernel = cell("kernels", 0, 0);
        clickRow("kernels", 0);
        const QString launches = count("kernel_launches", "name = '" + kernel + "'");
        QCOMPARE(cell("kernels", 0, 3), launches);
        QCOMPARE(rowCount("launches"), launches.toInt());
        const auto& source = find<CodeView>("hostSource");
        QCOMPARE(source.totals().at(source.markedLine()).launches, launches.toInt());
        show("api");
        QCOMPARE(cell("api", 0, 2), count("api_calls", "name = 'cudaLaunchKernel'"));
        show("ranges");
        QCOMPARE(cell("ranges", 0, 1), count("ranges", "name = 'step'"));
        show("transfers");
        in<QComboBox>("transfers", "grouping").setCurrentIndex(3);
        settle();
        QCOMPARE(QString::number(rowCount("transfers")), count("transfers", "1"));
        show("overview");
        VERIFY_CONTAINS(text("figures"), "launches: " + count("kernel_launches", "1"));
        click("rangeChip");
        settle();
        VERIFY_CONTAINS(text("figures"), "launches: " + count("kernel_launches", "1"));
        QVERIFY(!document().selection().range());
    }

    void aListSortsAllItsEventsAndGrowsAtItsEnd()
    {
        open(generated_.path());
        auto& launches = find<QTableView>("launches");
        const int first = rowCount("launches");
        launches.scrollToBottom();
        settle();
        QVERIFY(rowCount("launches") > first);
        launches.sortByColumn(1, Qt::DescendingOrder);
        settle();
        clickRow("launches", 0);
        QCOMPARE(QString::number(trace().subject.id),
                 generated_.sql(
                     QString("SELECT id FROM kernel_launches WHERE name = '%1' ORDER BY duration_ns DESC, id LIMIT 1")
                         .arg(trace().title.c_str())));
    }

    void aTableIsFilteredCopiedAndExported()
    {
        QTest::keyClicks(&in<QLineEdit>("kernels", "match"), "XP");
        settle();
        QCOMPARE(rowCount("kernels"), 2);
        clickKernel("xpby");
        QTest::keyClick(&find<QTableView>("kernels"), Qt::Key_C, Qt::ControlModifier);
        const QStringList lines = QGuiApplication::clipboard()->text().split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 2);
        QVERIFY(lines[0].startsWith("Kernel\tShare\t") && lines[1].startsWith("xpby\t"));

        open(generated_.path());
        QTest::mouseClick(&in<QAbstractButton>("launches", "export"), Qt::LeftButton);
        chooseFile(box_.path("launches.csv"));
        const QString kernel = trace().title.c_str();
        QCOMPARE(QString::number(readAll(box_.path("launches.csv")).count(',' + kernel.toUtf8() + ',')),
                 generated_.sql("SELECT count(*) FROM kernel_launches WHERE name = '" + kernel + "'"));
    }

    void theConsoleOnlyReadsAndCanBeCancelled()
    {
        const QByteArray before = readAll(box_.path());
        show("sql");
        runSql("SELECT count(*) AS \"=n\" FROM kernel_launches WHERE start_ns < :to_ns; -- all");
        settle();
        QCOMPARE(cell("sqlResult", 0, 0), box_.launches());
        for (const auto& [sql, answer] : {std::pair<QString, const char*>{"DELETE FROM launch", "Only SELECT"},
                                          {"ATTACH '" + box_.path("other") + "' AS other", "Only SELECT"},
                                          {"VACUUM INTO '" + box_.path("other") + "'", "cannot VACUUM"},
                                          {"SELECT 1; DROP TABLE launch", "one statement"},
                                          {"SELECT nothing_such FROM transfers", "no such column"}}) {
            runSql(sql);
            settle();
            VERIFY_CONTAINS(in<QLabel>("sql", "remark").text(), answer);
        }
        QVERIFY(readAll(box_.path()) == before && !QFile::exists(box_.path("other")));
        for (const char* button : {"cancelSql", "cancelWork"}) {
            runSql("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n");
            QTRY_VERIFY(find<QAbstractButton>(button).isVisible());
            click(button);
            settle();
            VERIFY_CONTAINS(in<QLabel>("sql", "remark").text(), "cancelled");
        }
    }

    void closingAsksWhileAQueryRuns()
    {
        show("sql");
        runSql("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n");
        QVERIFY(!window_->close());
        click("giveUpWork");
        QTRY_VERIFY(!window_->isVisible());
    }

    void chartsLeadToTheirEvents()
    {
        open(generated_.path());
        show("durations");
        auto& course = find<Chart>("course");
        const ChartPoint longest = course.content().series.back().points.at(0);
        QTest::mouseClick(&course, Qt::LeftButton, {}, course.positionOf(longest));
        settle();
        QCOMPARE(
            QString::number(trace().event->endNs - trace().event->startNs),
            generated_.sql(
                QString("SELECT max(duration_ns) FROM kernel_launches WHERE name = '%1'").arg(trace().title.c_str())));
        QVERIFY(timeline().isVisible() && geometry().window().fromNs <= trace().event->startNs);

        show("bandwidth");
        QCOMPARE(find<Chart>("bandwidth").content().series.size(), 2U);
        QTest::keyClick(&find<Chart>("bandwidth"), Qt::Key_Right);
        settle();
        QCOMPARE(trace().title, "Host → device");
    }

    void theOverviewLeadsToKernelsAndAdvice()
    {
        open(generated_.path());
        VERIFY_CONTAINS(text("loss"), "No event was lost");
        QCOMPARE(find<EntryList>("split").count(), 4);
        clickEntry("topKernels", 1);
        QCOMPARE(selectedRow("kernels"), 1);
        clickEntry("topAdvice", 0);
        const Advice& advice = document().advice().findings().advice.at(0);
        QCOMPARE(trace().subject, advice.subject);
        // Its row below the line is the one that the line's successor has made way for.
        const auto& source = find<CodeView>("hostSource");
        QCOMPARE(source.markedLine(), advice.line);
        QCOMPARE(source.blockOfLine(source.markedLine() + 1).blockNumber(),
                 source.blockOfLine(source.markedLine()).blockNumber() + 2);
    }

    void aFileThatMovedIsLocatedAndOpenedInTheEditor()
    {
        const Sandbox box;
        QFile::copy(generated_.path(), box.path());
        box.run({"sqlite3", "run.warpline", "UPDATE source_file SET text = NULL, path = '/gone/src/a b; c.cu'"});
        QDir(box.path(".")).mkdir("src");
        writeAll(box.path("src/a b; c.cu"), QByteArray("// moved\n").repeated(40));
        open(box.path());
        QTest::mouseClick(&in<QAbstractButton>("source", "locate"), Qt::LeftButton);
        chooseFile(box.path("src/a b; c.cu"));
        QCOMPARE(markedText("hostSource"), "// moved");
        QVERIFY(savedMappings().at(0).from == "/gone" && !mappedPath(savedMappings(), "/gone/../etc/passwd"));

        saveEditorCommand("cp {file} '" + box.path("opened-{line}") + "'");
        QTest::mouseClick(&in<QAbstractButton>("source", "openInEditor"), Qt::LeftButton);
        QTRY_VERIFY(QFile::exists(box.path(QString("opened-%1").arg(trace().hostSource.line))));
    }
};

QTEST_MAIN(PanesTest)
#include "panes_test.moc"
