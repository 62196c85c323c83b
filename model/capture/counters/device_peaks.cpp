#include "model/capture/counters/device_peaks.h"

#include "collectors/wire/twin.h"
#include "model/capture/counters/twin_service.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sstream>
#include <sys/file.h>
#include <sys/stat.h>

namespace warpline {
namespace {

constexpr std::time_t secondsKept = std::time_t{24} * 3600;

Descriptor cacheFileFor(const std::string& description)
{
    const char* chosen = std::getenv("XDG_CACHE_HOME");
    const char* home = std::getenv("HOME");
    if (chosen == nullptr && home == nullptr) {
        return Descriptor();
    }
    const Path folder = (chosen != nullptr ? Path(chosen) : Path(home) / ".cache") / "warpline" / "peaks";
    std::error_code ignored;
    std::filesystem::create_directories(folder, ignored);
    const Path file = folder / fmt::format("{:016x}", std::hash<std::string>()(description));
    return Descriptor(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
}

std::string contentOf(int descriptor)
{
    std::string text(1024, '\0');
    std::size_t used = 0;
    for (ssize_t got = 0; (got = read(descriptor, text.data() + used, text.size() - used)) > 0;) {
        used += got;
    }
    return text.substr(0, used);
}

/// Lines of a key and a number.
std::string peaksOf(const Query& device, const Environment& environment)
{
    // The lock also keeps the ranks of one machine from measuring at once.
    const Descriptor cache = cacheFileFor(device.text(3));
    flock(cache.get(), LOCK_EX);
    if (struct stat state{};
        fstat(cache.get(), &state) == 0 && state.st_size > 0 && std::time(nullptr) - state.st_mtime < secondsKept) {
        return contentOf(cache.get());
    }
    std::array<int, 2> ends{-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
    const Descriptor ours(ends[0]);
    startHelper({"warpline-peaks", device.text(1), device.text(2)}, environment, Descriptor(ends[1]).get());
    std::string peaks = contentOf(ours.get());
    if (ftruncate(cache.get(), 0) == 0) {
        [[maybe_unused]] const ssize_t written = write(cache.get(), peaks.data(), peaks.size());
    }
    return peaks;
}

} // namespace

void addDevicePeaks(Database& database, const Environment& environment)
{
    Query devices = database.query(R"sql(
        SELECT d.id, (SELECT value FROM device_feature WHERE device = d.id AND key = 'platform'), d.name,
               (SELECT group_concat(value) FROM device_feature WHERE device = d.id
                AND key IN ('name', 'driver', 'compute_units')) || (SELECT host FROM process)
        FROM device d WHERE d.api = 'opencl' AND d.id IN (SELECT device FROM counted_launch))sql");
    while (devices.next()) {
        std::istringstream peaks(peaksOf(devices, environment));
        std::string key;
        for (std::int64_t value = 0; peaks >> key >> value;) {
            database.run("INSERT OR REPLACE INTO device_feature VALUES(?, ?, ?)", devices.integer(0), "peak_" + key,
                         value);
        }
    }
}

} // namespace warpline
