#include "model/kernels/kernel_definition.h"

#include <algorithm>
#include <cctype>
#include <string>

namespace warpline {

bool isWordLetter(char letter)
{
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

std::string withoutComments(std::string_view source)
{
    std::string code(source);
    for (std::size_t at = 0; (at = code.find('/', at)) != std::string::npos; ++at) {
        const std::string_view rest = std::string_view(code).substr(at);
        if (rest.starts_with("//") || rest.starts_with("/*")) {
            const std::size_t found = rest.starts_with("//") ? rest.find('\n') : rest.find("*/", 2);
            const std::size_t length = found == std::string_view::npos ? rest.size() : found + (rest[1] == '*' ? 2 : 0);
            const auto start = code.begin() + static_cast<std::ptrdiff_t>(at);
            std::replace_if(
                start, start + static_cast<std::ptrdiff_t>(length), [](char letter) { return letter != '\n'; }, ' ');
        }
    }
    return code;
}

std::size_t findKernelName(std::string_view code, std::string_view name)
{
    std::size_t best = std::string::npos;
    for (std::size_t at = 1; !name.empty() && (at = code.find(name, at)) != std::string::npos; ++at) {
        const std::size_t next = code.find_first_not_of(" \t\r\n", at + name.size());
        if (isWordLetter(code[at - 1]) || next == std::string::npos || code[next] != '(') {
            continue;
        }
        const std::size_t start = code.find_last_of(";{}", at) + 1;
        const std::string_view before = code.substr(start, at - start);
        const std::size_t after = code.find_first_of(";{", next);
        if (before.find("void") == std::string_view::npos || after == std::string::npos || code[after] != '{') {
            continue;
        }
        // A function with that name and no qualifier will do, since a macro often hides the qualifier.
        const bool qualified =
            before.find("kernel") != std::string_view::npos || before.find("__global__") != std::string_view::npos;
        best = qualified || best == std::string::npos ? at : best;
        if (qualified) {
            break;
        }
    }
    return best;
}

int findKernelDefinition(std::string_view source, std::string_view name)
{
    std::size_t at = findKernelName(withoutComments(source), name);
    at = at == std::string::npos && !name.empty() ? source.find("def " + std::string(name) + '(') : at; // Triton
    return at == std::string::npos ? 0 : 1 + static_cast<int>(std::ranges::count(source.substr(0, at), '\n'));
}

} // namespace warpline
