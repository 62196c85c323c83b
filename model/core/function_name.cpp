#include "model/core/function_name.h"

#include <cctype>

namespace warpline {
namespace {

struct Parts {
    std::size_t identifierStart = 0;
    std::size_t identifierEnd = 0;
    std::size_t parameters = std::string_view::npos;
};

Parts partsOf(std::string_view name)
{
    constexpr std::string_view anonymous = "(anonymous namespace)";
    Parts parts;
    int depth = 0;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const char letter = name[at];
        if (name.substr(at).starts_with(anonymous)) {
            at += anonymous.size() - 1;
        } else if (letter == '(' && depth == 0) {
            parts.parameters = at;
            break;
        } else if (letter == '<' || letter == '>') {
            depth += letter == '<' ? 1 : -1;
        } else if (depth == 0 && (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_')) {
            parts.identifierStart = parts.identifierEnd == at ? parts.identifierStart : at;
            parts.identifierEnd = at + 1;
        }
    }
    return parts;
}

} // namespace

std::string_view bareName(std::string_view demangled)
{
    const Parts parts = partsOf(demangled);
    return demangled.substr(parts.identifierStart, parts.identifierEnd - parts.identifierStart);
}

std::string_view shortName(std::string_view demangled)
{
    const Parts parts = partsOf(demangled);
    const bool isSignature = parts.parameters != std::string_view::npos && parts.identifierEnd > 0 &&
                             demangled[parts.parameters - 1] != ' ' &&
                             (demangled.ends_with(')') || demangled.ends_with(']') || demangled.ends_with("const") ||
                              demangled.ends_with(".kd"));
    return isSignature ? demangled.substr(parts.identifierStart, parts.parameters - parts.identifierStart) : demangled;
}

} // namespace warpline
