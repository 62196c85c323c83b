#include "model/capture/counters/twin_service.h"

#include "collectors/wire/twin.h"
#include "model/capture/collectors.h"

#include <csignal>
#include <fcntl.h>
#include <spawn.h>

namespace warpline {

TwinService::TwinService(const Path& folder, Environment environment)
    : RunListener(folder, wire::twinSocket, [environment = std::move(environment)](int connection) {
          startHelper({"warpline-twin"}, environment, connection);
      })
{}

void startHelper(std::vector<std::string> command, const Environment& environment, int channel)
{
    command.front() = CollectorFolder::realPath() / command.front();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, channel, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, channel, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    posix_spawn(nullptr, command.front().c_str(), &actions, &attributes, pointersTo(command).data(),
                pointersTo(environment.entries()).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
}

} // namespace warpline
