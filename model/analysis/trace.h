// The traceability service: from any subject to its kernel, its call, the work that the call caused, and its lines.
#pragma once

#include "model/analysis/event_facts.h"
#include "model/analysis/source_text.h"

namespace warpline {

struct PlacedEvent {
    EventKind kind;
    RowId id;
    RowId lane;
    Nanoseconds startNs;
    Nanoseconds endNs;
    RowId name;
    RowId stack;
};

struct StackEntry {
    std::string function;
    std::string module;
    std::string file;
    RowId fileId;
    int line;
    bool inlined;
    bool isCallSite;
};

struct Trace {
    Subject subject;
    std::string title;
    Facts facts;
    RowId kernel = 0;                 ///< The name of the kernel that the subject is, runs or launches.
    std::string kernelName;           ///< Its bare identifier.
    std::optional<PlacedEvent> event; ///< The subject itself, or for a kernel or a line its first event.
    std::optional<PlacedEvent> call;
    std::vector<PlacedEvent> work; ///< All that `call` caused: one event, or the nodes of a graph.
    std::vector<StackEntry> stack;
    SourceText hostSource;
    SourceText kernelSource;
};

Trace traceOf(const Recording& recording, const Subject& subject);

} // namespace warpline
