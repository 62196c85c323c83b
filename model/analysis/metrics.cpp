#include "model/analysis/metrics.h"

#include "model/core/host_terms.h"
#include "model/core/language.h"

#include <algorithm>
#include <utility>

namespace warpline {
namespace {

constexpr std::size_t deepestFlame = 200;

std::int64_t known(std::int64_t value, bool applies = true)
{
    return applies ? std::max<std::int64_t>(value, 0) : 0;
}

bool isOnDevice(const CallPath& path, RowId owner)
{
    return owner < 0 || path.kind >= WalkedKind::Launch;
}

using Total = const PathTotal&;
using Node = const CallPath&;

constexpr std::array metrics{
    Metric{markPhrase("Time"), -1, Unit::Duration, [](Node, RowId, Total total) { return known(total.selfNs); }},
    Metric{markPhrase("Host"), 0, Unit::Duration,
           [](Node path, RowId owner, Total total) { return known(total.selfNs, !isOnDevice(path, owner)); }},
    Metric{"MPI", 1, Unit::Duration, [](Node path, RowId, Total total) { return known(total.selfNs, path.isInMpi); }},
    Metric{markPhrase("Waiting for ranks"), 2, Unit::Duration,
           [](Node path, RowId, Total total) { return known(total.waitNs, path.isInMpi); }},
    Metric{markPhrase("Waiting in directives"), 1, Unit::Duration,
           [](Node path, RowId, Total total) {
               return known(total.selfNs, path.isDirective ? total.waitNs != unknown
                                                           : path.title.starts_with("!$omp") &&
                                                                 path.title.find("barrier") != std::string::npos);
           }},
    Metric{markPhrase("Device calls"), 1, Unit::Duration,
           [](Node path, RowId, Total total) { return known(total.selfNs, path.isInCall && !path.isInMpi); }},
    Metric{markPhrase("Devices"), 0, Unit::Duration,
           [](Node path, RowId owner, Total total) { return known(total.selfNs, isOnDevice(path, owner)); }},
    Metric{markPhrase("Kernels"), 6, Unit::Duration,
           [](Node path, RowId, Total total) {
               return known(total.selfNs, path.kind == WalkedKind::Launch && !isCommunicationKernel(path.title));
           }},
    Metric{markPhrase("Communication"), 6, Unit::Duration,
           [](Node path, RowId, Total total) {
               return known(total.selfNs, path.kind == WalkedKind::Launch && isCommunicationKernel(path.title));
           }},
    Metric{markPhrase("Transfers"), 6, Unit::Duration,
           [](Node path, RowId, Total total) { return known(total.selfNs, path.kind == WalkedKind::Transfer); }},
    Metric{markPhrase("Visits"), -1, Unit::Count, [](Node, RowId, Total total) { return known(total.visits); }},
    Metric{markPhrase("Bytes"), -1, Unit::Bytes, [](Node, RowId, Total total) { return known(total.bytes); }},
    Metric{markPhrase("Transferred"), 11, Unit::Bytes,
           [](Node path, RowId, Total total) { return known(total.bytes, !path.isInMpi); }},
    Metric{markPhrase("Sent"), 11, Unit::Bytes,
           [](Node path, RowId, Total total) { return known(total.bytes, path.isInMpi); }}};

std::int64_t valueOf(MetricChoice choice, const CallPath& path, RowId owner, const PathTotal& total)
{
    std::int64_t value = metrics.at(choice.metric).valueOf(path, owner, total);
    for (const Metric& child : choice.isExclusive ? std::span<const Metric>(metrics) : std::span<const Metric>()) {
        value -= std::cmp_equal(child.parent, choice.metric) ? child.valueOf(path, owner, total) : 0;
    }
    return std::max<std::int64_t>(value, 0);
}

void sortFlames(Flame& flame)
{
    std::ranges::stable_sort(flame.children, std::greater(), &Flame::value);
    std::ranges::for_each(flame.children, sortFlames);
}

Flame topDown(const CallTree& tree, const Values& values, std::size_t path, std::size_t depth)
{
    Flame flame{path, values.inclusive[path]};
    for (const std::size_t child : tree.paths[path].children) {
        if (values.inclusive[child] > 0 && depth < deepestFlame &&
            (path != 0 || !tree.paths[child].isAside || !tree.hasCodePaths())) {
            flame.children.push_back(topDown(tree, values, child, depth + 1));
        }
    }
    return flame;
}

void addUpwards(Flame& root, const CallTree& tree, std::size_t path, std::int64_t value)
{
    root.value += value;
    Flame* flame = &root;
    for (std::size_t depth = 0; path != 0 && depth < deepestFlame; path = tree.paths[path].parent, ++depth) {
        const auto same = std::ranges::find_if(
            flame->children, [&](const Flame& child) { return tree.paths[child.path].isLike(tree.paths[path]); });
        flame = same != flame->children.end() ? &*same : &flame->children.emplace_back(Flame{path});
        flame->value += value;
    }
}

} // namespace

std::span<const Metric> allMetrics()
{
    return metrics;
}

Values valuesByPath(const CallTree& tree, MetricChoice choice)
{
    Values values{std::vector<std::int64_t>(tree.paths.size()), std::vector<std::int64_t>(tree.paths.size())};
    const bool hasCodePaths = tree.hasCodePaths();
    for (std::size_t place = tree.paths.size() - 1; place > 0; --place) {
        const CallPath& path = tree.paths[place];
        for (const auto& [owner, total] : path.byOwner) {
            values.exclusive[place] += valueOf(choice, path, owner, total);
        }
        values.inclusive[place] += values.exclusive[place];
        values.inclusive[path.parent] += path.parent == 0 && path.isAside && hasCodePaths ? 0 : values.inclusive[place];
    }
    return values;
}

std::map<RowId, std::int64_t> valuesByOwner(const CallTree& tree, MetricChoice choice, std::size_t path,
                                            bool isInclusive)
{
    std::map<RowId, std::int64_t> values;
    for (std::vector waiting{path}; !waiting.empty();) {
        const CallPath& own = tree.paths[waiting.back()];
        waiting.pop_back();
        for (const auto& [owner, total] : own.byOwner) {
            values[owner] += valueOf(choice, own, owner, total);
        }
        std::ranges::copy_if(own.children, std::back_inserter(waiting), [&](std::size_t child) {
            return isInclusive && (&own != &tree.paths.front() || !tree.paths[child].isAside || !tree.hasCodePaths());
        });
    }
    return values;
}

Flame flameOf(const CallTree& tree, const Values& values, FlameKind kind, std::size_t focus)
{
    Flame root = kind == FlameKind::TopDown ? topDown(tree, values, 0, 0) : Flame();
    std::vector<bool> isBeneathFocus(tree.paths.size());
    for (std::size_t place = 1; kind != FlameKind::TopDown && place < tree.paths.size(); ++place) {
        const CallPath& path = tree.paths[place];
        const bool isFocus = focus != 0 && path.isLike(tree.paths[focus]);
        isBeneathFocus[place] = isFocus || isBeneathFocus[path.parent];
        const std::int64_t value = kind == FlameKind::BottomUp               ? values.exclusive[place]
                                   : isFocus && !isBeneathFocus[path.parent] ? values.inclusive[place]
                                                                             : 0;
        if (value > 0 && (!path.isAside || !tree.hasCodePaths())) {
            addUpwards(root, tree, place, value);
        }
    }
    sortFlames(root);
    return root;
}

} // namespace warpline
