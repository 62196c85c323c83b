#include "model/clang/subprocess.h"

#include "model/core/files.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

namespace warpline::clang {

constexpr std::size_t mostOutputBytes = 64 << 20;

Output runOn(const std::string& input, std::vector<std::string> command)
{
    std::array<Descriptor, 3> streams;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int number = 0; number < 3; ++number) {
        streams.at(number) = Descriptor(memfd_create("stream", MFD_CLOEXEC));
        posix_spawn_file_actions_adddup2(&actions, streams.at(number).get(), number);
    }
    const auto pathOf = [&](int number) { return "/proc/self/fd/" + std::to_string(streams.at(number).get()); };
    std::ofstream(pathOf(0)) << input;
    std::vector<char*> words;
    std::ranges::transform(command, std::back_inserter(words), [](std::string& word) { return word.data(); });
    words.push_back(nullptr);
    pid_t child = 0;
    errno = posix_spawn(&child, words[0], &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (errno != 0) {
        throw std::system_error(errno, std::generic_category(), command[0] + " cannot be run");
    }
    int status = 1;
    waitpid(child, &status, 0);
    auto text = readFile(pathOf(1), mostOutputBytes);
    if (!text) {
        throw std::runtime_error("The program is longer than 64 MiB after preprocessing");
    }
    return {std::move(*text), readFile(pathOf(2), mostOutputBytes).value_or(""), status == 0};
}

} // namespace warpline::clang
