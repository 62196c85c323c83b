// The directives that each thread is inside, and its work and wait in them. GCC's and LLVM's runtimes both feed this.
#pragma once

#include "collectors/wire/records.h"

namespace warpline::collect::openmp {

enum class Kind : std::uint8_t {
    Parallel,
    Loop,
    Sections,
    Single,
    Taskloop,
    Task,
    Critical,
    Ordered,
    Atomic,
    Target,
    Data,
    EnterData,
    ExitData,
    Update,
    // These are all wait, but for the tasks that run meanwhile.
    Barrier,
    Taskwait,
    Taskgroup,
    Lock,
    Doacross,
};

/// Joins the run on first use, so that a process without OpenMP makes no spool. Nothing below works without it.
bool isRecording();

/// The stack to the directive that the thread has just come to. `site` is the return address of its call.
wire::Id stackHere(const void* site);

/// The stack of the thread's parallel region, or 0 outside any.
wire::Id regionStack();

/// That of its innermost scope, if it is of this kind.
wire::Id stackOfInnermost(Kind kind);

/// `key` tells tasks apart.
void open(Kind kind, wire::Id stack, const void* key = nullptr);
void openAt(std::int64_t startNs, Kind kind, wire::Id stack, const void* key = nullptr);

/// The innermost scope has waited from its start until now.
void acquired(Kind kind);

/// Ends the innermost scope that has this kind and key, and what is open within it. False when there is none.
bool close(Kind kind, const void* key = nullptr);

bool isOpen(Kind kind, const void* key);

struct Team;

/// `site` is only kept for siteOfRegion().
Team* fork(wire::Id stack, const void* site = nullptr);
const void* siteOfRegion();

/// Each thread of the team calls this, the forking one too.
void enter(Team& team);

/// For the forking thread, once all have arrived at the last barrier. It ends their scopes, since they learn that the
/// region is over only when the next one starts.
void join(Team& team);

} // namespace warpline::collect::openmp
