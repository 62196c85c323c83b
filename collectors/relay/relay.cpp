// Puts a recorder in front of a rank that a launcher has started out of the first recorder's reach. It is in every
// process of the run, and does nothing in any other.
#include "collectors/wire/launcher.h"

#include <csignal>
#include <cstring>
#include <vector>

namespace {

using namespace warpline;

bool descendsFrom(int ancestor)
{
    int pid = getppid();
    while (pid > 1 && pid != ancestor) {
        pid = wire::parentOf(pid);
    }
    return pid == ancestor;
}

/// Under srun a launcher's daemons have a rank too. The ranks that they start come here in their turn.
bool isLaunchersOwn(std::string_view program)
{
    const std::string_view name = program.substr(program.rfind('/') + 1);
    return name == "orted" || name == "prted" || name.starts_with("hydra_");
}

} // namespace

// The C library gives a constructor the program's arguments.
extern "C" [[gnu::constructor, gnu::visibility("default")]] void warplineRelay(int count, char** arguments)
{
    const char* node = secure_getenv(wire::nodeVariable);
    const char* home = secure_getenv(wire::homeVariable);
    if (node == nullptr || home == nullptr || wire::launcherRank(std::getenv) < 0) {
        return;
    }
    const int savedErrno = errno;
    char* rest = nullptr;
    const auto recorder = static_cast<int>(std::strtol(node, &rest, 10));
    const char* path = *rest == ' ' ? std::strchr(rest + 1, ' ') : nullptr;
    const bool isNear =
        std::strcmp(home, wire::clockName().data()) == 0 && (descendsFrom(recorder) || kill(recorder, 0) != 0);
    if (path != nullptr && !isNear && !isLaunchersOwn(count > 0 ? arguments[0] : "")) {
        std::string options(static_cast<const char*>(rest + 1), path);
        std::string program(path + 1);
        std::string command = "node";
        std::vector<char*> words{program.data(), command.data(), options.data()};
        words.insert(words.end(), arguments, arguments + count + 1);
        unsetenv(wire::nodeVariable);
        execv(program.c_str(), words.data());
    }
    errno = savedErrno;
}
