// The window's language: Qt's catalogue, Warpline's, and the model's words and numbers.
#pragma once

#include "advisor/advice.h"

#include <QString>

namespace warpline {

/// Each language's code, and its name in itself.
std::vector<std::pair<QString, QString>> allLanguages();

/// An empty code follows the system. Widgets that exist keep their words.
void applyLanguage(const QString& code);

/// A Translation into the window's language.
std::optional<std::string> translatedPattern(const Message& message);

QString translated(std::span<const Message> messages);

} // namespace warpline
