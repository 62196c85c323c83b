// The window's words: each is translated, the language can be switched, and each control has a name.
#include "tests/app/window_driver.h"
#include "tests/support/generated_run.h"
#include "views/common/theme.h"
#include "views/common/translation.h"

#include <QMenuBar>
#include <QTabBar>
#include <QTranslator>

using namespace warpline;
using namespace warpline::test;

namespace {

/// Marks all that has been through translation.
class MarkingTranslator : public QTranslator {
public:
    [[nodiscard]] bool isEmpty() const override { return false; }
    QString translate(const char* context, const char* source, const char* /*id*/, int /*count*/) const override
    {
        return QByteArray(context).startsWith('Q') && QByteArray(context) != "QObject" ? QString()
                                                                                       : "»" + QString(source);
    }
};

QStringList wordsOf(const QWidget& widget)
{
    QStringList words{widget.toolTip(), widget.accessibleName(), widget.property("placeholderText").toString()};
    if (widget.inherits("QLabel") || widget.inherits("QAbstractButton")) {
        words << widget.property("text").toString();
    }
    for (const QAction* action : widget.actions()) {
        words << action->text();
    }
    if (const auto* table = qobject_cast<const QTableView*>(&widget)) {
        for (int column = 0; column < table->model()->columnCount(); ++column) {
            words << table->model()->headerData(column, Qt::Horizontal).toString();
        }
    }
    return words;
}

} // namespace

class LanguagesTest : public WindowDriver {
    Q_OBJECT

private slots:
    void initTestCase() { applyTheme("light"); }

    void init()
    {
        forgetSettings();
        applyLanguage("en");
        newWindow();
    }

    void cleanup() { window_.reset(); }

    void theLanguageSwitchesWithARecordingOpen()
    {
        const Sandbox box;
        box.record({"true"});
        open(box.path());
        writeGeneratedRun(box.path("generated.warpline").toStdString(), {});
        open(box.path("generated.warpline"));
        const QString launches = cell("kernels", 0, 3);
        for (const auto& [code, file, column, advice, warning] :
             {std::tuple{"language-de", "&Datei", "Starts", "Blöcke", "keine GPU"},
              {"language-fr", "&Fichier", "Lancements", "blocs", "Aucune"}}) {
            find<QAction>(code).trigger();
            settle();
            QCOMPARE(window_->menuBar()->actions().front()->text(), file);
            QCOMPARE(find<QTableView>("kernels").model()->headerData(3, Qt::Horizontal).toString(), column);
            QCOMPARE(cell("kernels", 0, 3), QString(launches).replace(",", QLocale().groupSeparator()));
            QVERIFY(cell("kernels", 0, 3) != launches);
            VERIFY_CONTAINS(text("adviceTitle"), advice);
            VERIFY_CONTAINS(window_->recordingViews().front()->findChild<QLabel*>("warnings")->text(), warning);
        }
    }

    void everyWordIsTranslatedAndEveryControlHasAName()
    {
        MarkingTranslator marker;
        QCoreApplication::installTranslator(&marker);
        newWindow();
        const Sandbox box;
        writeGeneratedRun(box.path().toStdString(), {.events = 2000});
        open(box.path());
        showEveryPane();
        press("Ctrl+,");
        QStringList unmarked;
        QStringList nameless;
        // Keys, the languages' own names, SQL's views, and what the recording itself holds.
        const QRegularExpression data(
            R"(^(Ctrl.*|Shift.*|Warpline|English|Deutsch|Français|OpenCL|CUDA|[a-z_]+)$|generated|^kernel:|^/|\{file\})");
        for (const QWidget* widget : window_->findChildren<QWidget*>()) {
            for (const QString& words : wordsOf(*widget)) {
                const bool isQts = widget->parent()->inherits("QTabBar") && widget->objectName() != "closeTab";
                if (!words.contains("»") && words.contains(QRegularExpression("[A-Za-z]{3}")) &&
                    !words.contains(data) && !isQts && !widget->objectName().startsWith("qt_")) {
                    unmarked << words;
                }
            }
            const bool takesFocus = (widget->focusPolicy() & Qt::TabFocus) != 0 && widget->focusProxy() == nullptr;
            if (takesFocus && widget->isVisible() && widget->accessibleName().isEmpty() &&
                widget->property("text").toString().isEmpty() && !widget->parent()->inherits("QTabBar")) {
                nameless << widget->metaObject()->className() + (' ' + widget->objectName());
            }
        }
        QCOMPARE(unmarked.join('\n'), "");
        QCOMPARE(nameless.join('\n'), "");
    }
};

QTEST_MAIN(LanguagesTest)
#include "languages_test.moc"
