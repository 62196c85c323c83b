#include "app/gui/welcome_page.h"

#include "model/capture/machine_checks.h"
#include "views/common/entry_list.h"
#include "views/common/widgets.h"

#include <QDir>
#include <QSettings>
#include <QStandardPaths>

namespace warpline {
namespace {

constexpr qsizetype mostRecent = 12;

} // namespace

QStringList recentRecordings()
{
    return QSettings().value("recent").toStringList();
}

void setRecentRecordings(QStringList paths)
{
    paths.removeDuplicates();
    QSettings().setValue("recent", paths.mid(0, mostRecent));
}

WelcomePage::WelcomePage()
    : recent_(new EntryList("recent", tr("Recent recordings"), EntryList::Style::DetailBelow)),
      saved_(new EntryList("configurations", tr("Launch configurations"), EntryList::Style::DetailBelow)),
      examples_(new EntryList("examples", tr("Examples"), EntryList::Style::DetailBelow))
{
    setObjectName("welcome");
    auto* logo = new QLabel;
    logo->setPixmap(applicationIcon().pixmap({64, 64}, devicePixelRatioF()));
    auto* heading = new QGridLayout;
    heading->setHorizontalSpacing(14);
    heading->setVerticalSpacing(0);
    heading->addWidget(logo, 0, 0, 2, 1);
    heading->addWidget(makeText("Warpline", "title"), 0, 1);
    heading->addWidget(
        makeText(
            tr("Run an OpenCL or CUDA program as it is, and see each kernel and transfer with the line that made it."),
            "", true),
        1, 1);
    heading->setColumnStretch(1, 1);

    QPushButton* record = makeButton(tr("Record a program…"), "recordFromWelcome", [this] { emit recordWanted(); });
    record->setProperty("primary", true);
    record->setIcon(iconOf(Icon::Record, true));
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(record);
    buttons->addWidget(makeButton(tr("Open a recording…"), "openFromWelcome", [this] { emit chooseFileWanted(); }));
    buttons->addWidget(makeButton(tr("Occupancy calculator"), "showCalculator", [this] { emit calculatorWanted(); }));
    buttons->addWidget(makeButton(tr("Performance model"), "showModel", [this] { emit modelWanted(); }));
    buttons->addSpacing(8);
    buttons->addWidget(makeText(tr("Or drop a recording or a program on this window."), "", true), 1);

    auto* lists = new QGridLayout;
    lists->setHorizontalSpacing(18);
    for (int column = 0; EntryList * list : {recent_, saved_, examples_}) {
        lists->addWidget(makeText(list->accessibleName(), "heading"), 0, column);
        lists->addWidget(list, 1, column);
        lists->setColumnStretch(column++, 1);
    }
    auto* content = new QWidget;
    content->setMaximumSize(1120, 640);
    auto* column = new QVBoxLayout(content);
    column->setSpacing(18);
    column->addLayout(heading);
    column->addLayout(buttons);
    column->addLayout(lists, 1);
    lists->setVerticalSpacing(6);
    buttons->setSpacing(8);
    auto* centre = new QGridLayout(this);
    centre->setContentsMargins(24, 24, 24, 24);
    centre->addWidget(content);
    setFocusProxy(record);

    connect(recent_, &EntryList::deletionWanted, this, [this](int row) {
        QStringList paths = recentRecordings();
        paths.removeAll(paths.value(row));
        setRecentRecordings(paths);
        refresh();
    });
    connect(saved_, &EntryList::deletionWanted, this, [this](int row) {
        LaunchSettings::forget(saved_->entries().at(row).title);
        refresh();
    });
    listExamples();
}

void WelcomePage::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

void WelcomePage::refresh()
{
    std::vector<Entry> recent;
    for (const QString& path : recentRecordings()) {
        const QFileInfo file(path);
        recent.push_back({file.fileName(), file.path(), [this, path] { emit openWanted(path); }});
    }
    recent_->display(std::move(recent), tr("The recordings that you make or open are listed here."));
    std::vector<Entry> saved;
    for (const LaunchSettings& settings : LaunchSettings::saved()) {
        saved.push_back({settings.name, settings.program + ' ' + settings.arguments,
                         [this, settings] { emit launchWanted(settings); }});
    }
    saved_->display(std::move(saved), tr("Give a launch a name in the Record dialog, and it is kept here."));
}

void WelcomePage::listExamples()
{
    const QDir programs(QString::fromStdString(examplesFolder()));
    const QString daxpy = tr("One kernel, launched with a poor block size");
    const QString solver = tr("A solver with four kernels and copies between them");
    std::vector<Entry> examples;
    for (const auto& [file, title, detail] : {std::tuple{"cg-opencl", tr("Conjugate gradient in OpenCL"), solver},
                                              {"daxpy-opencl", tr("DAXPY in OpenCL"), daxpy},
                                              {"cg-cuda", tr("Conjugate gradient in CUDA"), solver},
                                              {"daxpy-cuda", tr("DAXPY in CUDA"), daxpy}}) {
        if (programs.exists(file)) {
            examples.push_back({title, detail, [this, program = programs.filePath(file)] {
                                    const QString folder =
                                        QStandardPaths::writableLocation(QStandardPaths::AppDataLocation);
                                    QDir().mkpath(folder);
                                    emit launchWanted({.program = program, .folder = folder});
                                }});
        }
    }
    examples_->display(std::move(examples), tr("No example was found beside the program. scripts/build builds them."));
}

} // namespace warpline
