#include "model/twin/macro_probe.h"

#include "collectors/wire/twin.h"
#include "model/twin/syntax.h"

#include <algorithm>
#include <fmt/core.h>
#include <sstream>

namespace warpline::twin {
namespace {

/// The compiler's own, whose value depends on where they stand or on their arguments.
bool isDynamic(std::string_view name)
{
    constexpr std::array names{"defined", "__LINE__", "__FILE__", "__COUNTER__", "__DATE__",  "__TIME__",
                               "true",    "false",    "_Pragma",  "__VA_ARGS__", "__VA_OPT__"};
    return name.starts_with("__has_") || name.starts_with("__is_") || std::ranges::find(names, name) != names.end();
}

/// A definition's body matters where a conditional expands it. Other names there are too many, and are functions.
bool looksPredefined(std::string_view name)
{
    return name.starts_with("cl_") || name.starts_with("CL_") || name.starts_with("FP_FAST") ||
           name.starts_with("__opencl_") || (name.starts_with("__") && std::ranges::none_of(name, islower));
}

/// With lines that a backslash continues joined, and comments as spaces.
std::string logicalLines(std::string_view source)
{
    std::string text;
    for (std::size_t at = 0; at < source.size();) {
        const std::string_view rest = source.substr(at);
        if (rest.starts_with("\\\n") || rest.starts_with("\\\r\n")) {
            at = source.find('\n', at) + 1;
        } else if (rest.starts_with("/*")) {
            at = std::min(source.find("*/", at + 2), source.size()) + 2;
            text += ' ';
        } else if (rest.starts_with("//")) {
            at = source.find('\n', at);
        } else {
            const std::size_t next = pastLiteral(source, at);
            text += source.substr(at, next - at);
            at = next;
        }
    }
    return text;
}

} // namespace

void addDecidingNames(std::set<std::string>& names, std::string_view source)
{
    std::istringstream lines(logicalLines(source));
    for (std::string line; std::getline(lines, line);) {
        const std::size_t start = line.find_first_not_of(" \t\f\v\xef\xbb\xbf");
        const auto words =
            start != std::string::npos && line[start] == '#' ? identifiersOf(line) : std::vector<std::string>();
        const bool decides = !words.empty() && (words[0].starts_with("if") || words[0].starts_with("elif"));
        for (std::size_t index = 1; index < words.size(); ++index) {
            if ((decides || (words[0] == "define" && index > 1 && looksPredefined(words[index]))) &&
                !isDynamic(words[index])) {
                names.insert(words[index]);
            }
        }
    }
}

std::string probeFor(const std::set<std::string>& names)
{
    std::string lines;
    for (const std::string& name : names) {
        lines += fmt::format("#ifdef {0}\n\"{0}=\" _WL_VALUE({0}) \"\\n\"\n#else\n\"{0}\\n\"\n#endif\n", name);
    }
    return fmt::format(R"cl(#define _WL_QUOTE(text) #text
#define _WL_VALUE(name) _WL_QUOTE(name)
__constant char _wl_text[] =
{};
__kernel void {}(__global char* text)
{{
    for (uint at = 0; at < sizeof(_wl_text) && at < {}; ++at)
        text[at] = _wl_text[at];
}}
)cl",
                       lines, wire::probeKernel, wire::probeBytes);
}

std::vector<std::string> flagsFromProbes(const std::string& answers, std::set<std::string>& unknown)
{
    std::vector<std::string> flags;
    std::istringstream lines(answers);
    for (std::string line; std::getline(lines, line);) {
        const std::string name = line.substr(0, line.find('='));
        unknown.erase(name);
        flags.push_back("-U" + name);
        if (name != line) {
            // A value with names in it is the device's own business: the macro stays in the text, for its compiler.
            flags.push_back("-D" + (identifiersOf(line).size() == 1 ? line : fmt::format("{0}={0}", name)));
        }
    }
    return flags;
}

} // namespace warpline::twin
