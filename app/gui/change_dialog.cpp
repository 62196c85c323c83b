#include "app/gui/change_dialog.h"

#include "advisor/feedback/apply.h"
#include "app/gui/output_view.h"
#include "app/gui/recorder_process.h"
#include "model/core/command_line.h"
#include "views/common/text.h"
#include "views/common/widgets.h"

#include <QFileInfo>

namespace warpline {

ChangeDialog::ChangeDialog(QWidget* parent, Document& document, std::optional<ChangeRequest> request)
    : QDialog(parent), recording_(document.path()), request_(std::move(request)),
      job_(document.requestWorker(), tr("Reading the model")),
      summary_(makeText(tr("Reading the model") + "…", "heading")), steps_(makeText({}, "changeSteps")),
      output_(new OutputView("changeOutput")),
      start_(makeButton(request_ ? tr("Apply and run") : tr("Undo"), "startChange", [this] { start(); })),
      cancel_(makeButton(tr("Cancel"), "cancelChange", [this] { reject(); }))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(request_ ? tr("Change the model") : tr("Undo the change"));
    setMinimumWidth(560);
    start_->setProperty("primary", true);
    start_->setEnabled(false);
    output_->hide();
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(cancel_);
    buttons->addWidget(start_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 16, 16, 16);
    layout->setSpacing(10);
    layout->addWidget(summary_);
    layout->addWidget(steps_);
    layout->addWidget(output_, 1);
    layout->addLayout(buttons);
    job_.whenAborted = [this] { reject(); };
    job_.run([wanted = request_](
                 const Recording& recording) { return wanted ? planChange(recording, *wanted) : planUndo(recording); },
             [this](const Result<ChangePlan>& plan) { present(plan); });
}

void ChangeDialog::present(const Result<ChangePlan>& plan)
{
    if (plan) {
        const auto whole = [](const std::string& text) { return QString::fromStdString(printable(text)); };
        std::ranges::transform(plan->command, std::back_inserter(command_), QString::fromStdString);
        folder_ = QString::fromStdString(plan->folder);
        summary_->setText(label(plan->summary));
        QStringList steps{(request_ ? tr("Edits %1") : tr("Restores %1")).arg(whole(plan->model)),
                          tr("Generates again, and builds in %1").arg(whole(plan->build))};
        steps += request_
                     ? QStringList(tr("Runs %1, in %2").arg(whole(joinArguments(plan->command)), whole(plan->folder)))
                     : QStringList();
        steps_->setText(steps.join('\n'));
    } else {
        summary_->setText(tr("This cannot be done"));
        steps_->setText(label(plan.error().message));
    }
    start_->setEnabled(static_cast<bool>(plan));
    resize(width(), heightForWidth(width()));
}

void ChangeDialog::start()
{
    const QString output = QString::fromStdString(nextRecordingAfter(recording_));
    QStringList arguments{"apply", QString::fromStdString(recording_)};
    if (request_) {
        arguments << "--any-command" // The dialog has shown it.
                  << "--task=" + QString::fromStdString(request_->element) << "--output=" + output
                  << (request_->block ? "--block=" + QString::number(*request_->block)
                                      : "--to=" + QString::fromStdString(request_->processor));
    } else {
        arguments << "--undo";
    }
    std::vector<std::string> words;
    std::ranges::transform(command_.mid(1), std::back_inserter(words), &QString::toStdString);
    recorder_ = std::make_shared<RecorderProcess>(
        LaunchSettings{
            .program = command_.value(0), .arguments = QString::fromStdString(joinArguments(words)), .folder = folder_},
        RecorderCommand{arguments, QProcessEnvironment::systemEnvironment(),
                        QString::fromStdString(recording_.parent_path()), output});
    connect(recorder_.get(), &RecorderProcess::ended, this, &ChangeDialog::conclude);
    output_->follow(*recorder_);
    output_->show();
    start_->setEnabled(false);
    cancel_->setText(tr("Stop"));
}

void ChangeDialog::conclude(int status)
{
    cancel_->setText(tr("Close"));
    if (request_ && QFileInfo::exists(recorder_->recordingPath())) {
        emit recorded(recorder_);
        accept();
    } else {
        start_->hide();
        steps_->setText(status == 0 ? tr("The change is undone, and the program is built as it was.")
                                    : tr("It did not work. The cause is below."));
    }
}

void ChangeDialog::reject()
{
    recorder_ && recorder_->isRunning() ? recorder_->stop() : QDialog::reject();
}

} // namespace warpline
