#include "collectors/runtime/process_identity.h"

#include "collectors/wire/launcher.h"
#include "collectors/wire/process_start.h"

#include <algorithm>
#include <cstdio>
#include <cstring>

namespace warpline::collect {

void describeProcess(wire::SpoolHeader& header, const char* collectorName)
{
    header.magic = wire::magic;
    header.createdNs = wire::nowNs();
    header.processStartTicks = wire::processStartTicks("/proc/self/stat");
    header.pid = getpid();
    header.rank = wire::launcherRank(std::getenv);
    std::snprintf(header.collector.data(), header.collector.size(), "%s", collectorName);
    gethostname(header.host.data(), header.host.size() - 1);
    if (const int file = open("/proc/self/cmdline", O_RDONLY | O_CLOEXEC); file >= 0) {
        const ssize_t length = read(file, header.command.data(), header.command.size() - 1);
        // Blanks are about to separate the words, so those of the program's own path cannot stay.
        std::replace(header.command.data(), header.command.data() + std::strlen(header.command.data()), ' ', '_');
        std::replace(header.command.begin(), header.command.begin() + std::max<ssize_t>(length - 1, 0), '\0', ' ');
        close(file);
    }
    header.checksum = header.rightChecksum();
}

} // namespace warpline::collect
