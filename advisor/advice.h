// One piece of advice: what to change, where, why, and what it gains.
#pragma once

#include "devicedb/time_model.h"
#include "model/core/table.h"

#include <functional>

namespace warpline {

/// A sentence, as an id that never changes and the English for it. "{0}" stands for the first argument.
struct Message {
    std::string id;
    std::string english;
    std::vector<std::string> arguments;
};

/// Gives another language's pattern for a message, or nothing.
using Translation = std::function<std::optional<std::string>(const Message& message)>;

/// The sentences, with spaces between them.
std::string render(std::span<const Message> messages, const Translation& translation = {});

enum class Basis : std::uint8_t { Predicted, Measured };

/// A change to a generated program's model: another block for a task, or else another processor for an allocation.
struct ChangeRequest {
    std::string element;
    std::optional<std::int64_t> block;
    std::string processor; ///< Empty for the host in place of a device, or the reverse.
};

struct Advice {
    std::string rule;
    std::string subjectName;
    Subject subject; ///< What to select to see it.
    RowId kernel = 0;
    std::optional<std::int64_t> device; ///< Of the launches that it is about.
    RowId stack = 0;                    ///< The engine takes `file` and `line` from it, unless they are set.
    std::string file;
    std::int64_t line = 0;
    std::vector<std::string> elements; ///< The ids of those of the design that take it.
    std::string elementName;           ///< Of the first, unless it says no more than the kernel and the line do.

    std::vector<Message> change; ///< The first is short enough for a heading.
    std::vector<Message> evidence;
    Cell current;
    Cell suggested;
    std::optional<LaunchConfig> suggestedConfig; ///< For the calculator.
    std::optional<Extent> suggestedBlock;
    std::optional<Extent> suggestedGrid;
    std::optional<ChangeRequest> request; ///< What `warpline apply` would do.

    Basis basis = Basis::Predicted;
    std::optional<Nanoseconds> gainNs;
    bool isUpperBound = false; ///< The gain is what there is to win, and not what the change is expected to.
    bool fixesFailure = false;
    bool canBeVerified = false; ///< By `warpline tune`.
};

Table adviceTable(std::span<const Advice> advice);

} // namespace warpline
