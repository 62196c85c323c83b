// Reads the tasks, and an earlier schedule of them.
#include "model/formats/common/csv_reader.h"
#include "model/formats/common/format_error.h"
#include "model/prediction/scheduling/tasks.h"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace warpline::scheduling {
namespace {

using formats::Columns;
using formats::CsvReader;
using formats::FormatError;

constexpr double longestSeconds = 1e6;
constexpr std::size_t mostRows = 1'000'000;

template <typename Read>
Result<> readRows(const Path& path, const std::vector<std::vector<const char*>>& headers, const char* wanted,
                  const Read& read)
{
    std::int64_t line = 1;
    try {
        CsvReader rows(formats::openBytes(path), [&headers](const Columns& columns) {
            return std::ranges::any_of(headers, [&](const auto& keys) {
                return std::ranges::all_of(keys, [&columns](const char* key) { return columns.has(key); });
            });
        });
        if (!rows.hasHeader()) {
            throw FormatError(fmt::format("has no header with the columns {}.", wanted));
        }
        for (std::size_t count = 0; rows.next(); ++count) {
            line = rows.lineNumber();
            count < mostRows ? read(rows) : throw FormatError("has more than a million rows.");
        }
        line = rows.lineNumber();
        rows.requireWhole();
    } catch (const FormatError& error) {
        return Error{fmt::format("{}:{}: it {}", path.string(), line, error.what())};
    }
    return {};
}

void keepUseful(Task& task, std::int64_t processors)
{
    std::ranges::sort(task.widths, {}, &Width::processors);
    std::vector<Width> useful;
    for (const Width& width : task.widths) {
        if (width.processors <= processors && (useful.empty() || width.durationNs < useful.back().durationNs)) {
            useful.push_back(width);
        }
    }
    task.widths = std::move(useful);
}

} // namespace

Result<std::vector<Task>> readTasks(const Path& path, std::int64_t processors, const WidthsOfModel& widthsOf)
{
    std::vector<Task> tasks;
    std::vector<std::int64_t> lines;
    std::map<std::string, std::size_t> places;
    std::map<std::pair<std::size_t, std::int64_t>, Nanoseconds> known;
    const auto read = readRows(
        path, {{"task", "processors", "seconds"}, {"task", "model"}}, "task, processors and seconds, or task and model",
        [&](const CsvReader& row) {
            const std::string name(row.text(row.columns()["task"]));
            if (!row.columns().has("processors") || !row.columns().has("seconds")) {
                if (name.empty() || !places.try_emplace(name, tasks.size()).second || tasks.size() == mostTasks) {
                    throw FormatError("has a task without a name or a second time, or more than 2,000 tasks.");
                }
                const auto model = row.text(row.columns()["model"]);
                if (model.empty()) {
                    throw FormatError("has a task without a model.");
                }
                const auto widths = widthsOf ? widthsOf(path.parent_path() / model) : Error{"No models are read."};
                tasks.push_back(
                    {name, widths ? *widths : throw FormatError("has a model that fails. " + widths.error().message)});
                lines.push_back(row.lineNumber());
                return;
            }
            const double width = row.real(row.columns()["processors"]);
            const double seconds = row.real(row.columns()["seconds"]);
            if (name.empty() || width < 1 || width > mostProcessors || width != std::floor(width)) {
                throw FormatError(
                    name.empty()
                        ? "has a task without a name."
                        : fmt::format("gives {} processors. That must be a whole number from 1 to 100,000.", width));
            }
            if (seconds < 0 || seconds > longestSeconds) {
                throw FormatError(fmt::format("gives {} seconds. A time must be from 0 to a million.", seconds));
            }
            const std::size_t place = places.try_emplace(name, tasks.size()).first->second;
            if (place == tasks.size()) {
                tasks.push_back(place < mostTasks ? Task{name} : throw FormatError("has more than 2,000 tasks."));
                lines.push_back(row.lineNumber());
            }
            const Width one{static_cast<std::int64_t>(width), std::max<Nanoseconds>(std::llround(seconds * 1e9), 1)};
            if (known.try_emplace({place, one.processors}, one.durationNs).first->second != one.durationNs) {
                throw FormatError(
                    fmt::format("gives a second time for \"{}\" on {} processors. Keep one.", name, width));
            }
            tasks[place].widths.push_back(one);
        });
    if (!read || tasks.empty()) {
        return read ? Error{path.string() + ":1: it has no task."} : read.error();
    }
    for (std::size_t task = 0; task < tasks.size(); ++task) {
        const std::int64_t least = std::ranges::min(tasks[task].widths, {}, &Width::processors).processors;
        if (least > processors) {
            return Error{fmt::format("{}:{}: \"{}\" needs at least {} processors, and --processors gives {}.",
                                     path.string(), lines[task], tasks[task].name, least, processors)};
        }
        keepUseful(tasks[task], processors);
    }
    return tasks;
}

Result<Placements> readEarlier(const Path& path, std::span<const Task> tasks)
{
    Placements placements(tasks.size(), {.startNs = INT64_MAX});
    const auto read =
        readRows(path, {{"task", "startns", "width"}}, "that `warpline schedule --format csv` writes",
                 [&](const CsvReader& row) {
                     const std::string_view name = row.text(row.columns()["task"]);
                     auto task = std::ranges::find(tasks, name, &Task::name);
                     task = task == tasks.end() && name.starts_with('\'')
                                ? std::ranges::find(tasks, name.substr(1), &Task::name)
                                : task;
                     if (task != tasks.end()) {
                         const double width = row.real(row.columns()["width"]);
                         const auto wider = std::ranges::find_if(task->widths, [width](const Width& one) {
                             return static_cast<double>(one.processors) > width;
                         });
                         placements[static_cast<std::size_t>(task - tasks.begin())] = {
                             std::llround(std::clamp(row.real(row.columns()["startns"]), 0.0, 1e18)),
                             static_cast<std::size_t>(std::max<std::ptrdiff_t>(wider - task->widths.begin() - 1, 0))};
                     }
                 });
    return read ? Result(placements) : read.error();
}

} // namespace warpline::scheduling
