#include "advisor/evidence.h"

#include "model/analysis/device_lookup.h"
#include "model/core/function_name.h"

#include <algorithm>
#include <cmath>

namespace warpline {
namespace {

constexpr Nanoseconds noiseOfRunNs = 100'000;

Trial trialFrom(const Query& row)
{
    return {row.integer(0) != 0, row.text(1),    {row.integer(2), row.integer(3), row.integer(4)},
            row.integer(5),      row.integer(6), row.integer(7),
            row.integer(8),      row.integer(9), row.integer(10),
            row.integer(11)};
}

} // namespace

Evidence::Evidence(const Recording& recording, const AdviceOptions& options)
    : recording_(recording), options_(options), devices_(recordedDevices(recording)),
      counted_(countedKernels(recording)), schedule_(recording, options.mostEvents)
{
    Database& database = recording.database();
    const RunFacts facts = recording.facts();
    constexpr std::string_view property = "SELECT value FROM property WHERE key = ?";
    isImported_ = !facts.importedFrom.empty();
    lacksTimeline_ = facts.isUntimed || (isImported_ && !database.integer("SELECT 1 FROM call"));
    hasHoles_ = lacksTimeline_ || !database.text(property, "capture_range").value_or("").empty() ||
                database.integer("SELECT 1 FROM pause") ||
                database.integer("SELECT 1 FROM loss WHERE count > 0 AND name != 'unfinished-commands'");
    endsEarly_ = !facts.complete || schedule_.cutAtNs || database.integer(property, "capture_duration_ns");
    wasTuned_ = database.integer("SELECT 1 FROM tuning").has_value();
    for (Query rows = database.query(
             "SELECT e.name FROM trial t JOIN tuning g ON g.id = t.tuning JOIN launch e ON e.id = g.launch "
             "WHERE t.stage != 'device' AND t.verdict IN ('changed-output', 'overran', 'faulted', 'timed-out')");
         rows.next();) {
        brokenByTrials_.insert(rows.integer(0));
    }
    if (options.asDevice) {
        std::ranges::for_each(devices_, [&options](auto& entry) { entry.second = *options.asDevice; });
    } else {
        readTunings();
    }

    std::map<RowId, bool> isLibrary;
    for (LaunchGroup& group : launchGroups(recording, mostLaunches())) {
        const auto [known, isNew] = isLibrary.try_emplace(group.stack);
        known->second = isNew ? isLibraryLaunch(recording, group.stack) : known->second;
        const bool wasChosen = std::ranges::count(tunings_, group.name, [](auto& one) { return one.launch.name; }) > 0;
        if ((known->second || (isImported_ && isLibraryKernel(recording.name(group.name)))) && !wasChosen) {
            continue;
        }
        if (group.config.registers == 0 && !options.registers.empty()) {
            auto given = options.registers.find(std::string(bareName(recording.name(group.name))));
            given = given != options.registers.end() ? given : options.registers.find("");
            group.config.registers = given != options.registers.end() ? given->second : 0;
        }
        launches_.push_back(group);
    }
    readFailedLaunches();
    for (Query rows = database.query("SELECT id FROM device WHERE api = 'opencl'"); rows.next();) {
        openClDevices_.insert(rows.integer(0));
    }
    for (Query rows = database.query("SELECT id, file, line FROM stack WHERE file IS NOT NULL"); rows.next();) {
        sites_[rows.integer(0)] = {rows.integer(1), rows.integer(2)};
    }
    copies_ = followCopies(*this);
}

Site Evidence::siteOf(RowId stack) const
{
    const auto found = sites_.find(stack);
    return found != sites_.end() ? found->second : Site{0, stack};
}

void Evidence::readFailedLaunches()
{
    Query rows = recording_.database().query(R"sql(
        SELECT k.name, e.kernel, e.device, c.stack, count(*), min(e.call), e.items_x, e.items_y, e.items_z, e.block_x,
               e.block_y, e.block_z, e.registers, e.shared_bytes
        FROM failed_launch e LEFT JOIN kernel k ON k.id = e.kernel LEFT JOIN call c ON c.id = e.call
        GROUP BY k.name, e.device, e.block_x, e.block_y, e.block_z, e.shared_bytes ORDER BY min(e.call))sql");
    while (rows.next()) {
        LaunchGroup group{.name = rows.integer(0),
                          .kernel = rows.integer(1),
                          .device = rows.integerOrUnknown(2),
                          .stack = rows.integer(3),
                          .launches = rows.integer(4)};
        readShape(group, rows, 6);
        failed_.push_back({group, rows.integer(5)});
    }
}

void Evidence::readTunings()
{
    Database& database = recording_.database();
    for (Query kernels = database.query("SELECT id, launch, obstacle IS NULL FROM tuning"); kernels.next();) {
        const auto launch = groupOfLaunch(recording_, kernels.integer(1));
        if (!launch) {
            continue;
        }
        if (kernels.integer(2) == 0) {
            declined_.insert(launch->name);
            continue;
        }
        Tuning& tuning = tunings_.emplace_back(Tuning{*launch});
        Query rows = database.query(R"sql(
            SELECT original, device_name, block_x, block_y, block_z, shared_bytes, runs, median_ns, low_ns, high_ns,
                   transfer_ns, transfer_bytes, stage = 'device'
            FROM trial WHERE tuning = ? AND stage != 'screened' AND verdict = 'same-output' AND median_ns > 0
                       AND (original OR min(block_x, block_y, block_z) > 0 OR stage = 'device') ORDER BY id)sql",
                                    kernels.integer(0));
        for (std::optional<Trial> own; rows.next();) {
            const Trial trial = trialFrom(rows);
            if (rows.integer(12) == 0) {
                tuning.blocks.push_back(trial);
            } else if (trial.isOriginal) {
                own = trial;
            } else if (own) {
                tuning.devices.emplace_back(*own, trial);
            }
        }
    }
}

