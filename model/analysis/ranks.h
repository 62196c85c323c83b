// How each rank's time divides into work and communication.
#pragma once

#include "model/analysis/analysis.h"

namespace warpline {

struct RankTime {
    std::int64_t rank = 0;
    std::string host;
    Nanoseconds workNs = unknown; ///< From MPI_Init to the end of its last MPI call, less the calls. Not of a profile,
                                  ///< nor of a rank that failed.
    Nanoseconds mpiNs = 0;        ///< Without MPI_Init.
    Nanoseconds waitNs = 0;
    Nanoseconds kernelNs = 0;
    Nanoseconds communicationKernelNs = 0;
    std::int64_t sentBytes = 0;
    RowId longestCallName = 0;
    RowId longestCallStack = 0;
    Nanoseconds longestCallNs = 0;

    [[nodiscard]] Nanoseconds communicationNs() const { return mpiNs + communicationKernelNs; }
};

/// By rank. The processes of one rank are added up.
std::vector<RankTime> rankTimesOf(const Recording& recording, const Filter& filter, bool& isCut);

} // namespace warpline
