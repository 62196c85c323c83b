#include "views/prediction/prediction_pane.h"

#include "model/core/command_line.h"
#include "model/core/text_file.h"
#include "model/prediction/language/model_file.h"
#include "model/prediction/recordings/what_if.h"
#include "views/charts/chart.h"
#include "views/common/page_switcher.h"
#include "views/common/text.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/prediction/parameter_rows.h"
#include "views/tables/table_view.h"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QSettings>
#include <QSplitter>
#include <QTextBlock>
#include <cmath>

namespace warpline {
namespace {

using namespace prediction;

constexpr int curvePage = 1;
constexpr int modelPage = 2;
constexpr int curveDoublings = 3;
constexpr std::int64_t mostEventsInAPane = 2'000'000;

constexpr const char* draftKey = "prediction/draft"; ///< The model that was edited last.
constexpr const char* firstModel = R"(local n = parameter("n", 4096)
local ranks = parameter("ranks", 16)

local sweep = subtask("sweep", function()
  compute{add = 3 * n * n / ranks, multiply = n * n / ranks}
end)

templates.halo{
  ranks = ranks, dimensions = 1, steps = 20, bytes = 8 * n, work = sweep,
}
)";

} // namespace

struct PredictionPane::Answer {
    Result<Prediction> prediction = Error{};
    std::vector<Parameter> parameters;
    std::shared_ptr<const RunGraph> graph;
    std::string varied;
    std::vector<ChartPoint> curve;
};

PredictionPane::PredictionPane(Document& document)
    : subjects_(new QComboBox), parameters_(new ParameterRows), pages_(new PageSwitcher),
      table_(new TableView(document, "prediction", tr("Prediction"))),
      curve_(new Chart("predictionCurve", tr("Curve"))), outline_(new QListWidget),
      editor_(new QPlainTextEdit(QSettings().value(draftKey, firstModel).toString())),
      verdict_(makeText({}, "predictionVerdict")), fileJob_(document.requestWorker(), tr("Reading a model")),
      job_(document.requestWorker(), tr("Predicting")),
      refresher_(this, document, tr("Predicting"), [this] { evaluate(); })
{
    setObjectName("page");
    setAttribute(Qt::WA_StyledBackground);
    pages_->addPage("predictionTimePage", tr("Time"), table_);
    pages_->addPage("predictionCurvePage", tr("Curve"), curve_);
    pages_->addPage("predictionModelPage", tr("Model"), makeEditor());
    auto* sides = new QSplitter;
    sides->addWidget(parameters_);
    sides->addWidget(pages_);
    sides->setChildrenCollapsible(false);
    sides->setSizes({3300, 6700});
    makeTightLayout(this);
    addTools();
    static_cast<QBoxLayout*>(layout())->addWidget(sides, 1);
    addToolStrip(static_cast<QBoxLayout*>(layout()))->addWidget(verdict_, 1);
    setFocusProxy(subjects_);

    typing_.setSingleShot(true);
    typing_.setInterval(300);
    connect(editor_, &QPlainTextEdit::textChanged, this, [this] {
        QSettings().setValue(draftKey, editor_->toPlainText());
        typing_.start();
    });
    connect(&typing_, &QTimer::timeout, this, [this] {
        browse();
        subjects_->currentIndex() == 0 ? subjects_->setCurrentIndex(1) : evaluate();
    });
    connect(parameters_, &ParameterRows::changed, this, &PredictionPane::evaluate);
    connect(pages_, &PageSwitcher::switched, this, [this](int page) {
        page == modelPage && subjects_->currentIndex() == 0 ? subjects_->setCurrentIndex(1) : evaluate();
    });
    connect(subjects_, &QComboBox::currentIndexChanged, this, &PredictionPane::showSubject);
    connect(&document, &Document::changed, this, [this] { graph_.reset(); });
    browse();
}

QWidget* PredictionPane::makeEditor()
{
    editor_->setObjectName("modelEditor");
    editor_->setAccessibleName(tr("Model"));
    editor_->setFont(codeFont());
    editor_->setLineWrapMode(QPlainTextEdit::NoWrap);
    editor_->setFrameShape(QFrame::NoFrame);
    editor_->setTabChangesFocus(true);
    outline_->setObjectName("modelOutline");
    outline_->setAccessibleName(tr("Parts of the model"));
    outline_->setSpacing(3);
    outline_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    outline_->setFrameShape(QFrame::NoFrame);
    connect(outline_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item != nullptr) {
            QTextCursor cursor(editor_->document()->findBlock(item->data(Qt::UserRole).toInt()));
            cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            editor_->setTextCursor(cursor);
        }
    });
    auto* sides = new QSplitter;
    sides->addWidget(outline_);
    sides->addWidget(editor_);
    sides->setSizes({2200, 7800});
    return sides;
}

