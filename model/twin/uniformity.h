// Which conditions of a function all the work-items of a group agree on, so that their warps need no watching.
#pragma once

#include "model/twin/syntax.h"

#include <set>

namespace warpline::twin {

/// It errs towards "not uniform". It follows variables that are set once, and the counters of `for` loops.
class Uniformity {
public:
    Uniformity(const Node& function, bool isKernel);

    [[nodiscard]] bool isUniform(const Node& expression) const;

    void declare(const Node& variable);

    /// The variables that this has made uniform, to be given to leaveLoop().
    std::vector<Offset> enterLoop(const Node* start, const Node* condition, const Node* step, const Node& body);
    void leaveLoop(const std::vector<Offset>& counters);

private:
    [[nodiscard]] bool setsUniformly(const Node& change, std::vector<Offset>& variables, bool fromNothing) const;

    std::set<Offset> uniform_;
    std::set<Offset> written_;
    std::set<Offset> addressed_;
    bool hasLabels_ = false;
};

} // namespace warpline::twin
