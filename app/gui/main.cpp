// Starts the window, or draws a screenshot or a PDF without showing one.
#include "app/gui/dock_area.h"
#include "app/gui/main_window.h"
#include "app/gui/pdf_pages.h"
#include "app/gui/recording_view.h"
#include "model/core/display.h"
#include "views/common/theme.h"
#include "views/common/translation.h"
#include "views/common/widgets.h"
#include "views/compare/compare_pane.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QLoggingCategory>
#include <QScreen>
#include <QSettings>
#include <QTemporaryDir>
#include <iostream>

namespace {

using namespace warpline;

int fail(const QString& message)
{
    std::cerr << "warpline-gui: error: " << message.toStdString() << '\n';
    return 2;
}

void screenshotWhenIdle(MainWindow& window, const QString& path)
{
    QObject::connect(&window, &MainWindow::openFailed, &window,
                     [](const QString& message) { QApplication::exit(fail(message)); });
    auto* timer = new QTimer(&window);
    // Idle for a while, since a layout that has just changed asks for more.
    QObject::connect(timer, &QTimer::timeout, &window, [&window, path, idleTicks = 0]() mutable {
        idleTicks = window.isIdle() ? idleTicks + 1 : 0;
        if (idleTicks == 5) {
            QApplication::exit(window.grab().save(path) ? 0
                                                        : fail("cannot write " + path +
                                                               ". Its folder must exist, and its name end in .png."));
        }
    });
    timer->start(30);
}

QSize sizeOf(const QString& text)
{
    return {text.section('x', 0, 0).toInt(), text.section('x', 1).toInt()};
}

/// Empty when they are right.
QString problemWith(const QCommandLineParser& parser)
{
    if (const QSize size = sizeOf(parser.value("size")); size.isEmpty() || size.boundedTo({16384, 16384}) != size) {
        return "--size takes a width and a height, such as 1366x768.";
    }
    if (parser.isSet("theme") && parser.value("theme") != "light" && parser.value("theme") != "dark") {
        return "--theme takes light or dark.";
    }
    const auto languages = allLanguages();
    if (parser.isSet("language") &&
        std::ranges::count(languages, parser.value("language"), &std::pair<QString, QString>::first) == 0) {
        return "--language takes en, de or fr.";
    }
    return {};
}

/// For `warpline report`.
int print(const QCommandLineParser& parser)
{
    const auto html = readFile(parser.value("print").toStdString(), INT32_MAX);
    const auto written =
        html ? writePdf(*html, parser.value("to").toStdString()) : Error{"cannot read the report's pages."};
    return written ? 0 : fail(QString::fromStdString(written.error().message));
}

int run(const QCommandLineParser& parser)
{
    applyTheme(parser.value("theme"));
    applyLanguage(parser.value("language"));
    // A screenshot has the usual layout, and leaves no trace in the user's settings.
    std::optional<QTemporaryDir> noSettings;
    if (parser.isSet("screenshot")) {
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, noSettings.emplace().path());
    }
    MainWindow window;
    if (parser.isSet("size") || !window.restoreGeometry(QSettings().value("window/geometry").toByteArray())) {
        const QSize size = sizeOf(parser.value("size"));
        const bool isExact = parser.isSet("size") || parser.isSet("screenshot");
        window.resize(isExact ? size : size.boundedTo(window.screen()->availableSize() - QSize(16, 48)));
    }
    if (parser.isSet("screenshot")) {
        screenshotWhenIdle(window, parser.value("screenshot"));
    } else {
        QObject::connect(&window, &MainWindow::openFailed, &window, [&window](const QString& message) {
            showMessage(&window, MainWindow::tr("Cannot open the recording"), message);
        });
    }
    QObject::connect(&window, &MainWindow::opened, &window, [&window, &parser] {
        if (parser.isSet("compare") && window.recordingViews().size() == 1) {
            window.recordingView()->comparison().setRuns({parser.values("compare")});
            window.recordingView()->panes().showPane("compare");
        }
        for (const QString& name : parser.value("show").split(',', Qt::SkipEmptyParts)) {
            if (!window.recordingView()->panes().showPane(name)) {
                QApplication::exit(fail("--show: there is no pane \"" + name + "\". See `man warpline-gui`."));
            }
        }
    });
    window.show();
    for (const QString& file : parser.positionalArguments()) {
        window.open(file);
    }
    return QApplication::exec();
}

} // namespace

int main(int count, char** words)
{
    const auto needsNoDisplay = [](std::string_view word) {
        return word.starts_with("--screenshot") || word == "--help" || word == "--version";
    };
    if (count > 1 && std::string_view(words[1]).starts_with("--print")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    } else if (!hasDisplay()) {
        if (std::none_of(words + 1, words + count, needsNoDisplay)) {
            return fail(QString::fromStdString(std::string(noDisplayMessage)));
        }
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    if (qgetenv("QT_QPA_PLATFORM") == "offscreen") {
        QLoggingCategory::setFilterRules("default.warning=false"); // That platform remarks on all that it lacks.
    }
    const QApplication application(count, words);
    QApplication::setOrganizationName("warpline");
    QApplication::setApplicationName("warpline-gui");
    QApplication::setDesktopFileName("warpline-gui");
    QApplication::setApplicationVersion(WARPLINE_VERSION);

    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE", "Recordings, or files of other tools.", "[FILE…]");
    parser.addOptions({{"screenshot", "Draw the loaded window into a picture, then exit.", "OUT.png"},
                       {"theme", "light or dark.", "NAME", QSettings().value("theme").toString()},
                       {"language", "en, de or fr.", "CODE", QSettings().value("language").toString()},
                       {"size", "The window's size.", "WIDTHxHEIGHT", "1440x880"},
                       {"show", "Panes to bring forward, such as timeline,durations.", "PANES"},
                       {"compare", "An earlier run to compare with. It may be given several times.", "FILE"}});
    for (const char* name : {"print", "to"}) {
        QCommandLineOption option(name, {}, "FILE");
        option.setFlags(QCommandLineOption::HiddenFromHelp);
        parser.addOption(option);
    }
    if (!parser.parse(QApplication::arguments())) {
        return fail(parser.errorText());
    }
    parser.process(application);
    if (parser.isSet("print")) {
        return print(parser);
    }
    const QString problem = problemWith(parser);
    return problem.isEmpty() ? run(parser) : fail(problem);
}
