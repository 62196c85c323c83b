// The window's commands that merge other tools' files into a recording, and write one in their formats.
#include "app/gui/main_window.h"
#include "app/gui/recording_view.h"
#include "app/gui/trouble_banner.h"
#include "app/gui/welcome_page.h"
#include "model/formats/export.h"
#include "model/formats/import.h"
#include "views/common/text.h"
#include "views/common/widgets.h"

#include <QFileDialog>

namespace warpline {

void MainWindow::chooseFilesToMerge()
{
    auto* dialog =
        new QFileDialog(this, tr("Choose the files to merge"), QFileInfo(recentRecordings().value(0)).path());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    const auto askForOutput = [this](const QStringList& paths) {
        askWhereToSave(this, tr("Save the merged recording"), QFileInfo(paths.value(0)).path() + "/merged.warpline",
                       tr("Recordings (*.warpline)"), [this, paths](const QString& output) { merge(paths, output); });
    };
    connect(dialog, &QFileDialog::filesSelected, this, askForOutput, Qt::QueuedConnection);
    dialog->open();
}

void MainWindow::merge(const QStringList& paths, const QString& output)
{
    std::vector<Path> inputs;
    std::ranges::transform(paths, std::back_inserter(inputs), &QString::toStdString);
    opening_ << QFileInfo(output).fileName();
    loader_.start([this, inputs, output, before = cancellations_.load()] {
        const ProgressWatch watch(openingPercent_, [this, before] { return before != cancellations_; });
        const auto conclude = [this, output, before, merged = importFiles(inputs, output.toStdString())] {
            if (before == cancellations_) {
                opening_ = opening_.mid(1);
                merged ? open(output) : emit openFailed(label(merged.error().message));
            }
        };
        QMetaObject::invokeMethod(this, conclude, Qt::QueuedConnection);
    });
}

void MainWindow::exportAs(const Exporter& exporter)
{
    RecordingView* view = recordingView();
    const Path own = view->document().path();
    const QString extension = label(exporter.extension);
    const QString suggestion = QString::fromStdString(Path(own).replace_extension()) + "-export." + extension;
    askWhereToSave(view, tr("Export"), suggestion, "*." + extension, [view, own, &exporter](const QString& path) {
        if (std::error_code ignored; std::filesystem::equivalent(path.toStdString(), fileOfInput(own), ignored)) {
            view->banner().report(tr("That is the open file. Choose another name."));
            return;
        }
        view->startExport().run(
            [&exporter, path](const Recording& recording) { return exporter.run(recording, path.toStdString()); },
            [view, path](const Result<>& written) {
                view->banner().report(written ? tr("Wrote %1").arg(path) : label(written.error().message));
            });
    });
}

} // namespace warpline
