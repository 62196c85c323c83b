#include "app/gui/report_dialog.h"

#include "app/gui/pdf_pages.h"
#include "model/core/text_file.h"
#include "views/common/text.h"
#include "views/common/translation.h"
#include "views/common/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDesktopServices>
#include <QFileInfo>
#include <QFormLayout>
#include <QUrl>

namespace warpline {
namespace {

constexpr int sectionsInARow = 3;

Result<> writeReport(const Recording& recording, const report::Options& options, report::Format format,
                     const Path& output)
{
    const report::Content content = report::contentOf(recording, options);
    if (format == report::Format::Pdf) {
        return writePdf(report::toHtml(content, true), output);
    }
    return writeWhole(output, format == report::Format::Html ? report::toHtml(content) : report::toMarkdown(content));
}

} // namespace

ReportDialog::ReportDialog(QWidget* parent, Document& document)
    : QDialog(parent), document_(document), job_(document.requestWorker(), tr("Writing the report")),
      title_(new QLineEdit(label(report::titleOf(document.path())))), format_(new QComboBox), range_(new QComboBox),
      paths_(new QCheckBox(tr("Include folders and the machines' names"))), outcome_(makeText({}, "reportOutcome")),
      save_(makeButton(tr("Save…"), "saveReport", [this] { chooseFile(); })),
      open_(
          makeButton(tr("Open it"), "openReport", [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(written_)); }))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Write a report"));
    format_->setObjectName("reportFormat");
    format_->addItem(tr("HTML, one file"), "html"); // In the order of report::Format.
    format_->addItem(tr("Markdown, for a pull request"), "md");
    format_->addItem("PDF", "pdf");
    range_->addItem(tr("The whole run"));
    if (const auto range = document.selection().range()) {
        range_->addItem(rangeText(range->fromNs, range->toNs));
        range_->setCurrentIndex(1);
    }
    range_->setToolTip(tr("Select a range on the timeline to report on it alone"));
    paths_->setObjectName("reportPaths");
    paths_->setChecked(true);
    save_->setProperty("primary", true);
    save_->setDefault(true);
    open_->hide();

    auto* grid = new QGridLayout;
    for (int place = 0; const auto& [key, title] : report::allSections()) {
        QCheckBox* box = sections_.emplace_back(new QCheckBox(label(title)));
        box->setObjectName(QString::fromStdString(key));
        box->setChecked(key != "calltree" || document.layout().kernelsByTime.empty());
        connect(box, &QCheckBox::toggled, this,
                [this] { save_->setEnabled(std::ranges::any_of(sections_, &QCheckBox::isChecked)); });
        grid->addWidget(box, place / sectionsInARow, place % sectionsInARow);
        ++place;
    }
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(outcome_, 1);
    buttons->addWidget(open_);
    buttons->addWidget(makeButton(tr("Close"), "closeReport", [this] { reject(); }));
    buttons->addWidget(save_);
    auto* form = new QFormLayout(this);
    form->setContentsMargins(16, 16, 16, 16);
    form->setSpacing(10);
    form->addRow(tr("Title"), title_);
    form->addRow(tr("Format"), format_);
    form->addRow(tr("Time"), range_);
    form->addRow(tr("Sections"), grid);
    form->addRow(QString(), paths_);
    form->addRow(buttons);
    setMinimumWidth(560);
    job_.whenAborted = [this] { outcome_->setText(tr("The report was not written.")); };
    job_.whenEnded = [this] { save_->setEnabled(true); };
}

report::Options ReportDialog::chosen() const
{
    report::Options options{.title = title_->text().toStdString(),
                            .range = range_->currentIndex() == 1 ? document_.selection().timeRange() : TimeRange(),
                            .withPaths = paths_->isChecked(),
                            .notes = document_.notebook().notes(),
                            .translation = translatedPattern};
    for (const QCheckBox* box : sections_) {
        if (box->isChecked()) {
            options.sections.insert(box->objectName().toStdString());
        }
    }
    return options;
}

void ReportDialog::chooseFile()
{
    const QString extension = format_->currentData().toString();
    askWhereToSave(this, windowTitle(),
                   QString::fromStdString(Path(document_.path()).replace_extension(extension.toStdString())),
                   format_->currentText() + " (*." + extension + ')', [this](const QString& path) { write(path); });
}

void ReportDialog::write(const QString& path)
{
    const Path output = path.toStdString();
    if (std::error_code ignored; std::filesystem::equivalent(output, document_.path(), ignored)) {
        outcome_->setText(tr("That is the open file. Choose another name."));
        return;
    }
    const auto format = report::formatOf(output).value_or(static_cast<report::Format>(format_->currentIndex()));
    save_->setEnabled(false);
    open_->hide();
    outcome_->setText(tr("Writing the report") + "…");
    job_.run([options = chosen(), format,
              output](const Recording& recording) { return writeReport(recording, options, format, output); },
             [this, path](const Result<>& written) {
                 written_ = path;
                 outcome_->setText(written ? tr("Wrote %1").arg(QFileInfo(path).fileName())
                                           : label(written.error().message));
                 open_->setVisible(static_cast<bool>(written));
             });
}

} // namespace warpline
