#include "model/core/markup.h"

#include "model/core/table.h"
#include "model/core/text_file.h"

#include <fmt/core.h>

namespace warpline {

std::string jsonString(std::string_view text)
{
    std::string quoted = "\"";
    for (const char letter : asUtf8(text)) {
        if (static_cast<unsigned char>(letter) < ' ') {
            quoted += fmt::format("\\u{:04x}", static_cast<int>(letter));
        } else {
            quoted.append(letter == '"' || letter == '\\' ? 1 : 0, '\\') += letter;
        }
    }
    return quoted + '"';
}

std::string markupText(std::string_view text)
{
    std::string escaped;
    for (const char letter : asUtf8(text)) {
        if (letter == '<' || letter == '>' || letter == '&') {
            escaped += letter == '<' ? "&lt;" : letter == '>' ? "&gt;" : "&amp;";
        } else if (std::string_view("\"'\t\n\r").find(letter) != std::string_view::npos) {
            escaped += fmt::format("&#{};", static_cast<int>(letter));
        } else if (static_cast<unsigned char>(letter) < ' ') {
            escaped += "\ufffd";
        } else {
            escaped += letter;
        }
    }
    return escaped;
}

std::string markdownText(std::string_view text)
{
    const std::string plain = printable(text);
    const auto isInWord = [&plain](std::size_t at) {
        return at < plain.size() && std::isalnum(static_cast<unsigned char>(plain[at])) != 0;
    };
    std::string escaped;
    for (std::size_t at = 0; at < plain.size(); ++at) {
        const char letter = plain[at];
        if (letter == '<' || letter == '>' || letter == '&' || letter == '@') {
            // An entity does not mention a person, as "@name" would in a pull request.
            escaped += letter == '<' ? "&lt;" : letter == '>' ? "&gt;" : letter == '&' ? "&amp;" : "&#64;";
        } else {
            const bool isMark = std::string_view("\\`*[]|~$#").find(letter) != std::string_view::npos ||
                                (letter == '_' && !(isInWord(at - 1) && isInWord(at + 1))) ||
                                (at == 0 && (letter == '-' || letter == '+' || letter == '='));
            escaped.append(isMark ? 1 : 0, '\\') += letter;
        }
    }
    return escaped;
}

} // namespace warpline
