// A design with all that the pane needs to show it, so that the window's thread runs no query.
#pragma once

#include "advisor/advice.h"
#include "model/design/design.h"

#include <QColor>

namespace warpline {

struct ShownDesign {
    ShownDesign() = default;
    ShownDesign(const Recording& recording, TimeRange range, std::int64_t mostRead);

    Design design;
    bool hasTasks = false; ///< Its elements have roles, so it is drawn as a graph.
    std::map<RowId, std::string> names;
    std::map<std::string, RowId> files;
    std::map<RowId, std::pair<RowId, int>> sites;      ///< By call stack.
    std::map<ElementIndex, std::vector<int>> adviceOn; ///< Indices into the findings, its children's too.

    /// Those that the tree lists, the longest first. `noElement` has the roots.
    [[nodiscard]] const ElementList& childrenOf(ElementIndex element) const;

    void attach(const std::vector<Advice>& advice);

    [[nodiscard]] double shareOf(ElementIndex element) const;
    [[nodiscard]] QColor heatOf(ElementIndex element) const;
    [[nodiscard]] QString nameOf(ElementIndex element) const;
    [[nodiscard]] QString typeOf(ElementIndex element) const;

    /// "1.2 ms", or after a change "3.4 ms → 1.2 ms". Empty for what never ran.
    [[nodiscard]] QString timeOf(ElementIndex element) const;
    [[nodiscard]] QString tooltipOf(ElementIndex element) const;

    /// Itself if the tree lists it, or else the nearest listed element behind or above it.
    [[nodiscard]] ElementIndex nearestListed(ElementIndex element) const;

private:
    std::map<ElementIndex, ElementList> children_;
    std::vector<bool> isListed_;
};

} // namespace warpline
