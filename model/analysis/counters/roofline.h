// Each counted kernel beside the peaks of its device.
#pragma once

#include "model/analysis/analysis.h"

#include <map>

namespace warpline {

/// Rates are per second, and 0 where they are unknown.
struct Roofs {
    std::string deviceName;
    double bytes = 0;
    double singleFlops = 0;
    double doubleFlops = 0;
    bool areMeasured = false;
};

struct RooflinePoint {
    RowId kernel = 0;
    std::int64_t device = unknown;
    RowId source = 0; ///< Tells kernels of one name apart.
    std::int64_t launches = 0;
    double flops = 0;
    double bytes = 0; ///< That it asks of global memory, whether or not a cache has them.
    double timeNs = 0;

    /// The time is that of launches near the counted ones. Else it is the twin's, and the rates are lower bounds.
    bool hasBareTime = false;

    /// The time and the bytes are those of one run under the hardware's counters, and the bytes came from DRAM.
    bool isFromHardware = false;

    std::optional<double> shareOfRoof;
    std::string bound; ///< "memory", "compute" or "latency". Empty where the peaks are unknown.
};

struct Roofline {
    std::map<std::int64_t, Roofs> roofs;
    std::vector<RooflinePoint> points; ///< The longest first.
};

Roofline rooflineOf(const Recording& recording, const Filter& filter);

} // namespace warpline
