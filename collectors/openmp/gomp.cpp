// Stands in for the entry points of GCC's runtime, which has no interface for tools, and for those of LLVM's
// offloading, which had none before version 17.
#include "collectors/openmp/entry_points.h"
#include "collectors/openmp/locations.h"
#include "collectors/openmp/scopes.h"
#include "collectors/openmp/task_bodies.h"
#include "collectors/runtime/call_stack.h"
#include "collectors/runtime/interposed.h"

namespace warpline::collect::openmp {
namespace {

enum class Action : std::uint8_t {
    Fork,
    ForkWithReductions,
    Open,
    Close,
    CloseAndWait,
    Around,
    Acquire,
    Spawn,
    Offload,
    EndData,
    EnterOrExit,
    Located
};

struct EntryPoint {
    const char* name;
    Action action;
    Kind kind;
};

#define WARPLINE_DESCRIBE(name, action, kind) EntryPoint{#name, Action::action, Kind::kind},
constexpr std::array entryPoints{WARPLINE_OPENMP_ENTRY_POINTS(WARPLINE_DESCRIBE)};

consteval std::size_t slotOf(std::string_view name)
{
    std::size_t slot = 0;
    while (entryPoints.at(slot).name != name) {
        ++slot;
    }
    return slot;
}

constinit Interposed runtimes("omp_get_thread_num", entryPoints.size());

[[gnu::constructor]] void lookForRuntime()
{
    runtimes.lookAtStart();
}

/// LLVM's runtime has GCC's entry points too, and tells of them through OMPT.
bool isLlvms(const RealLibrary& runtime)
{
    static thread_local std::pair<const RealLibrary*, bool> latest;
    if (latest.first != &runtime) {
        latest = {&runtime,
                  moduleNameOf(runtime.symbol("__kmpc_fork_call")) == moduleNameOf(runtime.symbol("GOMP_barrier"))};
    }
    return latest.second;
}

struct Region {
    Word reductions; ///< GOMP_parallel_reductions reads the first word of the data.
    Body body;
    void* data;
    Team* team;
    Kind kind;
};

void runRegion(void* packed)
{
    const Region region = *static_cast<Region*>(packed);
    runtimes.of(reinterpret_cast<const void*>(region.body)); // For a body that ends by jumping into the runtime.
    enter(*region.team);
    if (region.kind != Kind::Parallel) {
        open(region.kind, regionStack());
    }
    region.body(region.data);
    open(Kind::Barrier, regionStack());
}

class Call {
public:
    Call(std::size_t slot, RealLibrary& runtime, const void* site, Words& words)
        : slot_(slot), runtime_(runtime), site_(site), words_(words)
    {}

    Word pass() { return runtime_.call(slot_, entryPoints[slot_].name, words_); }

    Word record()
    {
        constexpr Word exitDataFlag = 2;
        const auto [name, action, kind] = entryPoints[slot_];
        switch (action) {
        case Action::Fork:
        case Action::ForkWithReductions:
            return forkAndJoin(action, kind);
        case Action::Open:
            open(kind, stackFor(kind));
            return pass();
        case Action::Close:
            close(kind);
            return pass();
        case Action::CloseAndWait: {
            const wire::Id stack = stackOfInnermost(kind);
            close(kind);
            return around(Kind::Barrier, stack != 0 ? stack : stackHere(site_));
        }
        case Action::Acquire: {
            open(kind, stackHere(site_));
            const Word result = pass();
            acquired(kind);
            return result;
        }
        case Action::Spawn: {
            const void* body = pointerIn<void>(words_[0]);
            words_[0] = reinterpret_cast<Word>(timedBody(pointerIn<void(void*)>(words_[0])));
            return kind == Kind::Task ? pass() : around(kind, stackOfBody(body, stackHere(site_)));
        }
        case Action::Offload:
            return around(kind, stackOfBody(pointerIn<void>(words_[1]), stackHere(site_)));
        case Action::EndData: {
            const Word result = around(kind, stackHere(site_));
            close(Kind::Data);
            return result;
        }
        case Action::EnterOrExit:
            return around((words_[5] & exitDataFlag) != 0 ? Kind::ExitData : kind, stackHere(site_));
        case Action::Located:
            return around(kind, stackOfLocation(words_[0], stackHere(site_)));
        case Action::Around:
            break;
        }
        return around(kind, stackFor(kind));
    }

private:
    /// GCC leaves some of its calls on the line of an earlier statement.
    [[nodiscard]] wire::Id stackFor(Kind kind) const
    {
        const char* sought = kind == Kind::Loop       ? "loop"
                             : kind == Kind::Sections ? "sections"
                             : kind == Kind::Barrier  ? "barrier"
                                                      : nullptr;
        return sought != nullptr ? stackOfDirective(sought, 0, stackHere(site_)) : stackHere(site_);
    }

    Word around(Kind kind, wire::Id stack)
    {
        open(kind, stack);
        const Word result = pass();
        close(kind);
        return result;
    }

    Word forkAndJoin(Action action, Kind kind)
    {
        Region region{.reductions = action == Action::ForkWithReductions ? *pointerIn<Word>(words_[1]) : 0,
                      .body = pointerIn<void(void*)>(words_[0]),
                      .data = pointerIn<void>(words_[1]),
                      .team = fork(stackOfBody(pointerIn<void>(words_[0]), stackHere(site_))),
                      .kind = kind};
        if (region.team == nullptr) {
            return pass();
        }
        words_[0] = reinterpret_cast<Word>(&runRegion);
        words_[1] = reinterpret_cast<Word>(&region);
        const Word result = pass();
        join(*region.team);
        return result;
    }

    std::size_t slot_;
    RealLibrary& runtime_;
    const void* site_;
    Words& words_;
};

[[gnu::noinline]] Word standIn(std::size_t slot, const void* site, Words words)
{
    const Action action = entryPoints[slot].action;
    const bool hasBody = action == Action::Fork || action == Action::ForkWithReductions || action == Action::Spawn;
    RealLibrary& runtime = runtimes.of(hasBody ? pointerIn<void>(words[0]) : site);
    Call call(slot, runtime, site, words);
    return isRecording() && (action == Action::Located || !isLlvms(runtime)) ? call.record() : call.pass();
}

} // namespace

#define WARPLINE_STAND_IN(name, action, kind)                                                                          \
    extern "C" [[gnu::visibility("default")]] Word name(WARPLINE_WORD_PARAMETERS)                                      \
    {                                                                                                                  \
        return standIn(slotOf(#name), __builtin_return_address(0), {WARPLINE_WORDS});                                  \
    }
WARPLINE_OPENMP_ENTRY_POINTS(WARPLINE_STAND_IN) // NOLINT: the names are the runtimes'

} // namespace warpline::collect::openmp