const Device& Evidence::device(std::int64_t number) const
{
    static const Device unknownDevice;
    const auto found = devices_.find(number);
    return found != devices_.end() ? found->second : unknownDevice;
}

const KernelTraits& Evidence::traits(RowId kernel, RowId stack) const
{
    const auto known = traits_.find(kernel);
    return known != traits_.end() ? known->second : traits_[kernel] = traitsOf(recording_, kernel, stack);
}

bool Evidence::mayDependOnBlock(const LaunchGroup& group) const
{
    return group.config.sharedBytes > 0 || traits(group.kernel, group.stack).dependsOnBlock ||
           brokenByTrials_.contains(group.name);
}

std::optional<TimeModel> Evidence::modelOf(const LaunchGroup& group) const
{
    if (!group.hasBlock || !device(group.device).hasOccupancy()) {
        return std::nullopt;
    }
    return TimeModel(device(group.device), profileOf(group, traits(group.kernel, group.stack), !isOnOtherDevice()));
}

bool Evidence::matters(Nanoseconds gainNs, double share) const
{
    return gainNs >= std::max(noiseOfRunNs, scaled(schedule_.activeNs, share));
}

std::string Evidence::kernelName(RowId name) const
{
    constexpr std::size_t longestInASentence = 60;
    const std::string whole = recording_.name(name);
    const std::string_view own = shortName(whole);
    const bool hasLongArguments = own.size() > longestInASentence && own.ends_with('>');
    return hasLongArguments ? std::string(bareName(whole)) + "<…>" : std::string(own);
}

Advice Evidence::about(const LaunchGroup& group) const
{
    return {.subjectName = recording_.name(group.name),
            .subject = Subject::event(EventKind::Launch, group.firstLaunch),
            .kernel = group.name,
            .device = group.device,
            .stack = group.stack};
}

Advice Evidence::about(const Work& work) const
{
    const RowId callName =
        recording_.database().integer("SELECT name FROM call WHERE id = ?", work.call.id).value_or(0);
    return {.subjectName = recording_.name(work.isLaunch() || callName == 0 ? work.name : callName),
            .subject = work.subject(),
            .kernel = work.isLaunch() ? work.name : 0,
            .stack = work.call.stack};
}

Nanoseconds scaled(Nanoseconds timeNs, double factor)
{
    return std::llround(static_cast<double>(timeNs) * factor);
}

} // namespace warpline
