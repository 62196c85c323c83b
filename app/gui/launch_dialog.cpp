#include "app/gui/launch_dialog.h"

#include "app/gui/output_view.h"
#include "app/gui/recorder_process.h"
#include "model/capture/collectors.h"
#include "model/core/language.h"
#include "views/common/document.h"
#include "views/common/text.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScreen>

namespace warpline {
namespace {

constexpr int watchMs = 30;

} // namespace

LaunchDialog::LaunchDialog(QWidget* parent)
    : QDialog(parent), output_(new OutputView("launchOutput")), problem_(new QLabel),
      record_(new QPushButton(tr("Record"))), stop_(new QPushButton(tr("Stop")))
{
    resize(QSize(760, 640).boundedTo(screen()->availableSize() - QSize(16, 64)));
    output_->setMinimumHeight(2 * fontMetrics().height());
    output_->setProperty("field", true);
    problem_->setObjectName("problem");
    problem_->setTextFormat(Qt::PlainText);
    problem_->setWordWrap(true);
    record_->setObjectName("record");
    record_->setProperty("primary", true);
    record_->setDefault(true);
    stop_->setObjectName("stop");
    auto* close = new QPushButton(tr("Close"));

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(problem_, 1);
    for (QPushButton* button : {close, stop_, record_}) {
        buttons->addWidget(button);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 16, 16, 14);
    layout->setSpacing(12);
    layout->addWidget(form_ = makeForm());
    layout->addWidget(output_, 1);
    layout->addLayout(buttons);

    connect(record_, &QPushButton::clicked, this, &LaunchDialog::start);
    connect(stop_, &QPushButton::clicked, this, &LaunchDialog::stop);
    connect(close, &QPushButton::clicked, this, &LaunchDialog::reject);
    watch_.callOnTimeout([this] {
        if (Document::isBeingRecorded(recorder_->recordingPath().toStdString())) {
            handOver(true);
        }
    });
    propose(LaunchSettings::remembered());
    program_->setFocus();
}

QLineEdit* LaunchDialog::addField(QFormLayout* form, const QString& title, const char* name, const QString& hint,
                                  const std::function<QString()>& browse)
{
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setAccessibleName(title);
    field->setPlaceholderText(hint);
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    row->addWidget(field);
    if (browse) {
        auto* button = new QPushButton(tr("Browse…"));
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, field, [field, browse] {
            if (const QString chosen = browse(); !chosen.isEmpty()) {
                field->setText(chosen);
            }
        });
        row->addWidget(button);
    }
    form->addRow(title, row);
    return field;
}

QWidget* LaunchDialog::makeCollectorBoxes()
{
    constexpr int boxesPerRow = 4;
    auto* page = new QWidget;
    auto* boxes = new QGridLayout(page);
    boxes->setContentsMargins({});
    boxes->setHorizontalSpacing(16);
    boxes->setVerticalSpacing(4);
    boxes->setColumnStretch(boxesPerRow, 1);
    const auto add = [boxes](const QString& title) {
        auto* box = new QCheckBox(title);
        boxes->addWidget(box, boxes->count() / boxesPerRow, boxes->count() % boxesPerRow);
        return box;
    };
    for (const Collector& collector : allCollectors()) {
        auto* box = collectors_[label(collector.name)] = add(label(translatedPhrase(collector.title)));
        const auto obstacle = collector.obstacle();
        box->setChecked(!obstacle);
        box->setEnabled(!obstacle);
        box->setToolTip(label(obstacle.value_or("")));
    }
    (callStacks_ = add(tr("Call stacks")))->setChecked(true);
    allCalls_ = add(tr("Every CUDA call"));
    (samples_ = add(tr("Host samples")))->setObjectName("samples");
    (counters_ = add(tr("Kernel counters")))->setObjectName("counters");
    counters_->setToolTip(tr("Branches, memory and FLOPs on each line of OpenCL and CUDA kernels"));
    (loops_ = add(tr("Host loops")))->setObjectName("countLoops");
    loops_->setToolTip(tr("Time, entries and trips of each loop in the program's own code"));
    (memory_ = add(tr("Memory traces")))->setObjectName("traceMemory");
    memory_->setToolTip(tr("The addresses that the program's own code uses. It then runs several times as long"));
    (profile_ = add(tr("Totals only")))
        ->setToolTip(tr("A profile, whose size does not grow with the length of the run"));
    return page;
}

