#include "advisor/loop_accesses.h"

#include "model/core/language.h"

namespace warpline {
namespace {

constexpr std::int64_t fewestAccesses = 10'000;
constexpr double leastShare = 0.03;

Advice adviceAt(const std::string& function, const Cell& path, std::int64_t line, const Subject& subject)
{
    const auto* file = std::get_if<std::string>(&path);
    return {.subjectName = function, .subject = subject, .file = file != nullptr ? *file : "", .line = line};
}

} // namespace

Advice LoopAccesses::aboutLoop() const
{
    return adviceAt(nest[0].function, nest[0].path, nest[0].line, nest[0].subject());
}

Advice LoopAccesses::about(const AccessPattern& pattern)
{
    return adviceAt(pattern.function, pattern.path, pattern.line, pattern.subject());
}

std::string objectOf(const AccessPattern& pattern)
{
    const auto* name = std::get_if<std::string>(&pattern.object);
    return name != nullptr ? *name : phrase("the array");
}

std::vector<LoopAccesses> heavyLoops(const Recording& recording)
{
    Database& database = recording.database();
    const auto whole = static_cast<double>(database.integer("SELECT sum(accesses) FROM memory_trace").value_or(0));
    if (whole <= 0) {
        return {};
    }
    std::map<std::pair<RowId, std::int64_t>, LoopAccesses> byLoop;
    std::set<std::pair<RowId, std::int64_t>> seen;
    for (AccessPattern& pattern : accessPatterns(recording)) {
        if (seen.emplace(pattern.module, pattern.address).second) {
            LoopAccesses& loop = byLoop[{pattern.module, pattern.loop}];
            loop.accesses += pattern.ofInstruction;
            if (pattern.strides && !pattern.strides->empty()) {
                loop.patterns.push_back(std::move(pattern));
            }
        }
    }
    std::vector<LoopAccesses> heavy;
    const std::vector<HostLoop> loops = hostLoops(recording, {});
    for (const HostLoop& one : loops) {
        LoopAccesses& loop = byLoop[{one.module, one.address}];
        loop.share = static_cast<double>(loop.accesses) / whole;
        if (loop.accesses < fewestAccesses || loop.share < leastShare) {
            continue;
        }
        for (loop.nest = {one}; loop.nest.back().parent;) {
            loop.nest.push_back(loops[*loop.nest.back().parent]);
        }
        loop.workingSetBytes =
            database
                .integer("SELECT max(working_set_bytes) FROM memory_loop WHERE module = ? AND loop = ?", one.module,
                         one.address)
                .value_or(0);
        for (const HostLoop& other : loops) {
            if (one.parent && other.parent == one.parent && &other != &one) {
                std::ranges::transform(byLoop[{other.module, other.address}].patterns,
                                       std::inserter(loop.objectsNearby, loop.objectsNearby.end()), objectOf);
            }
        }
        heavy.push_back(loop);
    }
    std::ranges::stable_sort(heavy, std::greater(), &LoopAccesses::accesses);
    return heavy;
}

} // namespace warpline
