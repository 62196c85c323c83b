#include "collectors/opencl/build_log.h"

#include <charconv>

namespace warpline::collect::opencl {
namespace {

/// Removes the first line from `text` and returns it, with its line end.
std::string_view takeLine(std::string_view& text)
{
    const std::size_t end = text.find('\n');
    const std::string_view line = text.substr(0, end == std::string_view::npos ? end : end + 1);
    text.remove_prefix(line.size());
    return line;
}

std::string_view after(std::string_view line, std::string_view marker)
{
    const std::size_t found = line.find(marker);
    return found == std::string_view::npos ? std::string_view() : line.substr(found + marker.size());
}

bool isVerbose(std::string_view line)
{
    return line.starts_with("ptxas info") || line.find("bytes stack frame,") != std::string_view::npos;
}

} // namespace

std::map<std::string, int> registersByKernel(std::string_view log)
{
    std::map<std::string, int> registers;
    std::string kernel;
    while (!log.empty()) {
        const std::string_view line = takeLine(log);
        if (const auto name = after(line, "Compiling entry function '"); !name.empty()) {
            kernel = name.substr(0, name.find('\''));
        } else if (const auto used = after(line, ": Used "); !used.empty() && !kernel.empty()) {
            if (int count = 0; std::from_chars(used.begin(), used.end(), count).ec == std::errc()) {
                registers[kernel] = count;
            }
        }
    }
    return registers;
}

std::string withoutVerboseLines(std::string_view log)
{
    std::string kept;
    while (!log.empty()) {
        if (const std::string_view line = takeLine(log); !isVerbose(line)) {
            kept += line;
        }
    }
    return kept;
}

} // namespace warpline::collect::opencl
