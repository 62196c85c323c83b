// Turns an order of tasks, and a width for each, into a schedule: each starts at the first time that has room for it.
#pragma once

#include "model/prediction/scheduling/tasks.h"

namespace warpline::scheduling {

struct Genome {
    std::vector<std::uint32_t> order;
    Placements placements; ///< The widths are given, and the starts follow.
    Nanoseconds makespanNs = 0;
    double strain = 0; ///< Tells apart equally long ones: it grows with the work that is done late.

    [[nodiscard]] bool isBetterThan(const Genome& other) const
    {
        return std::pair(makespanNs, strain) < std::pair(other.makespanNs, other.strain);
    }
};

class Packer {
public:
    Packer(std::span<const Task> tasks, std::int64_t processors) : tasks_(tasks), processors_(processors) {}

    /// A task that would end at `deadlineNs` or later takes the narrowest width that ends sooner, or the soonest.
    void pack(Genome& genome, Nanoseconds deadlineNs = INT64_MAX);

    [[nodiscard]] std::int64_t evaluations() const { return evaluations_; }

private:
    struct Step {
        Nanoseconds fromNs;
        std::int64_t free;
    };

    [[nodiscard]] std::size_t firstFit(const Width& width) const;
    void occupy(std::size_t step, const Width& width);

    std::span<const Task> tasks_;
    std::int64_t processors_;
    std::vector<Step> steps_; ///< The last one has all processors for ever.
    std::int64_t evaluations_ = 0;
};

} // namespace warpline::scheduling
