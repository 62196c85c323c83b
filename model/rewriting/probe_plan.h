// What to insert where in a module. It is decided outside the target, which only maps the result.
#pragma once

#include "model/binary/function.h"

#include <variant>

namespace warpline {

/// The offset of a word in each thread's wire::ProbeBlock.
using Slot = std::uint32_t;

struct CountProbe {
    Slot slot;
};

/// Stores a register, or 0.
struct MarkProbe {
    Slot slot;
    Register source;
};

struct CopyProbe {
    Slot from;
    Slot to;
};

/// How far a register, or else the slot itself, has come since a MarkProbe.
struct Progress {
    Slot mark;
    Register counter;
    bool isNarrow;
    bool falls;
};

/// Adds that to a count.
struct ProgressProbe {
    Slot slot;
    Progress progress;
};

struct RecordedValue {
    Register base = noRegister; ///< wire::moduleBias gives the module's first address.
    Register index = noRegister;
    std::uint8_t scale = 1;
    std::optional<std::int32_t> wordAt; ///< In place of the sum: the word at this distance from the stack pointer.
};

/// Appends a tuple to a stream. The progress comes last.
struct RecordProbe {
    Slot stream;
    std::vector<RecordedValue> values;
    std::optional<Progress> progress;
};

struct CodeProbe {
    std::vector<std::uint8_t> code;
    RegisterSet restored; ///< Of those that it changes.
    Slot variable;        ///< In rax before and after it, unless 0.
};

struct CalloutProbe {
    wire::Callout callout; ///< Without its sections.
    std::vector<wire::Argument> arguments;
    std::vector<std::string> argumentTexts; ///< For the arguments that are texts, in order.
    std::shared_ptr<const std::string> text;
    std::string library;
};

using Probe = std::variant<CountProbe, MarkProbe, CopyProbe, ProgressProbe, RecordProbe, CodeProbe, CalloutProbe>;
using Probes = std::vector<Probe>;

struct FunctionPlan {
    std::map<Ordinal, Probes> before; ///< Of instructions.
    std::map<Ordinal, Probes> after;  ///< Not of those that end a block.
    std::map<Edge, Probes> edges;     ///< One to a landing pad has no place for any.
    std::multimap<Ordinal, Slot> blockCounts;
    bool watchesHandlers = false;
    bool keepsAllRegisters = false; ///< Its probes may look at those that the program no longer needs.
};

struct ModulePlan {
    std::map<std::size_t, FunctionPlan> functions;
    std::vector<CalloutProbe> atStart;
    std::vector<CalloutProbe> atExit;
    Slot slotsEnd = 0;
    std::uint32_t traceLimitWords = 0;
};

} // namespace warpline
