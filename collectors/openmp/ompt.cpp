// A tool for OMPT, the interface of OpenMP 5 that LLVM's and Intel's runtimes have. The numbers are the standard's.
#include "collectors/openmp/locations.h"
#include "collectors/openmp/scopes.h"
#include "collectors/runtime/call_stack.h"
#include "collectors/runtime/definitions.h"
#include "collectors/runtime/spool.h"

#include <cstdlib>
#include <dlfcn.h>
#include <optional>
#include <utility>

namespace warpline::collect::openmp {
namespace {

union Data {
    std::uint64_t value;
    void* pointer;
};

constexpr int scopeBegins = 1;
constexpr wire::Id taskWithoutStack = 2;

void parallelBegins(Data* /*task*/, const void* /*frame*/, Data* region, unsigned /*threads*/, int flags,
                    const void* site)
{
    constexpr int league = 0x40000000;
    region->pointer =
        (flags & league) == 0 ? fork(stackOfLocation(takeLocation(Located::Fork), stackHere(site)), site) : nullptr;
}

void parallelEnds(Data* region, Data* /*task*/, int /*flags*/, const void* /*site*/)
{
    if (region != nullptr && region->pointer != nullptr) {
        join(*static_cast<Team*>(std::exchange(region->pointer, nullptr)));
    }
}

void implicitTask(int endpoint, Data* region, Data* /*task*/, unsigned /*threads*/, unsigned /*index*/, int flags)
{
    constexpr int initialTask = 1;
    if (endpoint == scopeBegins && (flags & initialTask) == 0 && region != nullptr && region->pointer != nullptr) {
        enter(*static_cast<Team*>(region->pointer));
    }
}

void work(int type, int endpoint, Data* /*region*/, Data* /*task*/, std::uint64_t /*count*/, const void* site)
{
    constexpr int firstLoopBySchedule = 10;
    constexpr std::array<std::optional<Kind>, 8> kinds{std::nullopt, Kind::Loop,   Kind::Sections, Kind::Single,
                                                       std::nullopt, std::nullopt, std::nullopt,   Kind::Taskloop};
    const auto kind = type >= firstLoopBySchedule ? Kind::Loop : type < std::ssize(kinds) ? kinds[type] : std::nullopt;
    if (kind && endpoint == scopeBegins) {
        open(*kind, stackHere(site));
    } else if (kind) {
        close(*kind);
    }
}

void waiting(int type, int endpoint, Data* region, Data* /*task*/, const void* site)
{
    constexpr int taskwait = 5;
    constexpr int taskgroup = 6;
    const Kind kind = type == taskwait ? Kind::Taskwait : type == taskgroup ? Kind::Taskgroup : Kind::Barrier;
    if (endpoint == scopeBegins) {
        const Word location = takeLocation(kind == Kind::Barrier ? Located::Barrier : Located::Taskwait);
        const bool endsRegion = kind == Kind::Barrier && location == 0 && site != nullptr && site == siteOfRegion();
        open(kind, endsRegion ? regionStack() : stackOfLocation(location, stackHere(site)));
    } else if (region != nullptr ||
               kind != Kind::Barrier) { // Without a region it is the last barrier, which join() ends.
        close(kind);
    }
}

void taskCreated(Data* /*parent*/, const void* /*frame*/, Data* task, int flags, int /*hasDependences*/,
                 const void* site)
{
    constexpr int explicitTask = 4;
    if ((flags & explicitTask) != 0) {
        wire::Id stack = stackOfInnermost(Kind::Taskloop);
        stack = stack != 0 || site == nullptr ? stack : stackAt(static_cast<const char*>(site) - 1, regionStack());
        task->value = stack != 0 ? stack : taskWithoutStack;
    }
}

void taskSwitches(Data* prior, int status, Data* next)
{
    constexpr int yields = 2;
    constexpr int switches = 7;
    const bool startsNext =
        (status == switches || status == yields) && next != nullptr && next->value != 0 && !isOpen(Kind::Task, next);
    if (startsNext) {
        open(Kind::Task, next->value != taskWithoutStack ? next->value : 0, next);
    } else if (next != nullptr) {
        close(Kind::Task, prior);
    }
}

/// Nothing for a lock that is only tried.
std::optional<Kind> kindOfMutex(int type)
{
    constexpr std::array<std::optional<Kind>, 8> kinds{std::nullopt, Kind::Lock,     std::nullopt, Kind::Lock,
                                                       std::nullopt, Kind::Critical, Kind::Atomic, Kind::Ordered};
    return type < std::ssize(kinds) ? kinds[type] : std::nullopt;
}

/// Older runtimes report omp_test_lock as a wait, which never ends if it fails. So a wait is written when it is over.
thread_local std::int64_t askedAtNs;

void mutexAskedFor(int /*type*/, unsigned /*hint*/, unsigned /*implementation*/, std::uint64_t /*mutex*/,
                   const void* /*site*/)
{
    askedAtNs = wire::nowNs();
}

void mutexAcquired(int type, std::uint64_t /*mutex*/, const void* site)
{
    if (const auto kind = kindOfMutex(type)) {
        openAt(askedAtNs, *kind, stackHere(site));
        *kind == Kind::Lock ? static_cast<void>(close(*kind)) : acquired(*kind);
    }
}

void mutexReleased(int type, std::uint64_t /*mutex*/, const void* /*site*/)
{
    if (const auto kind = kindOfMutex(type); kind && *kind != Kind::Lock) {
        close(*kind);
    }
}

using Function = void (*)();

int initialise(Function (*lookUp)(const char*), int /*device*/, Data* /*tool*/)
{
    const auto setCallback = reinterpret_cast<int (*)(int, Function)>(lookUp("ompt_set_callback"));
    const auto subscribe = [setCallback](int event, auto* callback) {
        setCallback(event, reinterpret_cast<Function>(callback));
    };
    subscribe(3, parallelBegins);
    subscribe(4, parallelEnds);
    subscribe(5, taskCreated);
    subscribe(6, taskSwitches);
    subscribe(7, implicitTask);
    subscribe(16, waiting);
    subscribe(17, mutexReleased);
    subscribe(20, work);
    subscribe(26, mutexAskedFor);
    subscribe(27, mutexAcquired);
    return 1;
}

struct Tool {
    decltype(&initialise) start;
    void (*finish)(Data*);
    Data data;
};

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the standard's name
extern "C" [[gnu::visibility("default")]] Tool* ompt_start_tool(unsigned version, const char* runtime)
{
    const auto next = reinterpret_cast<decltype(&ompt_start_tool)>(dlsym(RTLD_NEXT, "ompt_start_tool"));
    Tool* other = next != nullptr ? next(version, runtime) : nullptr;
    const char* named = std::getenv("OMP_TOOL_LIBRARIES");
    // Under ThreadSanitizer the runtime loads a tool of its own.
    const bool isTaken =
        other != nullptr || (named != nullptr && *named != '\0') || dlsym(RTLD_DEFAULT, "__tsan_init") != nullptr;
    dlerror();
    if (isRecording() && isTaken) {
        shielded([] {
            warn("The program has an OpenMP tool of its own, and the runtime serves one. OpenMP is not recorded.");
        });
    }
    static Tool tool{initialise, [](Data*) {}};
    return isRecording() && !isTaken ? &tool : other;
}

} // namespace warpline::collect::openmp
