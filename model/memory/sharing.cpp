#include "model/memory/sharing.h"

#include <optional>

namespace warpline {
namespace {

constexpr std::int64_t mostSteps = 40'000'000;
constexpr std::size_t mostTouches = 3'000'000;
constexpr std::size_t heaviestPerThread = 6;

struct Touch {
    std::uint64_t line = 0;
    std::uint64_t bytes = 0; ///< A bit for each.
    std::uint64_t count = 0;
    std::uint32_t firstInterval = UINT32_MAX;
    std::uint32_t lastInterval = 0;
    std::uint32_t use = 0;
    std::uint32_t thread = 0;
};

void touchLine(Touch& touch, std::uint64_t line, std::uint64_t start, const Level& run, std::uint64_t bytes,
               std::uint64_t repeats)
{
    const std::uint64_t from = line * lineBytes;
    const auto stride = static_cast<std::uint64_t>(run.stride);
    for (std::uint64_t trip = start + bytes > from ? 0 : ((from - start - bytes) / stride) + 1;
         trip < run.trips && start + (trip * stride) < from + lineBytes; ++trip) {
        const std::uint64_t first = std::max(start + (trip * stride), from) - from;
        const std::uint64_t end = std::min(start + (trip * stride) + bytes - from, lineBytes);
        touch.bytes |= ~std::uint64_t{0} >> (lineBytes - (end - first)) << first;
        touch.count += repeats;
    }
}

bool addTouches(const TracedUse& use, std::span<const std::uint64_t> contested,
                FlatMap<Footprint::Page, Touch>& touches, std::int64_t& steps)
{
    const auto linesIn = [](std::span<const std::uint64_t> lines, std::uint64_t start, std::uint64_t bytes) {
        const auto first = std::ranges::lower_bound(lines, start / lineBytes);
        const std::uint64_t most = std::min<std::uint64_t>(lines.end() - first, (bytes / lineBytes) + 2);
        return std::span(
            first, std::upper_bound(first, first + static_cast<std::ptrdiff_t>(most), (start + bytes - 1) / lineBytes));
    };
    return use.trace.forEachBox([&](const AccessBox& box) {
        const Lattice lattice(box);
        const auto near = linesIn(contested, lattice.start, lattice.reach + use.bytes);
        const bool hasRun = lattice.count > 0 && static_cast<std::uint64_t>(lattice.levels[0].stride) <= lineBytes;
        const Level run = hasRun ? lattice.levels[0] : Level{1, 1};
        const std::uint64_t reach = (static_cast<std::uint64_t>(run.stride) * (run.trips - 1)) + use.bytes;
        if (near.empty()) {
            return true;
        }
        return lattice.forEachPiece(hasRun ? 1 : 0, [&](std::uint64_t start) {
            for (const std::uint64_t line : linesIn(near, start, reach)) {
                Touch& touch = touches[{line}];
                touchLine(touch, line, start, run, use.bytes, lattice.repeats);
                touch.firstInterval = std::min(touch.firstInterval, box.firstInterval);
                touch.lastInterval = std::max(touch.lastInterval, box.lastInterval);
                --steps;
            }
            return --steps > 0;
        });
    });
}

/// `touches` are those of one line.
std::optional<Contention> judge(std::span<const Touch> touches, std::span<const TracedUse> uses)
{
    std::array<Contention, 2> best{}; // With bytes in common, and without.
    for (const Touch& storer : touches) {
        for (const Touch& other : uses[storer.use].isStore ? touches : touches.first(0)) {
            const bool isFalse = (storer.bytes & other.bytes) == 0;
            const std::uint64_t accesses = std::min(storer.count, other.count);
            if (other.thread != storer.thread && other.firstInterval <= storer.lastInterval &&
                storer.firstInterval <= other.lastInterval && accesses > best.at(isFalse ? 1 : 0).accesses) {
                best.at(isFalse ? 1 : 0) = {
                    (storer.line * lineBytes) + static_cast<unsigned>(std::countr_zero(storer.bytes)),
                    (other.line * lineBytes) + static_cast<unsigned>(std::countr_zero(other.bytes)),
                    storer.use,
                    other.use,
                    accesses,
                    storer.lastInterval,
                    isFalse};
            }
        }
    }
    // Padding helps only if the line would then mostly stay where it is.
    Contention& chosen = best.at(best[1].accesses > 2 * best[0].accesses ? 1 : 0);
    for (const Touch& touch : touches) {
        if (10 * touch.count >= chosen.accesses && (chosen.threads.empty() || chosen.threads.back() != touch.thread)) {
            chosen.threads.push_back(touch.thread);
        }
    }
    return chosen.accesses > 0 ? std::optional(std::move(chosen)) : std::nullopt;
}

} // namespace

SharedLines findSharedLines(std::span<const Footprint> threads)
{
    struct Use {
        std::uint64_t page;
        std::int64_t thread;
        Footprint::Lines lines;
    };
    std::vector<Use> all;
    for (std::int64_t thread = 0; const Footprint& footprint : threads) {
        for (const auto& [page, lines] : footprint.pages()) {
            all.push_back({page.number, thread, lines});
        }
        ++thread;
    }
    std::ranges::stable_sort(all, {}, &Use::page);
    SharedLines shared;
    for (auto first = all.begin(); first != all.end();) {
        const std::span uses(first, std::ranges::upper_bound(first, all.end(), first->page, {}, &Use::page));
        first += std::ssize(uses);
        std::uint64_t once = 0;
        std::uint64_t again = 0;
        for (const Use& use : uses) {
            again |= once & (use.lines.loaded | use.lines.stored);
            once |= use.lines.loaded | use.lines.stored;
        }
        // All lines of the page that are used like the first one left are taken together.
        std::uint64_t contested = 0;
        while (again != 0) {
            const std::uint64_t bit = again & -again;
            std::uint64_t alike = again;
            Sharers sharers;
            for (const Use& use : uses) {
                for (const auto& [lines, list] :
                     {std::pair(use.lines.loaded, &sharers.loaders), {use.lines.stored, &sharers.storers}}) {
                    list->insert(list->end(), (lines & bit) != 0 ? 1 : 0, use.thread);
                    alike &= (lines & bit) != 0 ? lines : ~lines;
                }
            }
            shared.counts[sharers] += static_cast<unsigned>(std::popcount(alike));
            contested |= sharers.storers.empty() ? 0 : alike;
            again &= ~alike;
        }
        for (; contested != 0; contested &= contested - 1) {
            shared.contested.push_back((uses[0].page * Footprint::linesPerPage) +
                                       static_cast<unsigned>(std::countr_zero(contested)));
        }
    }
    return shared;
}

Contentions findContention(std::span<const TracedUse> uses, std::span<const std::uint64_t> contested)
{
    Contentions found;
    std::vector<Touch> all;
    std::int64_t steps = mostSteps;
    for (std::uint32_t use = 0; use < uses.size() && !found.isPartial && !contested.empty(); ++use) {
        FlatMap<Footprint::Page, Touch> touches;
        found.isPartial = !addTouches(uses[use], contested, touches, steps) || all.size() > mostTouches;
        for (const auto& [line, touch] : touches.entries()) {
            all.push_back({line.number, touch.bytes, touch.count, touch.firstInterval, touch.lastInterval, use,
                           uses[use].thread});
        }
    }
    std::ranges::sort(all, {}, [](const Touch& one) { return std::tuple(one.line, one.thread, ~one.count, one.use); });
    std::vector<Touch> heaviest;
    std::array<std::size_t, 2> taken{};
    for (std::size_t index = 0; index < all.size(); ++index) {
        const Touch& touch = all[index];
        taken = !heaviest.empty() && heaviest.back().thread == touch.thread ? taken : decltype(taken){};
        heaviest.insert(heaviest.end(), taken.at(uses[touch.use].isStore ? 1 : 0)++ < heaviestPerThread ? 1 : 0, touch);
        if (index + 1 == all.size() || all[index + 1].line != touch.line) {
            if (auto contention = judge(heaviest, uses)) {
                found.lines.push_back(std::move(*contention));
            }
            heaviest.clear();
        }
    }
    return found;
}

} // namespace warpline