void PredictionPane::addTools()
{
    subjects_->setObjectName("predictionSubject");
    subjects_->setAccessibleName(tr("What to predict"));
    subjects_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    subjects_->addItems({tr("This recording, with changes"), tr("A new model")});
    QHBoxLayout* strip = addToolStrip(static_cast<QBoxLayout*>(layout()));
    strip->addWidget(subjects_);
    strip->addWidget(makeButton(tr("Open a model…"), "openModel", [this] {
        askForFile(tr("Open a model"), tr("Models and C source (*.lua *.c)"), &PredictionPane::openModel);
    }));
    strip->addWidget(makeButton(tr("Save the model…"), "saveModel", [this] { save(); }));
    strip->addWidget(makeButton(tr("Hardware…"), "openHardware", [this] {
        askForFile(tr("Open a description of hardware"), tr("Hardware (*.toml)"), &PredictionPane::openHardware);
    }));
    strip->addWidget(makeButton(tr("Reset"), "resetPrediction", [this] { openHardware({}), showSubject(); }));
    strip->addStretch();
}

void PredictionPane::askForFile(const QString& title, const QString& kinds, void (PredictionPane::*use)(const QString&))
{
    auto* dialog = new QFileDialog(this, title, {}, kinds);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, use);
    dialog->open();
}

void PredictionPane::openModel(const QString& path)
{
    read({path.toStdString()});
}

void PredictionPane::read(const ModelFile& file)
{
    fileJob_.run([file](const Recording&) { return file.read({}); },
                 [this, file](const Result<ModelText>& model) {
                     if (!model) {
                         const QString problem = label(model.error().message);
                         file.isSource() ? askHowToRead(file, problem) : showMessage(this, tr("Open a model"), problem);
                         return;
                     }
                     setModelPath(Path(model->path).replace_extension(".lua"));
                     const QVariant draft = QSettings().value(draftKey, firstModel);
                     editor_->selectAll(); // So that undo brings back what it replaces.
                     editor_->insertPlainText(QString::fromStdString(model->text));
                     editor_->moveCursor(QTextCursor::Start);
                     QSettings().setValue(draftKey, draft);
                     typing_.stop();
                     browse();
                     subjects_->currentIndex() == 0 ? subjects_->setCurrentIndex(1) : showSubject();
                 });
}

void PredictionPane::askHowToRead(const ModelFile& source, const QString& problem)
{
    auto* dialog = new QDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Open a model"));
    auto* function = new QLineEdit(QString::fromStdString(source.function));
    function->setObjectName("modelFunction");
    auto* flags = new QLineEdit(QString::fromStdString(joinArguments(source.compilerFlags)));
    QPushButton* retry = makeButton(tr("Open"), "readModel", [dialog] { dialog->accept(); });
    retry->setProperty("primary", true);
    retry->setDefault(true);
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(makeButton(tr("Cancel"), "cancelModel", [dialog] { dialog->reject(); }));
    buttons->addWidget(retry);
    auto* form = new QFormLayout(dialog);
    form->addRow(makeText(problem, "modelProblem"));
    form->addRow(tr("Function"), function);
    form->addRow(tr("Compiler flags"), flags);
    form->addRow(buttons);
    connect(dialog, &QDialog::accepted, this, [this, function, flags, path = source.path] {
        const std::string typed = flags->text().toStdString();
        const auto words = splitArguments(typed);
        read({path, function->text().trimmed().toStdString(), words ? *words : std::vector{typed}});
    });
    dialog->resize(600, form->totalHeightForWidth(600));
    dialog->open();
}

void PredictionPane::openHardware(const QString& path)
{
    hardwarePath_ = path.toStdString();
    findChild<QPushButton*>("openHardware")
        ->setText(path.isEmpty() ? tr("Hardware…") : label(hardwarePath_.filename().string()).replace('&', "&&"));
    evaluate();
}

void PredictionPane::save()
{
    askWhereToSave(this, tr("Save the model"), QString::fromStdString(modelPath_), tr("Models (*.lua)"),
                   [this](const QString& path) {
                       if (const auto written = writeWhole(path.toStdString(), editor_->toPlainText().toStdString());
                           !written) {
                           showMessage(this, tr("Save the model"), label(written.error().message));
                           return;
                       }
                       setModelPath(path.toStdString());
                   });
}

void PredictionPane::setModelPath(const Path& path)
{
    modelPath_ = path;
    subjects_->setItemText(1, label(path.filename().string()));
    emit modelNamed(subjects_->itemText(1));
}

void PredictionPane::keepToModels()
{
    subjects_->hide();
    setFocusProxy(editor_);
    subjects_->setCurrentIndex(1);
    pages_->choose(modelPage);
}

