// Accesses straddle two cache lines, because their array starts at an odd place or its structs are packed.
#include "advisor/rules/rules.h"

#include <bit>
#include <cmath>
#include <numeric>

namespace warpline::rules {
namespace {

constexpr double leastShareOfSplits = 0.05;
constexpr double leastShareOfAll = 0.02;

double propertyOf(const Evidence& evidence, const char* key)
{
    return static_cast<double>(
               evidence.recording()
                   .database()
                   .integer("SELECT CAST(value * 1e6 AS INTEGER) FROM property WHERE key = ?", std::string_view(key))
                   .value_or(0)) /
           1e6;
}

} // namespace

std::vector<Advice> alignment(const Evidence& evidence)
{
    std::vector<Advice> found;
    for (const LoopAccesses& loop : evidence.hostLoops()) {
        std::map<std::string, std::vector<const AccessPattern*>> arrays;
        for (const AccessPattern& pattern : loop.patterns) {
            arrays[objectOf(pattern)].push_back(&pattern);
        }
        for (const auto& [object, patterns] : arrays) {
            const AccessPattern& worst = **std::ranges::max_element(patterns, {}, &AccessPattern::splits);
            const std::uint64_t wanted = std::bit_ceil(static_cast<std::uint64_t>(worst.bytes));
            const bool isPacked = worst.strides.value().back() % worst.bytes != 0;
            double gainNs = 0;
            std::int64_t splits = 0;
            std::int64_t accesses = 0;
            bool isStencil = false; // Of a[i - 1] and a[i], only one can be aligned.
            for (const AccessPattern* one : patterns) {
                gainNs += static_cast<double>(one->splits) / static_cast<double>(one->starts.size()) *
                          ((one->isLoad ? propertyOf(evidence, "split_load_ns") : 0) +
                           (one->isStore ? propertyOf(evidence, "split_store_ns") : 0));
                splits += one->splits;
                accesses += one->ofInstruction;
                isStencil = isStencil || (!isPacked && one->bytes == worst.bytes &&
                                          (one->starts[0] - worst.starts[0]) % wanted != 0);
            }
            const double share = static_cast<double>(splits) / static_cast<double>(std::max<std::int64_t>(accesses, 1));
            // Where a compiler has paired the fields of a struct in one vector, padding would cost more than it gains.
            const bool isPaired = isPacked && worst.bytes > 8;
            // Where one thread's part is aligned, it is the division of the work that shifts the others.
            const bool isDivided = !isPacked && std::ranges::any_of(worst.starts, [wanted](std::uint64_t start) {
                return start % wanted == 0;
            }) && std::ranges::any_of(worst.starts, [wanted](std::uint64_t start) { return start % wanted != 0; });
            if (isStencil || isPaired || isDivided || share < leastShareOfSplits ||
                static_cast<double>(splits) * loop.share < leastShareOfAll * static_cast<double>(loop.accesses)) {
                continue;
            }
            Advice advice = LoopAccesses::about(worst);
            const auto has =
                std::gcd(std::gcd(worst.starts[0], wanted), static_cast<std::uint64_t>(worst.strides.value().back()));
            advice.current = static_cast<std::int64_t>(has);
            advice.suggested = static_cast<std::int64_t>(wanted);
            advice.gainNs = std::llround(gainNs);
            advice.change = {{"alignment.align", "Align {0} to {1} bytes.", {object, std::to_string(wanted)}},
                             isPacked ? Message{"alignment.pad",
                                                "Its elements are {0} bytes apart: pad them, or do not pack them.",
                                                {std::to_string(std::abs(worst.strides.value().back()))}}
                                      : Message{"alignment.allocate",
                                                "Use aligned_alloc or alignas, and pad rows to a multiple of that."}};
            advice.evidence = {
                {"alignment.splits",
                 "{0} of these accesses straddle two cache lines, which costs {1} ns each on the recorded machine.",
                 {formatPercent(share),
                  formatReal(gainNs * static_cast<double>(worst.starts.size()) / static_cast<double>(splits), 2)}}};
            found.push_back(std::move(advice));
        }
    }
    return found;
}

} // namespace warpline::rules
