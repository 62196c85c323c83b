// The three trees of a call-path browser: metrics, call paths and the system. And the graphs that flames are made of.
#pragma once

#include "model/analysis/call_tree.h"

namespace warpline {

struct Metric {
    const char* title; ///< A phrase.
    int parent;        ///< -1 at the top.
    Unit unit;

    /// The path's own value on one thread or stream, which includes that of the metrics beneath.
    std::int64_t (*valueOf)(const CallPath& path, RowId owner, const PathTotal& total);
};

/// A parent comes before its children.
std::span<const Metric> allMetrics();

struct Values {
    std::vector<std::int64_t> exclusive; ///< By path. The first stands above the roots.
    std::vector<std::int64_t> inclusive;
};

/// Of the metric itself, or only what its children leave of it.
struct MetricChoice {
    std::size_t metric = 0;
    bool isExclusive = false;
};

Values valuesByPath(const CallTree& tree, MetricChoice choice);

/// For one path, with or without those beneath it.
std::map<RowId, std::int64_t> valuesByOwner(const CallTree& tree, MetricChoice choice, std::size_t path,
                                            bool isInclusive);

struct Flame {
    std::size_t path = 0; ///< One of those that it stands for.
    std::int64_t value = 0;
    std::vector<Flame> children; ///< The widest first.
};

enum class FlameKind : std::uint8_t { TopDown, BottomUp, Callers };

/// Callers is the graph of those who lead to the paths that have the title of `focus`, by inclusive value.
Flame flameOf(const CallTree& tree, const Values& values, FlameKind kind, std::size_t focus);

} // namespace warpline
