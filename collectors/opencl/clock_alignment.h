// Maps one device's timestamps onto the host's clock, using only what the calls themselves prove.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

namespace warpline::collect::opencl {

/// Drivers count from any origin, some refuse clGetDeviceAndHostTimer, and clocks drift. But a command is queued
/// during the call that enqueues it and ends before it is seen to have ended, which bounds the offset from both sides.
/// The offset moves only when a command contradicts it, so the gaps between commands stay as the device gave them.
class ClockAlignment {
public:
    struct Evidence {
        std::int64_t callStartNs;
        std::int64_t callEndNs;
        std::int64_t seenEndedNs;
        std::int64_t deviceQueued; ///< 0 when the driver gave none.
        std::int64_t deviceStart;
        std::int64_t deviceEnd;
    };

    /// What to add to the command's timestamps. `guesses` are tried for the first command, whose call is often slow.
    std::int64_t offsetFor(const Evidence& command, std::span<const std::int64_t> guesses = {})
    {
        const bool hasQueued = command.deviceQueued != 0 && command.deviceQueued <= command.deviceStart;
        const std::int64_t lowest = command.callStartNs - (hasQueued ? command.deviceQueued : command.deviceStart);
        std::int64_t highest = command.seenEndedNs - command.deviceEnd;
        if (hasQueued) {
            highest = std::min(highest, command.callEndNs - command.deviceQueued);
        }
        std::int64_t offset = offset_.value_or(lowest);
        if (!offset_) {
            for (const std::int64_t guess : guesses) {
                offset = guess >= lowest && guess <= highest ? guess : offset;
            }
        }
        // Where the bounds cross, the lower one wins: nothing may start before its call.
        offset = std::max(std::min(offset, highest), lowest);
        offset_ = offset;
        return offset;
    }

    [[nodiscard]] bool started() const { return offset_.has_value(); }

private:
    std::optional<std::int64_t> offset_;
};

} // namespace warpline::collect::opencl
