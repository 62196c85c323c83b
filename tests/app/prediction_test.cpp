// The pane that predicts.
#include "tests/app/window_driver.h"
#include "views/charts/chart.h"
#include "views/prediction/prediction_pane.h"

#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QSlider>

using namespace warpline;
using namespace warpline::test;

class PredictionTest : public WindowDriver {
    Q_OBJECT

    QString verdict()
    {
        settle();
        return find<QLabel>("predictionVerdict").text();
    }

private slots:
    void init()
    {
        forgetSettings();
        newWindow();
        QCOMPARE(box_.record({QCoreApplication::applicationDirPath() + "/../examples/daxpy-opencl"}).status, 0);
        open(box_.path());
        show("predict");
    }

    void aSliderReplaysTheRecording()
    {
        const QString before = verdict();
        VERIFY_CONTAINS(before, "where the run took");
        find<QSlider>("slider-kernel:daxpy").setValue(-8);
        QVERIFY(verdict() != before);
        click("predictionCurvePage");
        settle();
        const ChartContent& curve = find<Chart>("predictionCurve").content();
        QCOMPARE(curve.x.title, "kernel:daxpy");
        QCOMPARE(curve.series.at(0).points.at(3).x, 0.25);
        QVERIFY(std::ranges::is_sorted(curve.series[0].points, std::greater(), &ChartPoint::y));
        click("resetPrediction");
        QCOMPARE(verdict(), before);
    }

    void aModelIsBrowsedAndEdited()
    {
        window_->findChild<PredictionPane*>()->openModel(sourcePath("examples/prediction/heat.lua"));
        VERIFY_CONTAINS(verdict(), "usual costs");
        QCOMPARE(find<QListWidget>("modelOutline").item(4)->text(), "Subtask sweep");
        auto& editor = find<QPlainTextEdit>("modelEditor");
        editor.setPlainText("measured(parameter('n', 3))");
        QTRY_VERIFY(verdict().contains("Predicted: 3.00"));
        find<QSlider>("slider-n").setValue(4);
        VERIFY_CONTAINS(verdict(), "Predicted: 6.00");
        editor.appendPlainText("measured(-1)");
        QTRY_VERIFY(verdict().contains("heat.lua:2:"));
    }

    void aParameterWithNoUsualValueGetsASliderOnceItHasOne()
    {
        find<QPlainTextEdit>("modelEditor").setPlainText("measured(parameter('n'))");
        QTRY_COMPARE(verdict(), "Give n a value.");
        find<QLineEdit>("parameter-n").setText("50");
        QTest::keyClick(&find<QLineEdit>("parameter-n"), Qt::Key_Return);
        VERIFY_CONTAINS(verdict(), "Predicted: 50.0");
        find<QSlider>("slider-n").setValue(4);
        VERIFY_CONTAINS(verdict(), "Predicted: 100");
    }

    void sourceWithSeveralFunctionsAsksForOne()
    {
        window_->findChild<PredictionPane*>()->openModel(sourcePath("tests/targets/loop_nests.c"));
        settle();
        VERIFY_CONTAINS(find<QLabel>("modelProblem").text(), "can choose one of ijk, ikj");
        find<QLineEdit>("modelFunction").setText("stencil");
        QTest::keyClick(&find<QLineEdit>("modelFunction"), Qt::Key_Return);
        VERIFY_CONTAINS(verdict(), "usual costs");
        VERIFY_CONTAINS(find<QPlainTextEdit>("modelEditor").toPlainText(), "stencil");
    }

    void aModelNeedsNoRecording()
    {
        newWindow();
        click("showModel");
        QTRY_VERIFY(window_->findChild<PredictionPane*>() != nullptr);
        VERIFY_CONTAINS(verdict(), "usual costs");
        QVERIFY(find<QPlainTextEdit>("modelEditor").isVisible());
        window_->open(sourcePath("examples/prediction/heat.lua"));
        settle();
        QCOMPARE(window_->findChild<PredictionPane*>()->window()->windowTitle(), "heat.lua – Performance model");
        VERIFY_CONTAINS(find<QPlainTextEdit>("modelEditor").toPlainText(), "Heat spreads");
        QVERIFY(window_->recordingViews().empty());
    }

    void whatWasTypedOutlivesTheWindow()
    {
        find<QPlainTextEdit>("modelEditor").setPlainText("measured(7)");
        window_->findChild<PredictionPane*>()->openModel(sourcePath("examples/prediction/heat.lua"));
        VERIFY_CONTAINS(verdict(), "usual costs");
        newWindow();
        open(box_.path());
        QCOMPARE(find<QPlainTextEdit>("modelEditor").toPlainText(), "measured(7)");
    }
};

QTEST_MAIN(PredictionTest)
#include "prediction_test.moc"
