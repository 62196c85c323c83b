// Sorts any number of events by time in bounded memory: sorted runs go to a file, and are merged from there.
#pragma once

#include "model/formats/common/scratch_file.h"
#include "model/formats/common/staged_event.h"

#include <future>

namespace warpline::formats {

class EventSorter {
public:
    explicit EventSorter(Path scratchStem) : stem_(std::move(scratchStem)) {}

    void add(const StagedEvent& event);

    /// What has been added since the last call is one group, whose times drain() moves together.
    void endGroup();

    struct Shift {
        Nanoseconds byNs = 0;
        bool dropsZero = false; ///< Events at time 0 are left out.
    };

    /// By start, then the longer first, then in the file's order. `shifts` has an entry for each group.
    void drain(std::span<const Shift> shifts, const std::function<void(const StagedEvent&)>& use);

    [[nodiscard]] std::int64_t size() const { return added_; }

private:
    struct Run {
        std::int64_t next;
        std::int64_t end;
        std::size_t group;
        std::vector<StagedEvent> loaded; ///< The earliest last.
    };

    void spill();
    bool refill(Run& run, Shift shift);

    Path stem_;
    std::optional<ScratchFile> file_;
    std::vector<Run> runs_;
    std::size_t group_ = 0;
    std::int64_t added_ = 0;
    std::vector<StagedEvent> filling_;
    std::vector<StagedEvent> spilling_;
    std::future<void> spilled_;
};

} // namespace warpline::formats
