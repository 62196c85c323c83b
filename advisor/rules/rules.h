// The built-in rules. A new one is a file here, a line below, and a line in engine.cpp.
#pragma once

#include "advisor/evidence.h"
#include "model/core/units.h"

namespace warpline::rules {

/// A rule may give several pieces for one subject and line. The engine merges those that ask for the same change.
using Rule = std::vector<Advice>(const Evidence&);

Rule blockSize;
Rule sharedMemory;
Rule registers;
Rule smallGrid;
Rule placement;
Rule redundantTransfer;
Rule pageableTransfer;
Rule needlessSync;
Rule launchBound;
Rule idleDevice;
Rule unevenRanks;
Rule unevenThreads;
Rule offloadShare;
Rule lateSender;
Rule divergence;
Rule uncoalesced;
Rule loopInterchange;
Rule arraySplit;
Rule alignment;
Rule falseSharing;
Rule affinity;
Rule threadCount;
Rule oversubscription;

/// A predicted time must be below this share of the recorded one. The model's errors are smaller on most kernels.
inline constexpr double worthwhileRatio = 0.85;

/// Of the time in which devices are in use, the least that advice on copies and waits must gain.
inline constexpr double worthwhileShare = 0.05;

/// The line of a stack's call site, where it has one.
inline Subject subjectOfStack(const Evidence& evidence, RowId stack)
{
    Query site =
        evidence.recording().database().query("SELECT file, line FROM stack WHERE id = ? AND file IS NOT NULL", stack);
    return site.next() ? Subject::sourceLine(site.integer(0), static_cast<int>(site.integer(1))) : Subject();
}

/// Sums over the events of one source line or one kernel.
struct LineTotal {
    const Work* first = nullptr;
    std::int64_t count = 0;
    std::int64_t bytes = 0;
    Nanoseconds timeNs = 0;

    void add(const Work& work, Nanoseconds costNs)
    {
        first = first != nullptr ? first : &work;
        ++count;
        bytes += work.bytes;
        timeNs += costNs;
    }
};

} // namespace warpline::rules
