#include "model/formats/common/import_writer.h"

#include "model/core/command_line.h"
#include "model/core/text_file.h"
#include "model/core/units.h"
#include "model/formats/common/decimal.h"
#include "model/formats/common/event_sweep.h"
#include "model/recording/schema.h"

#include <fmt/format.h>
#include <set>

namespace warpline::formats {
namespace {

constexpr Nanoseconds year2000Ns = 946'684'800'000'000'000;

struct Clocks {
    std::vector<EventSorter::Shift> shifts;
    Nanoseconds runNs = 0;
    std::string warning;
};

Nanoseconds startOf(const StagedInput& input)
{
    const bool startsAtZero = input.events == 0 || (input.eventsAtZero > 0 && !input.zeroIsMissing());
    const Nanoseconds firstNs = std::min(input.firstNs, startsAtZero ? 0 : INT64_MAX);
    return input.originNs >= 0 ? std::min(firstNs, *input.originNs) : firstNs;
}

/// Inputs whose times count from 1970 share a clock. Others share one only with those of their own format.
Clocks alignClocks(const Staging& staging)
{
    const auto clockOf = [](const StagedInput& input) {
        return !input.hasClock ? "none" : input.clockNs + startOf(input) > year2000Ns ? "wall" : input.format;
    };
    std::map<std::string, Nanoseconds> origins;
    for (const StagedInput& input : staging.inputs) {
        if (input.events > 0) {
            Nanoseconds& originNs = origins.try_emplace(clockOf(input), INT64_MAX).first->second;
            originNs = std::min(originNs, input.clockNs + startOf(input));
        }
    }
    Clocks clocks;
    for (const StagedInput& input : staging.inputs) {
        const Nanoseconds byNs = input.events > 0 ? input.clockNs - origins[clockOf(input)] : 0;
        const Nanoseconds endNs = std::min(std::max(input.lastNs, input.endNs.value_or(INT64_MIN)), INT64_MAX / 2);
        clocks.shifts.push_back({byNs, input.zeroIsMissing()});
        clocks.runNs = endNs != INT64_MIN ? std::max(clocks.runNs, endNs + byNs) : clocks.runNs;
    }
    origins.erase("none");
    if (origins.size() > 1) {
        clocks.warning = "The inputs have no clock in common, so those of each format begin at 0.";
    } else if (staging.inputs.size() > 1 && !origins.empty() && !origins.contains("wall")) {
        clocks.warning = "The inputs do not say when they began, so their times are taken to be on one clock.";
    }
    return clocks;
}

/// A device keeps its number, unless another input's has taken it.
std::vector<std::int64_t> writeDevices(const Staging& staging, Database& database)
{
    std::set<Index> used;
    for (const StagedTrack& track : staging.tracks) {
        used.insert(track.device);
    }
    std::vector<std::int64_t> rows(staging.devices.size(), unknown);
    std::set<std::int64_t> taken;
    for (const Index index : used) {
        const std::int64_t number = staging.devices[index].number;
        rows[index] = index != 0 && number <= INT32_MAX && taken.insert(number).second ? number : unknown;
    }
    used.erase(0);
    for (const Index index : used) {
        if (rows[index] == unknown) {
            rows[index] = *taken.insert(taken.empty() ? 0 : *taken.rbegin() + 1).first;
        }
        const auto& features = staging.devices[index].features;
        const auto feature = [&](const char* key) {
            return features.contains(key) ? std::optional(asUtf8(features.at(key))) : std::nullopt;
        };
        database.run("INSERT INTO device VALUES(?, ?, ?, ?)", rows[index], std::to_string(index), feature("api"),
                     feature("name"));
        for (const auto& [key, text] : features) {
            constexpr std::string_view sql = "INSERT INTO device_feature VALUES(?, ?, ?)";
            const auto number = text.find('.') == std::string::npos ? scaledDecimal(text) : std::nullopt;
            number ? database.run(sql, rows[index], key, *number) : database.run(sql, rows[index], key, asUtf8(text));
        }
    }
    // Other devices that a copy goes to.
    for (std::size_t index = 1; index < rows.size(); ++index) {
        rows[index] = rows[index] == unknown && !taken.contains(staging.devices[index].number)
                          ? staging.devices[index].number
                          : rows[index];
    }
    return rows;
}

CatalogueRows writeCatalogue(const Staging& staging, Database& database)
{
    CatalogueRows rows{.tracks = {{}}, .devices = writeDevices(staging, database)};
    for (std::size_t index = 1; index < staging.tracks.size(); ++index) {
        const StagedTrack& track = staging.tracks[index];
        const StagedProcess& process = staging.processes[track.process];
        const StagedInput& input = staging.inputs[process.input];
        LaneKey& key = rows.tracks.emplace_back(LaneKey{.process = track.process});
        database.run("INSERT OR IGNORE INTO process VALUES(?, nullif(?, ''), ?, NULL, ?, ?)", key.process,
                     asUtf8(process.host), process.pid, process.rank,
                     asUtf8(!process.command.empty() ? process.command
                            : !input.command.empty() ? input.command
                                                     : quoteArgument(input.name)));
        if (track.isStream) {
            key.stream = database.insert("INSERT INTO stream VALUES(NULL, ?, ?, NULL, ?, 0)", key.process,
                                         rows.devices[track.device], track.number);
        } else {
            const bool isTaken =
                database.integer("SELECT 1 FROM thread WHERE process = ? AND tid = ?", key.process, track.number)
                    .has_value();
            key.thread = database.insert("INSERT INTO thread VALUES(NULL, ?, ?, ?)", key.process,
                                         isTaken ? unknown : track.number, asUtf8(track.name));
        }
    }
    return rows;
}

void writeCallTotals(const Staging& staging, const CatalogueRows& rows, Database& database, ContextWriter& contexts)
{
    for (const StagedCallPath& path : std::span(staging.callPaths).subspan(1)) {
        database.run("INSERT INTO call_path VALUES(NULL, ?, ?, ?, ?)", std::int64_t{path.parent},
                     contexts.nameOf(path.name), orNull(contexts.fileOf(staging.names[path.file])),
                     path.line > 0 ? path.line : unknown);
    }
    for (const StagedCallTotal& total : staging.callTotals) {
        const LaneKey& owner = rows.tracks[total.track];
        database.run("INSERT INTO call_total VALUES(?, ?, ?, ?, ?, ?)", std::int64_t{total.path}, orNull(owner.thread),
                     orNull(owner.stream), total.visits, total.selfNs, total.totalNs);
    }
}

std::vector<std::string> remarksOn(const StagedInput& input)
{
    const std::map<std::string_view, const char*> reasons{{loss::noTime, "with no time"},
                                                          {loss::malformed, "that cannot be read"},
                                                          {loss::noBeginning, "that end what never began"}};
    std::vector<std::string> remarks = input.warnings;
    for (const auto& [name, count] : input.losses) {
        if (count > 0 && reasons.contains(name)) {
            remarks.push_back(
                fmt::format("has events {}: {} skipped.", reasons.at(name), formatCount(count, "was", "were")));
        }
    }
    if (!input.hasClock && input.events > 0) {
        remarks.emplace_back("has no start times. The timeline lays its events end to end.");
    }
    if (input.hasSums) {
        remarks.emplace_back("has only sums. Counts and totals are exact, and each single duration is their mean.");
    }
    if (input.copiesWithoutSize > 0) {
        remarks.push_back(fmt::format("gives no size for {}.", formatCount(input.copiesWithoutSize, "copy", "copies")));
    }
    if (input.launchesWithoutDuration > 0) {
        remarks.push_back(fmt::format("gives no duration that can be read for {}.",
                                      formatCount(input.launchesWithoutDuration, "launch", "launches")));
    }
    return remarks;
}

void writeFacts(const Staging& staging, const Clocks& clocks, Catalogue& catalogue)
{
    const auto flag = [&](const char* key, const auto& holds) {
        catalogue.setProperty(key, std::int64_t{std::ranges::any_of(staging.inputs, holds) ? 1 : 0});
    };
    flag("holds_kernels", &StagedInput::holdsKernels);
    flag("holds_transfers", &StagedInput::holdsTransfers);
    flag("has_sums", &StagedInput::hasSums);
    flag("has_clock", &StagedInput::hasClock);
    flag("lacks_sizes", [](const StagedInput& input) { return input.copiesWithoutSize > 0; });
    std::vector<std::string> sources;
    bool isComplete = true;
    for (const StagedInput& input : staging.inputs) {
        sources.push_back(fmt::format("{} ({})", input.name, input.format));
        isComplete = isComplete && input.isComplete;
        for (const auto& [name, count] : input.losses) {
            catalogue.addLoss(name, count);
            isComplete = isComplete && count == 0;
        }
        for (const std::string& remark : remarksOn(input)) {
            catalogue.addWarning(asUtf8(input.name + ' ' + remark));
        }
    }
    if (!clocks.warning.empty()) {
        catalogue.addWarning(clocks.warning);
    }
    catalogue.setProperty("command", asUtf8(staging.inputs.front().command));
    catalogue.setProperty("imported_from", asUtf8(fmt::format("{}", fmt::join(sources, ", "))));
    catalogue.setProperty("warpline_version", std::string_view(WARPLINE_VERSION));
    catalogue.setProperty("duration_ns", clocks.runNs);
    catalogue.setProperty("complete", std::int64_t{isComplete ? 1 : 0});
}

} // namespace

void writeImport(Staging& staging, Database& database, const std::function<void(double)>& onProgress)
{
    std::vector<RowId> untimed;
    for (std::size_t index = 1; index < staging.processes.size(); ++index) {
        if (!staging.inputs[staging.processes[index].input].hasClock) {
            untimed.push_back(static_cast<RowId>(index));
        }
    }
    prepareForWriting(database, false);
    createSchema(database, untimed);
    Catalogue catalogue(database);
    const Clocks clocks = alignClocks(staging);
    writeFacts(staging, clocks, catalogue);
    const CatalogueRows rows = writeCatalogue(staging, database);
    ContextWriter contexts(staging, database, catalogue);
    writeCallTotals(staging, rows, database, contexts);
    EventSweep sweep(staging, rows, database, catalogue, contexts, clocks.runNs);
    std::int64_t done = 0;
    staging.events.drain(clocks.shifts, [&](const StagedEvent& event) {
        sweep.add(event);
        if (++done % 65536 == 0) {
            onProgress(static_cast<double>(done) / static_cast<double>(staging.events.size()));
        }
    });
    sweep.finish();
}

} // namespace warpline::formats
