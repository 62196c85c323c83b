// Keeps text text in JSON, XML, HTML and Markdown.
#pragma once

#include <string>

namespace warpline {

/// With its quotes.
std::string jsonString(std::string_view text);

/// For the content or a quoted attribute of XML or HTML. What XML cannot hold becomes U+FFFD.
std::string markupText(std::string_view text);

/// On one line, and safe in a table's cell.
std::string markdownText(std::string_view text);

} // namespace warpline
