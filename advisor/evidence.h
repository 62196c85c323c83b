// What the rules know of a recording, read once for all of them.
#pragma once

#include "advisor/advice.h"
#include "advisor/data_flow.h"
#include "advisor/loop_accesses.h"
#include "model/analysis/counters/counted_kernels.h"
#include "model/analysis/launch_groups.h"

#include <set>

namespace warpline {

struct AdviceOptions {
    std::optional<Device> asDevice;                ///< Takes the place of each of the recording's devices.
    std::map<std::string, std::int64_t> registers; ///< By kernel, or "" for all, where the driver reported none.
    std::vector<Path> ruleFolders;
    std::optional<double> offloadShare;       ///< Of the work, that the devices had in this run.
    std::shared_ptr<const Topology> topology; ///< In place of the recorded machine's.
    RowId mostEvents = 1'000'000; ///< Of each kind, for copies and waits. Four times as many launches are grouped.
};

struct Trial {
    bool isOriginal;
    std::string deviceName;
    Extent block; ///< All 0 where the driver chose.
    std::int64_t sharedBytes;
    std::int64_t runs;
    Nanoseconds medianNs;
    Nanoseconds lowNs;
    Nanoseconds highNs;
    Nanoseconds transferNs;
    std::int64_t transferBytes;
};

/// What `warpline tune` measured of one kernel, where the output stayed the same.
struct Tuning {
    LaunchGroup launch;
    std::vector<Trial> blocks;
    std::vector<std::pair<Trial, Trial>> devices; ///< The original's device, and another.
};

struct FailedLaunches {
    LaunchGroup group;
    RowId firstCall;
};

/// A source file and a line, since many call stacks may end there. Where a stack has no line, 0 and the stack.
using Site = std::pair<RowId, std::int64_t>;

class Evidence {
public:
    Evidence(const Recording& recording, const AdviceOptions& options);

    [[nodiscard]] const Recording& recording() const { return recording_; }
    [[nodiscard]] const std::map<std::int64_t, Device>& devices() const { return devices_; }
    [[nodiscard]] const Device& device(std::int64_t number) const;
    [[nodiscard]] bool isOpenCl(std::int64_t device) const { return openClDevices_.contains(device); }
    [[nodiscard]] RowId mostEvents() const { return options_.mostEvents; }
    [[nodiscard]] RowId mostLaunches() const { return 4 * options_.mostEvents; }
    [[nodiscard]] std::optional<double> givenShare() const { return options_.offloadShare; }
    [[nodiscard]] const auto& givenTopology() const { return options_.topology; }
    [[nodiscard]] bool isOnOtherDevice() const { return options_.asDevice.has_value(); }

    /// The launches that the user can change, the heaviest first.
    [[nodiscard]] const std::vector<LaunchGroup>& launches() const { return launches_; }
    [[nodiscard]] const std::vector<FailedLaunches>& failedLaunches() const { return failed_; }
    [[nodiscard]] const std::vector<Tuning>& tunings() const { return tunings_; }
    [[nodiscard]] const std::vector<CountedKernel>& counted() const { return counted_; }
    [[nodiscard]] const std::vector<LoopAccesses>& hostLoops() const { return hostLoops_; }
    [[nodiscard]] bool wasTuned() const { return wasTuned_; }
    [[nodiscard]] bool tuningDeclined(RowId kernelName) const { return declined_.contains(kernelName); }
    [[nodiscard]] const Schedule& schedule() const { return schedule_; }
    [[nodiscard]] const std::vector<Copy>& copies() const { return copies_; }
    [[nodiscard]] Site siteOf(RowId stack) const;

    /// Events may be missing from the middle of the run, or from its end.
    [[nodiscard]] bool hasHoles() const { return hasHoles_; }

    /// One cause of holes: an imported file has no start times, or no calls.
    [[nodiscard]] bool lacksTimeline() const { return lacksTimeline_; }
    [[nodiscard]] bool isImported() const { return isImported_; }
    [[nodiscard]] bool endsEarly() const { return endsEarly_; }

    [[nodiscard]] const KernelTraits& traits(RowId kernel, RowId stack) const;

    /// By its source and its shared memory, or because another block changed its output in a trial.
    [[nodiscard]] bool mayDependOnBlock(const LaunchGroup& group) const;

    /// Nothing where the device has no occupancy, or the block is unknown.
    [[nodiscard]] std::optional<TimeModel> modelOf(const LaunchGroup& group) const;

    /// Whether a gain is above the noise of the run, and at least this share of the time in which devices are in use.
    [[nodiscard]] bool matters(Nanoseconds gainNs, double share) const;

    [[nodiscard]] std::string kernelName(RowId name) const;

    /// Advice that so far has only its subject and its line.
    [[nodiscard]] Advice about(const LaunchGroup& group) const;
    [[nodiscard]] Advice about(const Work& work) const;

private:
    void readFailedLaunches();
    void readTunings();

    const Recording& recording_;
    const AdviceOptions& options_;
    std::map<std::int64_t, Device> devices_;
    std::vector<LaunchGroup> launches_;
    std::vector<FailedLaunches> failed_;
    std::vector<Tuning> tunings_;
    std::vector<CountedKernel> counted_;
    std::vector<LoopAccesses> hostLoops_ = heavyLoops(recording_);
    Schedule schedule_;
    std::vector<Copy> copies_;
    std::set<std::int64_t> openClDevices_;
    std::set<RowId> brokenByTrials_;
    std::set<RowId> declined_;
    std::map<RowId, Site> sites_;
    bool wasTuned_ = false;
    bool hasHoles_;
    bool isImported_;
    bool lacksTimeline_;
    bool endsEarly_;
    mutable std::map<RowId, KernelTraits> traits_;
};

Nanoseconds scaled(Nanoseconds timeNs, double factor);

} // namespace warpline
