// Reads when a process started, which collectors and the recorder both use to tell processes apart.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <unistd.h>

namespace warpline::wire {

/// Field 22 of a process's stat file, or 0 when it cannot be read.
inline std::uint64_t processStartTicks(const char* statPath)
{
    std::array<char, 1024> text{};
    const int file = open(statPath, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return 0;
    }
    const ssize_t length = read(file, text.data(), text.size() - 1);
    close(file);
    // The second field is a name in brackets that may itself hold spaces and brackets.
    const char* field = length > 0 ? std::strrchr(text.data(), ')') : nullptr;
    for (int number = 2; number < 22 && field != nullptr; ++number) {
        field = std::strchr(field + 1, ' ');
    }
    return field != nullptr ? std::strtoull(field, nullptr, 10) : 0;
}

} // namespace warpline::wire
