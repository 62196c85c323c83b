// What the slots of an image's probes mean. It travels in the image, so results can be read after any interruption.
#pragma once

#include "model/memory/trace.h"
#include "model/rewriting/probe_plan.h"

namespace warpline {

struct ProbeTally {
    enum class Role : std::uint8_t {
        Block, ///< Of `--loops`, like the next two. Those have their loop's header as their address.
        LoopEntry,
        ExitAtTop,
        Untraced, ///< An access that `--memory` can only count. The name says why.
        Counter,
        Timer,
        Range,
        Variable,
    };

    Role role;
    Slot slot;
    Address address = 0;
    std::uint32_t name = 0; ///< These two are among the texts.
    std::uint32_t event = 0;
    std::uint64_t divisor = 1;
};

struct TracedAccess {
    Slot stream;
    Address address;
    AccessForm form;
};

struct Manifest {
    std::vector<ProbeTally> tallies;
    std::vector<TracedAccess> accesses;
    std::vector<Address> leftAlone;
    std::vector<std::string> texts{""};
    std::string fileStamp; ///< Tells whether the module's file is still the one that ran.

    [[nodiscard]] std::string encoded() const;
    static std::optional<Manifest> decode(std::string_view bytes);
};

/// Empty where there is no such file.
std::string stampOf(const Path& path);

} // namespace warpline
