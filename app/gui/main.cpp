// warpline-gui [FILE] [--screenshot OUT.png] [--theme light|dark] [--size WIDTHxHEIGHT]
#include "app/gui/main_window.h"
#include "model/core/display.h"
#include "views/common/theme.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QLoggingCategory>
#include <QMessageBox>
#include <QSettings>
#include <QTimer>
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
    // Idle twice running, since a layout that has just changed asks for more.
    QObject::connect(timer, &QTimer::timeout, &window, [&window, path, wasIdle = false]() mutable {
        if (std::exchange(wasIdle, window.isIdle()) && window.isIdle()) {
            QApplication::exit(window.grab().save(path) ? 0
                                                        : fail("cannot write " + path +
                                                               ". Its folder must exist, and its name end in .png."));
        }
    });
    timer->start(30);
}

void showFailure(MainWindow& window, const QString& message)
{
    auto* box = new QMessageBox(QMessageBox::Warning, MainWindow::tr("Cannot open the recording"), message,
                                QMessageBox::Ok, &window);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace

int main(int count, char** words)
{
    const auto needsNoDisplay = [](std::string_view word) {
        return word.starts_with("--screenshot") || word == "--help" || word == "--version";
    };
    if (!hasDisplay()) {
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
    QApplication::setApplicationVersion(WARPLINE_VERSION);

    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE", "A recording.", "[FILE]");
    const bool systemIsDark = QApplication::palette().window().color().lightness() < 128;
    parser.addOptions(
        {{"screenshot", "Draw the loaded window into a picture, then exit.", "OUT.png"},
         {"theme", "light or dark.", "NAME", QSettings().value("theme", systemIsDark ? "dark" : "light").toString()},
         {"size", "The window's size.", "WIDTHxHEIGHT", "1440x880"}});
    if (!parser.parse(QApplication::arguments()) || parser.positionalArguments().size() > 1) {
        return fail(parser.errorText().isEmpty() ? "give one recording at most." : parser.errorText());
    }
    parser.process(application);
    const QSize size(parser.value("size").section('x', 0, 0).toInt(), parser.value("size").section('x', 1).toInt());
    if (size.isEmpty() || size.boundedTo({16384, 16384}) != size) {
        return fail("--size takes a width and a height, such as 1366x768.");
    }
    if (parser.value("theme") != "light" && parser.value("theme") != "dark") {
        return fail("--theme takes light or dark.");
    }
    applyTheme(parser.value("theme") == "dark");

    MainWindow window;
    window.resize(size);
    if (parser.isSet("screenshot")) {
        screenshotWhenIdle(window, parser.value("screenshot"));
    } else {
        QObject::connect(&window, &MainWindow::openFailed, &window,
                         [&window](const QString& message) { showFailure(window, message); });
    }
    window.show();
    for (const QString& file : parser.positionalArguments()) {
        window.open(file);
    }
    return QApplication::exec();
}