QWidget* LaunchDialog::makeForm()
{
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setContentsMargins({});
    form->setHorizontalSpacing(14);
    form->setVerticalSpacing(8);
    program_ = addField(form, tr("Program"), "program", tr("An executable, or a command on PATH"),
                        [this] { return QFileDialog::getOpenFileName(this, tr("Program"), program_->text()); });
    arguments_ = addField(form, tr("Arguments"), "arguments", tr("Quoted as in a shell"));
    folder_ = addField(form, tr("Folder"), "folder", QDir::currentPath(),
                       [this] { return QFileDialog::getExistingDirectory(this, tr("Folder"), folder_->text()); });
    environment_ = new QPlainTextEdit;
    environment_->setObjectName("environment");
    environment_->setAccessibleName(tr("Environment"));
    environment_->setProperty("field", true);
    environment_->setFont(codeFont());
    environment_->setPlaceholderText(tr("NAME=VALUE, one a line"));
    environment_->setTabChangesFocus(true);
    environment_->setFixedHeight(4 * fontMetrics().height());
    form->addRow(tr("Environment"), environment_);
    outputFile_ = addField(form, tr("Save as"), "outputFile", tr("Named after the program, in its folder"));
    name_ = addField(form, tr("Keep as"), "configurationName", tr("A name keeps this launch on the welcome page"));
    auto* nameRow = static_cast<QBoxLayout*>(form->itemAt(form->rowCount() - 1, QFormLayout::FieldRole));
    nameRow->addWidget(makeButton(tr("Keep"), "saveConfiguration", [this] { saveConfiguration(); }));

    const auto addLine = [form](const QString& title, const char* name, const QString& hint) {
        auto* line = new QLineEdit;
        line->setObjectName(name);
        line->setAccessibleName(title);
        line->setPlaceholderText(hint);
        form->addRow(title, line);
        return line;
    };
    host_ = addLine(tr("Machine"), "host", tr("This one; or user@host, reached by ssh with a key"));
    filter_ = addLine(tr("Filter"), "filterFile", tr("A file that names the events to count only"));
    form->addRow(tr("Collectors"), collectorRow_ = makeCollectorBoxes());
    functions_ = addLine(tr("Functions"), "functions",
                         tr("A regular expression, for host loops and memory traces; by default all"));
    probes_ = addLine(tr("Probes"), "probeScript", tr("A Lua script that instruments the host's code"));
    kernels_ = addLine(tr("Kernels"), "tunedKernels", tr("A regular expression; by default the hot kernels"));
    tuningNote_ =
        new QLabel(tr("The program is recorded once, and other blocks are then tried in disposable processes. A CUDA "
                      "program runs again as far as the launch, so its side effects up to there repeat."));
    tuningNote_->setWordWrap(true);
    form->addRow(tuningNote_);
    return page;
}

void LaunchDialog::setTuning(const std::optional<QString>& kernels)
{
    tunes_ = kernels.has_value();
    setWindowTitle(tunes_ ? tr("Verify by measuring") : tr("Record a program"));
    kernels_->setText(kernels.value_or(QString()));
    const auto* form = static_cast<QFormLayout*>(form_->layout());
    for (const auto& [field, shown] : {std::pair<QWidget*, bool>{collectorRow_, !tunes_},
                                       {host_, !tunes_},
                                       {filter_, !tunes_},
                                       {functions_, !tunes_},
                                       {probes_, !tunes_},
                                       {kernels_, tunes_}}) {
        field->setVisible(shown);
        form->labelForField(field)->setVisible(shown);
    }
    tuningNote_->setVisible(tunes_);
    setRecording(false);
}

void LaunchDialog::propose(const std::optional<LaunchSettings>& settings)
{
    if (isRecording()) {
        return;
    }
    setTuning(settings ? settings->tunedKernels : std::nullopt);
    problem_->clear();
    if (!settings) {
        return;
    }
    name_->setText(settings->name);
    program_->setText(settings->program);
    arguments_->setText(settings->arguments);
    folder_->setText(settings->folder);
    environment_->setPlainText(settings->environment);
    outputFile_->setText(settings->output);
    callStacks_->setChecked(settings->callStacks);
    allCalls_->setChecked(settings->allCalls);
    samples_->setChecked(settings->samples);
    counters_->setChecked(settings->counts);
    loops_->setChecked(settings->countsLoops);
    memory_->setChecked(settings->tracesMemory);
    functions_->setText(settings->functions);
    probes_->setText(settings->probes);
    profile_->setChecked(settings->isProfile);
    host_->setText(settings->host);
    filter_->setText(settings->filter);
    for (auto box = collectors_.begin(); box != collectors_.end(); ++box) {
        box.value()->setChecked(box.value()->isEnabled() &&
                                (!settings->collectors || settings->collectors->contains(box.key())));
    }
    output_->clear();
}

