// Brings the recording's text into Qt.
#pragma once

#include "model/core/table.h"

#include <QString>

namespace warpline {

/// On one line, and no longer than any label could show.
inline QString label(std::string_view text)
{
    constexpr std::size_t longest = 400;
    return QString::fromStdString(text.size() > longest ? printable(text.substr(0, longest)) + "…" : printable(text));
}

/// Qt guesses whether a tooltip is HTML, so a name must be made to stay text.
inline QString plainTooltip(const QString& text)
{
    return "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

} // namespace warpline
