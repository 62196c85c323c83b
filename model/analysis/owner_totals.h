// Events added up for each thread or stream and call stack, from which the tables of host code are made.
#pragma once

#include "model/analysis/analysis.h"

namespace warpline {

struct OwnerTotal {
    RowId owner; ///< A thread's row, or minus a stream's.
    RowId process;
    RowId name;
    RowId stack;
    std::int64_t count;
    Nanoseconds totalNs;
    std::int64_t amount;       ///< The bytes of copies and of MPI calls, and the wait in constructs.
    std::int64_t leadingCount; ///< Of constructs, on the thread that leads their team.
    Nanoseconds leadingNs;
};

/// Imported recordings, and those of formats before 6, have only rows.
bool hasOwnerTotals(const Recording& recording);

/// For a range of time it reads rows, and no more than the filter allows. It sets `isCut` when that left any out.
std::vector<OwnerTotal> ownerTotalsOf(const Recording& recording, EventKind kind, const Filter& filter, bool& isCut);

/// Some calls have no rows, or were not recorded at all, so time between the others need not be the program's own.
std::string noteOnMissingCalls(const Recording& recording);

/// What a table says when it is cut.
std::string cutNote(const Filter& filter);

struct StackFrame {
    RowId row;
    RowId function;
    RowId module;
    std::int64_t address; ///< Unknown for a script's frame and for a directive's.
    RowId file;
    std::int64_t line;
    bool isInlined;
};

/// Reads each stack, name and path once.
class StackReader {
public:
    explicit StackReader(const Recording& recording) : recording_(recording) {}

    struct Stack {
        std::vector<StackFrame> frames; ///< Innermost first.
        std::optional<std::size_t> site;
    };

    const Stack& stack(RowId id);
    const std::string& name(RowId id);
    const std::string& path(RowId file);

    /// Its function, or its module's name in brackets.
    std::string titleOf(const StackFrame& frame);
    bool isWarplines(const StackFrame& frame);

private:
    const Recording& recording_;
    std::unordered_map<RowId, Stack> stacks_;
    std::unordered_map<RowId, std::string> names_;
    std::unordered_map<RowId, std::string> paths_;
};

} // namespace warpline
