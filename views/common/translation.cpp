#include "views/common/translation.h"

#include "model/core/language.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

namespace warpline {
namespace {

/// A name can be very long, and the sentence around it must still be read, and wrap.
void tame(std::string& argument)
{
    constexpr qsizetype longestWord = 24;
    constexpr qsizetype longestName = 72;
    QString text = QString::fromStdString(argument);
    if (text.size() > longestWord && !text.left(longestWord).contains(' ')) {
        text = text.size() > longestName ? text.left(longestName) + "…" : text;
        for (qsizetype place = (text.size() - 1) / 8 * 8; place > 0; place -= 8) {
            text.insert(place, u'\u200b');
        }
        argument = text.toStdString();
    }
}

QString systemLanguage()
{
    for (const QString& wanted : QLocale::system().uiLanguages()) {
        for (const auto& [code, name] : allLanguages()) {
            if (wanted.section('-', 0, 0) == code) {
                return code;
            }
        }
    }
    return "en";
}

} // namespace

std::vector<std::pair<QString, QString>> allLanguages()
{
    return {{"en", "English"}, {"de", "Deutsch"}, {"fr", "Français"}};
}

void applyLanguage(const QString& code)
{
    const QString chosen = code.isEmpty() ? systemLanguage() : code;
    // They are removed first, which waits for the workers that are looking something up.
    for (QTranslator* old : qApp->findChildren<QTranslator*>()) {
        QCoreApplication::removeTranslator(old);
        delete old;
    }
    for (const auto& [name, folder] :
         {std::pair{"qtbase_", QLibraryInfo::path(QLibraryInfo::TranslationsPath)}, {"warpline_", ":/translations"}}) {
        if (auto* translator = new QTranslator(qApp); translator->load(name + chosen, folder)) {
            QCoreApplication::installTranslator(translator);
        }
    }
    const QLocale locale(chosen);
    QLocale::setDefault(locale);
    setLanguage(
        {[](const std::string& english) { return QCoreApplication::translate("Model", english.c_str()).toStdString(); },
         locale.decimalPoint().toStdString(), locale.groupSeparator().toStdString()});
}

std::optional<std::string> translatedPattern(const Message& message)
{
    return QCoreApplication::translate("Advice", message.english.c_str(), message.id.c_str()).toStdString();
}

QString translated(std::span<const Message> messages)
{
    std::vector<Message> shortened(messages.begin(), messages.end());
    for (Message& message : shortened) {
        std::ranges::for_each(message.arguments, tame);
    }
    return QString::fromStdString(printable(render(shortened, translatedPattern)));
}

} // namespace warpline
