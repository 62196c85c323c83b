// Runs a program to its end, and keeps what it wrote.
#pragma once

#include <string>
#include <vector>

namespace warpline::clang {

struct Output {
    std::string text;
    std::string errors;
    bool succeeded = false;
};

/// Throws std::runtime_error where it cannot start, or writes more than 64 MiB.
Output runOn(const std::string& input, std::vector<std::string> command);

} // namespace warpline::clang
