#include "model/probes/manifest.h"

#include <algorithm>
#include <cstring>
#include <fmt/core.h>
#include <sys/stat.h>

namespace warpline {
namespace {

template <typename List>
void putList(std::string& bytes, const List& list)
{
    const std::uint64_t count = list.size();
    bytes.append(reinterpret_cast<const char*>(&count), sizeof(count));
    bytes.append(reinterpret_cast<const char*>(list.data()), count * sizeof(list[0]));
}

template <typename List>
bool takeList(std::string_view& bytes, List& list)
{
    std::uint64_t count = 0;
    if (bytes.copy(reinterpret_cast<char*>(&count), sizeof(count)) != sizeof(count) ||
        count > (bytes.size() - sizeof(count)) / sizeof(list[0])) {
        return false;
    }
    list.resize(count);
    bytes.remove_prefix(sizeof(count));
    bytes.remove_prefix(count > 0 ? bytes.copy(reinterpret_cast<char*>(list.data()), count * sizeof(list[0])) : 0);
    return true;
}

} // namespace

std::string Manifest::encoded() const
{
    std::string bytes;
    putList(bytes, tallies);
    putList(bytes, accesses);
    putList(bytes, leftAlone);
    putList(bytes, fileStamp);
    for (const std::string& text : texts) {
        putList(bytes, text);
    }
    return bytes;
}

std::optional<Manifest> Manifest::decode(std::string_view bytes)
{
    Manifest manifest{.texts = {}};
    bool isWhole = takeList(bytes, manifest.tallies) && takeList(bytes, manifest.accesses) &&
                   takeList(bytes, manifest.leftAlone) && takeList(bytes, manifest.fileStamp);
    while (isWhole && !bytes.empty()) {
        isWhole = takeList(bytes, manifest.texts.emplace_back());
    }
    const auto isSound = [&manifest](const ProbeTally& tally) {
        return std::max(tally.name, tally.event) < manifest.texts.size() && tally.divisor > 0 && tally.slot % 8 == 0;
    };
    return isWhole && std::ranges::all_of(manifest.tallies, isSound) ? std::optional(std::move(manifest))
                                                                     : std::nullopt;
}

std::string stampOf(const Path& path)
{
    struct stat status{};
    return stat(path.c_str(), &status) == 0 ? fmt::format("{} {} {}.{}", status.st_ino, status.st_size,
                                                          status.st_mtim.tv_sec, status.st_mtim.tv_nsec)
                                            : "";
}

} // namespace warpline
