#include "model/prediction/scheduling/packer.h"

#include <algorithm>
#include <cmath>

namespace warpline::scheduling {

std::size_t Packer::firstFit(const Width& width) const
{
    std::size_t first = 0;
    for (std::size_t step = 0; step < steps_.size() && steps_[step].fromNs - steps_[first].fromNs < width.durationNs;
         ++step) {
        first = steps_[step].free < width.processors ? step + 1 : first;
    }
    return first;
}

void Packer::occupy(std::size_t step, const Width& width)
{
    const Nanoseconds endNs = steps_[step].fromNs + width.durationNs;
    for (; steps_[step].fromNs < endNs; ++step) {
        if (step + 1 == steps_.size() || steps_[step + 1].fromNs > endNs) {
            steps_.insert(steps_.begin() + static_cast<std::ptrdiff_t>(step) + 1, {endNs, steps_[step].free});
        }
        steps_[step].free -= width.processors;
    }
}

void Packer::pack(Genome& genome, Nanoseconds deadlineNs)
{
    ++evaluations_;
    steps_.assign(1, {0, processors_});
    for (const std::uint32_t task : genome.order) {
        const std::vector<Width>& widths = tasks_[task].widths;
        std::size_t& chosen = genome.placements[task].width;
        std::size_t step = firstFit(widths[chosen]);
        const auto endOf = [&](std::size_t from, std::size_t width) {
            return steps_[from].fromNs + widths[width].durationNs;
        };
        for (std::size_t other = 0; other < widths.size() && endOf(step, chosen) >= deadlineNs; ++other) {
            if (const std::size_t from = firstFit(widths[other]); endOf(from, other) < endOf(step, chosen)) {
                step = from;
                chosen = other;
            }
        }
        genome.placements[task].startNs = steps_[step].fromNs;
        occupy(step, widths[chosen]);
    }
    genome.makespanNs = steps_.back().fromNs;
    genome.strain = 0;
    for (std::size_t step = 0; step + 1 < steps_.size(); ++step) {
        const auto squared = [this](std::size_t one) {
            return static_cast<double>(steps_[one].fromNs) * static_cast<double>(steps_[one].fromNs);
        };
        genome.strain += static_cast<double>(processors_ - steps_[step].free) * (squared(step + 1) - squared(step));
    }
}

Nanoseconds makespanNs(std::span<const Task> tasks, const Placements& placements)
{
    Nanoseconds endNs = 0;
    for (std::size_t task = 0; task < tasks.size(); ++task) {
        endNs = std::max(endNs, placements[task].startNs + tasks[task].widths[placements[task].width].durationNs);
    }
    return endNs;
}

/// The least time in which each task has a width, the areas of those fit, and so do the tasks of which no two can
/// overlap.
Nanoseconds lowerBoundNs(std::span<const Task> tasks, std::int64_t processors)
{
    const auto mightDo = [&](Nanoseconds timeNs) {
        long double area = 0;
        Nanoseconds aloneNs = 0;
        for (const Task& task : tasks) {
            const auto first =
                std::ranges::find_if(task.widths, [timeNs](const Width& one) { return one.durationNs <= timeNs; });
            long double least = HUGE_VALL;
            for (const Width& width : std::span(first, task.widths.end())) {
                least = std::min(least, static_cast<long double>(width.processors) * width.durationNs);
            }
            area += least;
            aloneNs +=
                first != task.widths.end() && 2 * first->processors > processors ? task.widths.back().durationNs : 0;
        }
        return area <= static_cast<long double>(processors) * timeNs && aloneNs <= timeNs;
    };
    Nanoseconds low = 0;
    for (Nanoseconds high = INT64_MAX / 2; low < high;) {
        const Nanoseconds middle = low + ((high - low) / 2);
        (mightDo(middle) ? high = middle : low = middle + 1);
    }
    return low;
}

} // namespace warpline::scheduling
