// Tasks that can run on several numbers of processors, and schedules of them.
#pragma once

#include "model/core/files.h"
#include "model/core/result.h"
#include "model/core/table.h"

#include <functional>

namespace warpline::scheduling {

inline constexpr std::size_t mostTasks = 2000;
inline constexpr std::int64_t mostProcessors = 100'000;

struct Width {
    std::int64_t processors;
    Nanoseconds durationNs;
};

struct Task {
    std::string name;
    std::vector<Width> widths; ///< Ever wider, and ever quicker.
};

struct Placement {
    Nanoseconds startNs = 0;
    std::size_t width = 0; ///< Its place among the task's.
};

/// One for each task.
using Placements = std::vector<Placement>;

/// The times of a task that a model describes.
using WidthsOfModel = std::function<Result<std::vector<Width>>(const Path& model)>;

/// Widths that are past `processors`, or no quicker than a narrower one, are left out.
Result<std::vector<Task>> readTasks(const Path& path, std::int64_t processors, const WidthsOfModel& widthsOf = {});

/// What `warpline schedule` once printed as CSV, for today's tasks. A task that it lacks comes last.
Result<Placements> readEarlier(const Path& path, std::span<const Task> tasks);

/// No schedule is shorter.
Nanoseconds lowerBoundNs(std::span<const Task> tasks, std::int64_t processors);
Nanoseconds makespanNs(std::span<const Task> tasks, const Placements& placements);

struct Search {
    Placements best;
    Nanoseconds listNs;       ///< The best list schedule's, from which the search started.
    std::int64_t evaluations; ///< Of schedules.
};

/// The same seed gives the same schedule. From an earlier one it takes a tenth of the work.
Search findSchedule(std::span<const Task> tasks, std::int64_t processors, std::uint64_t seed,
                    const Placements& earlier = {});

/// By start, with the processors that each task gets.
Table scheduleTable(std::span<const Task> tasks, const Placements& placements, std::int64_t processors);

/// Of that table: a row for each processor, in characters or as SVG, with the bound as a line.
std::string ganttText(const Table& schedule, std::int64_t processors, Nanoseconds boundNs);
std::string ganttSvg(const Table& schedule, std::int64_t processors, Nanoseconds boundNs);

} // namespace warpline::scheduling
