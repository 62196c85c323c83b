// A source file or a kernel's program as the recording holds it.
#pragma once

#include "model/recording/recording.h"
#include "model/recording/segments.h"

#include <map>

namespace warpline {

struct SourceText {
    RowId file = 0; ///< 0 for the source of an OpenCL program, unless its kernel was counted.
    std::string title;
    std::optional<std::string> text;
    int line = 0;
    std::string remark; ///< Why there is no text, or why it may not be what ran.
};

SourceText hostSource(const Recording& recording, RowId file, int line);

struct LineTotal {
    std::int64_t launches = 0;
    std::int64_t transfers = 0;
    Nanoseconds deviceNs = 0;
    Nanoseconds sampledNs = 0; ///< Of the host, on this line and in the libraries that it calls.

    [[nodiscard]] bool usesDevice() const { return launches + transfers > 0; }
    [[nodiscard]] Nanoseconds shownNs() const { return usesDevice() ? deviceNs : sampledNs; }
};
using LineTotals = std::map<int, LineTotal>;

/// The launches and transfers that each line of a file made, and its samples.
LineTotals lineTotals(const Recording& recording, RowId file, TimeRange range);

/// `kernel` is a row of the kernel table, and `stack` that of one of its launches.
SourceText kernelSource(const Recording& recording, RowId kernel, RowId stack);

} // namespace warpline
