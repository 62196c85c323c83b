#include "collectors/sampling/mappings.h"

#include "collectors/runtime/definitions.h"
#include "collectors/runtime/spool.h"

#include <algorithm>
#include <charconv>
#include <fcntl.h>
#include <unistd.h>

namespace warpline::collect::sampling {
namespace {

constexpr std::int64_t renewalNs = 250'000'000;

struct Known {
    std::array<char, 8192> input;
    std::array<char, 262144> text;
    std::size_t length;
    std::array<std::pair<std::uint64_t, std::uint64_t>, 4096> ranges;
    std::size_t count;
    std::int64_t readAtNs;
    std::atomic<wire::Id> id;
    std::atomic_flag isBusy;
};

constinit Known known{};

void keepIfCode(std::string_view line)
{
    const std::size_t permissions = line.find(' ');
    if (permissions + 3 >= line.size() || line[permissions + 3] != 'x' || known.count == known.ranges.size() ||
        line.size() > known.text.size() - known.length) {
        return;
    }
    auto& [start, end] = known.ranges[known.count++];
    std::from_chars(std::from_chars(line.begin(), line.end(), start, 16).ptr + 1, line.end(), end, 16);
    known.length += line.copy(known.text.data() + known.length, line.size());
}

void readMappings()
{
    known.length = known.count = 0;
    const int file = open("/proc/thread-self/maps", O_RDONLY | O_CLOEXEC);
    std::size_t held = 0;
    for (ssize_t got = 0; (got = read(file, known.input.data() + held, known.input.size() - held)) > 0;) {
        std::string_view rest(known.input.data(), held + got);
        for (std::size_t end = 0; (end = rest.find('\n')) != std::string_view::npos; rest.remove_prefix(end + 1)) {
            keepIfCode(rest.substr(0, end + 1));
        }
        held = rest.size();
        std::memmove(known.input.data(), rest.data(), held);
    }
    close(file);
}

} // namespace

wire::Id mappingsAround(std::uint64_t address, std::int64_t nowNs)
{
    if (known.isBusy.test_and_set(std::memory_order_acquire)) {
        return known.id;
    }
    const bool isCovered =
        std::ranges::any_of(std::span(known.ranges).first(known.count),
                            [address](const auto& range) { return range.first <= address && address < range.second; });
    if (!isCovered || nowNs - known.readAtNs > renewalNs) {
        readMappings();
        known.readAtNs = nowNs;
        const std::string_view text(known.text.data(), known.length);
        const wire::Id id = hashOf(text);
        for (std::size_t offset = 0; id != known.id && offset < text.size(); offset += wire::maxTailBytes) {
            write(wire::Definition{.id = id, .offset = offset},
                  std::as_bytes(std::span(text.substr(offset, wire::maxTailBytes))));
        }
        known.id = id;
    }
    known.isBusy.clear(std::memory_order_release);
    return known.id;
}

void forgetMappings()
{
    known.id = known.count = 0;
    known.isBusy.clear();
}

} // namespace warpline::collect::sampling
