// A module's plan while the parts of a run's options add their probes to it.
#pragma once

#include "model/binary/binary.h"
#include "model/probes/manifest.h"

#include <functional>

namespace warpline {

/// All modules of a run share one series of slots.
class Slots {
public:
    /// Throws std::length_error past the room that a thread's block has.
    Slot take(std::size_t words = 1);
    [[nodiscard]] Slot end() const;

private:
    std::size_t taken_ = 0;
};

struct Draft {
    Binary& binary;
    Slots& slots;
    bool isOnlyNamed; ///< It gets only the probes that name it in their `modules`.
    ModulePlan plan;
    Manifest manifest;
    std::map<std::string, std::uint32_t> textNumbers;

    /// Null for a function that cannot be moved, which is then listed.
    FunctionPlan* planOf(std::size_t function);

    std::uint32_t textNumber(const std::string& text);
    Slot addTally(ProbeTally::Role role, Address address, const std::string& name = {}, const std::string& event = {});
};

using NameFilter = std::function<bool(const std::string& name)>;

/// For each loop, whether it was chosen: by its function's name, or by that of an inlined function that holds it.
std::vector<bool> chosenLoops(Binary& binary, std::size_t function, const NameFilter& filter);

/// Sets the mark on each way into a loop that has one exit, and reads it there with `atExit`.
void planProgress(Draft& draft, FunctionPlan& plan, const Function& function, Ordinal loop, MarkProbe mark,
                  Probe atExit);

void planLoops(Draft& draft, std::size_t function, const NameFilter& filter);
void planMemory(Draft& draft, std::size_t function, const NameFilter& filter);

/// What traces need of all functions, chosen or not: their barriers, threads and allocations.
void planTeamsAndAllocations(Draft& draft, std::size_t function);

} // namespace warpline