LaunchSettings LaunchDialog::settings() const
{
    LaunchSettings chosen{
        name_->text().trimmed(),     program_->text().trimmed(),    arguments_->text(), folder_->text().trimmed(),
        environment_->toPlainText(), outputFile_->text().trimmed(), QStringList(),      callStacks_->isChecked(),
        allCalls_->isChecked()};
    chosen.samples = samples_->isChecked();
    chosen.counts = counters_->isChecked();
    chosen.countsLoops = loops_->isChecked();
    chosen.tracesMemory = memory_->isChecked();
    chosen.functions = functions_->text().trimmed();
    chosen.probes = probes_->text().trimmed();
    chosen.isProfile = profile_->isChecked();
    chosen.host = host_->text().trimmed();
    chosen.filter = filter_->text().trimmed();
    chosen.tunedKernels = tunes_ ? std::optional(kernels_->text()) : std::nullopt;
    for (auto box = collectors_.begin(); box != collectors_.end(); ++box) {
        if (box.value()->isChecked()) {
            *chosen.collectors << box.key();
        }
    }
    return chosen;
}

void LaunchDialog::saveConfiguration()
{
    const LaunchSettings chosen = settings();
    if (chosen.name.isEmpty() || chosen.program.isEmpty()) {
        problem_->setText(tr("Give a program and a name to keep it by."));
        return;
    }
    chosen.save();
    problem_->setText(tr("It is on the welcome page now."));
    emit configurationSaved();
}

void LaunchDialog::start()
{
    if (isRecording()) {
        return;
    }
    const auto command = recorderCommand(settings());
    if (!command || QFileInfo::exists(command->output) || Document::isBeingRecorded(command->output.toStdString())) {
        problem_->setText(command ? tr("%1 already exists. Choose another name.").arg(command->output)
                                  : label(command.error().message));
        return;
    }
    settings().remember();
    if (const auto all = LaunchSettings::saved();
        !settings().name.isEmpty() && std::ranges::count(all, settings().name, &LaunchSettings::name) == 0) {
        saveConfiguration();
    }
    problem_->clear();
    recorder_ = std::make_shared<RecorderProcess>(settings(), *command);
    output_->follow(*recorder_);
    // Queued, since the recorder may be let go of then.
    connect(
        recorder_.get(), &RecorderProcess::ended, this,
        [this, mine = recorder_.get()](int status) {
            if (recorder_.get() == mine) {
                finish(status);
            }
        },
        Qt::QueuedConnection);
    setRecording(true);
    if (!tunes_) {
        watch_.start(watchMs);
    }
}

void LaunchDialog::stop()
{
    if (isRecording()) {
        stop_->setText(tr("Kill"));
        recorder_->stop();
    }
}

void LaunchDialog::reject()
{
    if (isRecording()) {
        problem_->setText(tr("Stop the program first. What was recorded is kept."));
    } else {
        QDialog::reject();
    }
}

void LaunchDialog::handOver(bool closes)
{
    const auto recorder = std::exchange(recorder_, {});
    recorder->disconnect(this);
    recorder->disconnect(output_);
    watch_.stop();
    setRecording(false);
    outputFile_->clear();
    if (closes) {
        output_->clear();
        accept();
    }
    emit recorded(recorder);
}

void LaunchDialog::finish(int status)
{
    if (!QFileInfo::exists(recorder_->recordingPath())) {
        watch_.stop();
        recorder_.reset();
        setRecording(false);
        problem_->setText(tr("No recording was made; the output says why."));
        return;
    }
    const bool isFine = status == 0 || recorder_->wasStopped();
    problem_->setText(isFine ? QString() : tr("The program ended with status %1. Its recording is open.").arg(status));
    handOver(isFine);
}

void LaunchDialog::setRecording(bool recording)
{
    form_->setEnabled(!recording);
    record_->setEnabled(!recording);
    if (tunes_) {
        record_->setText(recording ? tr("Tuning…") : tr("Tune"));
    } else {
        record_->setText(recording ? tr("Recording…") : tr("Record"));
    }
    stop_->setEnabled(recording);
    stop_->setText(tr("Stop"));
}

} // namespace warpline