void PredictionPane::showSubject()
{
    if (subjects_->currentIndex() == 0 && pages_->chosen() == modelPage) {
        pages_->choose(0);
    }
    parameters_->forget();
    evaluate();
}

void PredictionPane::browse()
{
    static const QRegularExpression part(R"re(\b(parameter|subtask)\s*\(\s*["']([^"'\n]*)|\btemplates\.(\w+))re");
    outline_->clear();
    for (const QRegularExpressionMatch& match : part.globalMatch(editor_->toPlainText())) {
        const QString text = match.captured(1) == "parameter" ? tr("Parameter %1")
                             : match.captured(1) == "subtask" ? tr("Subtask %1")
                                                              : tr("Template %1");
        auto* item = new QListWidgetItem(text.arg(match.captured(2) + match.captured(3)), outline_);
        item->setData(Qt::UserRole, static_cast<int>(match.capturedStart()));
    }
}

void PredictionPane::evaluate()
{
    const bool isReplay = subjects_->currentIndex() == 0;
    const ModelText model{modelPath_.filename(), editor_->toPlainText().toStdString()};
    const Parameter varied = pages_->chosen() == curvePage ? parameters_->varied() : Parameter();
    job_.run(
        [=, graph = graph_, settings = parameters_->settings(), path = hardwarePath_](const Recording& recording) {
            Answer answer{.graph = graph, .varied = varied.name};
            const auto hardware = path.empty() ? Result(Hardware::generic()) : Hardware::read(path);
            auto built = isReplay && !graph ? RunGraph::of(recording, mostEventsInAPane) : RunGraph();
            if (!hardware || !built) {
                answer.prediction = !hardware ? hardware.error() : built.error();
                return answer;
            }
            answer.graph = isReplay && !graph ? std::make_shared<const RunGraph>(std::move(*built)) : graph;
            const auto predictWith = [&](const Settings& all, std::vector<Parameter>* seen) {
                return isReplay ? predictReplay(all, path.empty() ? nullptr : &*hardware, recording, *answer.graph)
                                : predict(model, *hardware, all, [](const std::string&) {}, seen);
            };
            answer.parameters = isReplay ? parametersOfReplay(recording) : answer.parameters;
            answer.prediction = predictWith(settings, &answer.parameters);
            for (int step = -curveDoublings; step <= curveDoublings && answer.prediction && !varied.name.empty();
                 ++step) {
                throwIfCancelled();
                Settings other = settings;
                const QString value =
                    QString::fromStdString(other[varied.name] = doubled(varied.usual, step, varied.isWhole));
                if (const auto there = predictWith(other, nullptr); there && there->totalNs > 0) {
                    answer.curve.push_back({.x = value.toDouble(),
                                            .y = there->totalNs,
                                            .tooltip = value + '\n' + durationText(std::llround(there->totalNs))});
                }
            }
            return answer;
        },
        [this](const Answer& answer) { display(answer); });
}

void PredictionPane::display(const Answer& answer)
{
    graph_ = answer.graph;
    const std::size_t settings = parameters_->settings().size();
    if (!answer.parameters.empty() || answer.prediction) {
        parameters_->offer(answer.parameters);
    }
    if (parameters_->settings().size() != settings ||
        (pages_->chosen() == curvePage && answer.varied != parameters_->varied().name)) {
        evaluate();
        return;
    }
    curve_->display({{label(answer.varied), Unit::Real, true},
                     {{}, Unit::Duration, true},
                     {{ChartSeries::Shape::Line, theme().accent, {}, answer.curve},
                      {ChartSeries::Shape::Dots, theme().accent, {}, answer.curve}}});
    table_->display(answer.prediction ? answer.prediction->timeTable() : Table());
    if (!answer.prediction) {
        const std::string& problem = answer.prediction.error().message;
        const std::string last = answer.parameters.empty() ? "" : answer.parameters.back().name;
        verdict_->setText(problem.ends_with("--set " + last + "=VALUE.") ? tr("Give %1 a value.").arg(label(last))
                                                                         : label(problem));
        return;
    }
    const QString total = durationText(std::llround(answer.prediction->totalNs));
    QString text = subjects_->currentIndex() == 0
                       ? tr("Predicted: %1, where the run took %2. A slider says how many times as fast.")
                             .arg(total, durationText(graph_->durationNs))
                   : hardwarePath_.empty() ? tr("Predicted: %1, with usual costs and not a real machine's.").arg(total)
                                           : tr("Predicted: %1.").arg(total);
    for (const std::string& warning : answer.prediction->warnings) {
        text += ' ' + tr("Note: %1").arg(label(warning));
    }
    verdict_->setText(text);
}

} // namespace warpline
