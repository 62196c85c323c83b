#include "collectors/openmp/scopes.h"

#include "collectors/openmp/binding.h"
#include "collectors/runtime/call_stack.h"
#include "collectors/runtime/definitions.h"
#include "collectors/runtime/registry.h"
#include "collectors/runtime/spool.h"

#include <algorithm>
#include <pthread.h>
#include <unistd.h>
#include <utility>

namespace warpline::collect::openmp {
namespace {

constexpr std::array<Literal, 19> names{
    "omp parallel", "omp loop",     "omp sections",  "omp single", "omp taskloop",   "omp task",      "omp critical",
    "omp ordered",  "omp atomic",   "omp target",    "omp data",   "omp enter data", "omp exit data", "omp update",
    "omp barrier",  "omp taskwait", "omp taskgroup", "omp lock",   "omp doacross"};

constexpr std::size_t mostThreads = 4096;
constexpr std::size_t deepestRow = wire::firstLeadingRow - 1; // Tasks that nest deeper share the last row.

struct Scope {
    Kind kind;
    bool isCaptured;
    const void* key;
    wire::Id stack;
    std::int64_t startNs;
    std::int64_t waitNs;
    std::int64_t workNs;
    std::int64_t tasksNs; ///< The part of the work that tasks within it did.
};

/// One thread's part in one team. It is never freed, since a thread's pointer to it may outlast the region.
struct alignas(64) Member {
    std::atomic<std::uint64_t> generation = 0;
    std::vector<Scope> scopes;
    const Team* team = nullptr;
    std::size_t firstDepth = 0;
    std::int32_t tid = 0;
    bool leads = true;
};

struct Place {
    Member* member;
    std::uint64_t generation;
};

struct Thread {
    Place place;
    Member* alone;
    std::int32_t tid;
};

thread_local Thread self;

} // namespace

struct Team {
    wire::Id stack = 0;
    const void* site = nullptr;
    std::int64_t startNs = 0;
    bool isCaptured = false;
    const Thread* leader = nullptr;
    Place leadersPlace{};
    Member* leadersOuter = nullptr;
    Team* nextFree = nullptr;
    std::atomic<std::size_t> size = 0;
    std::array<Member*, mostThreads> members{};
};

namespace {

Team* freeTeams = nullptr;

std::int32_t ownTid()
{
    return self.tid != 0 ? self.tid : self.tid = gettid();
}

Member& current()
{
    if (Member* member = self.place.member;
        member != nullptr && member->generation.load(std::memory_order_relaxed) == self.place.generation) {
        return *member;
    }
    if (self.alone == nullptr) {
        static const pthread_key_t threadExit = [] {
            pthread_key_t key{};
            pthread_key_create(&key, [](void*) { delete std::exchange(self.alone, nullptr); });
            return key;
        }();
        self.alone = new Member{.tid = ownTid()};
        pthread_setspecific(threadExit, self.alone);
    }
    return *self.alone;
}

void addToInnermost(Member& member, std::int64_t waitNs, std::int64_t workNs)
{
    if (!member.scopes.empty()) {
        member.scopes.back().waitNs += waitNs;
        member.scopes.back().workNs += workNs;
    }
}

/// Returns its wait.
std::int64_t closeInnermost(Member& member, std::int64_t nowNs, bool joins = false)
{
    const Scope scope = member.scopes.back();
    member.scopes.pop_back();
    const std::int64_t durationNs = nowNs - scope.startNs;
    const std::int64_t waitNs = scope.kind >= Kind::Barrier ? durationNs - scope.workNs : scope.waitNs;
    addToInnermost(member, waitNs, durationNs - waitNs);
    if (!member.scopes.empty()) {
        member.scopes.back().tasksNs += scope.kind == Kind::Task ? durationNs - waitNs : scope.tasksNs;
    }
    // Tasks and their waits nest in themselves, so each reports only its own part. A task waits while others run.
    const std::int64_t ownWaitNs =
        scope.kind >= Kind::Barrier ? waitNs - scope.waitNs : waitNs + (scope.kind == Kind::Task ? scope.tasksNs : 0);
    if (scope.isCaptured) {
        write(wire::Construct{
            .timeNs = scope.startNs,
            .endNs = nowNs,
            .waitNs = ownWaitNs,
            .name = names[static_cast<std::size_t>(scope.kind)].id(),
            .stack = scope.stack,
            .tid = member.tid,
            .depth = static_cast<std::uint16_t>((member.leads ? wire::firstLeadingRow : 0) +
                                                std::min(member.firstDepth + member.scopes.size(), deepestRow)),
            .endsRegion = static_cast<std::uint8_t>(joins && scope.kind == Kind::Barrier)});
    }
    return waitNs;
}

auto findScope(std::vector<Scope>& scopes, Kind kind, const void* key)
{
    return std::find_if(scopes.rbegin(), scopes.rend(),
                        [&](const Scope& scope) { return scope.kind == kind && scope.key == key; });
}

} // namespace

bool isRecording()
{
    static const bool isAttached = attach("openmp") && pthread_atfork(nullptr, nullptr, [] { self = {}; }) == 0;
    return isAttached;
}

wire::Id regionStack()
{
    const Team* team = current().team;
    return team != nullptr ? team->stack : 0;
}

const void* siteOfRegion()
{
    const Team* team = current().team;
    return team != nullptr ? team->site : nullptr;
}

wire::Id stackOfInnermost(Kind kind)
{
    const auto& scopes = current().scopes;
    return !scopes.empty() && scopes.back().kind == kind ? scopes.back().stack : 0;
}

wire::Id stackHere(const void* site)
{
    // Recursive tasks would give a new stack for nearly every visit.
    if (const wire::Id task = stackOfInnermost(Kind::Task); task != 0) {
        return site != nullptr ? stackAt(static_cast<const char*>(site) - 1, task) : task;
    }
    const wire::Id region = regionStack();
    return region != 0 ? captureStackWithin(region) : captureStack();
}

void open(Kind kind, wire::Id stack, const void* key)
{
    openAt(wire::nowNs(), kind, stack, key);
}

void openAt(std::int64_t startNs, Kind kind, wire::Id stack, const void* key)
{
    shielded([&] { current().scopes.push_back({kind, capturing(), key, stack, startNs}); });
}

void acquired(Kind kind)
{
    if (auto& scopes = current().scopes; !scopes.empty() && scopes.back().kind == kind) {
        scopes.back().waitNs = wire::nowNs() - scopes.back().startNs;
    }
}

bool isOpen(Kind kind, const void* key)
{
    auto& scopes = current().scopes;
    return findScope(scopes, kind, key) != scopes.rend();
}

bool close(Kind kind, const void* key)
{
    Member& member = current();
    const auto found = findScope(member.scopes, kind, key);
    if (found == member.scopes.rend()) {
        return false;
    }
    const std::int64_t nowNs = wire::nowNs();
    for (auto count = found - member.scopes.rbegin(); count >= 0; --count) {
        closeInnermost(member, nowNs);
    }
    return true;
}

Team* fork(wire::Id stack, const void* site)
{
    Team* team = nullptr;
    shielded([&] {
        Member& outer = current();
        {
            const std::lock_guard lock(registryMutex());
            team = freeTeams != nullptr ? std::exchange(freeTeams, freeTeams->nextFree) : new Team;
        }
        team->stack = stack;
        team->site = site;
        team->isCaptured = capturing();
        team->leader = &self;
        team->leadersPlace = self.place;
        team->leadersOuter = &outer;
        team->size.store(1, std::memory_order_relaxed);
        team->startNs = wire::nowNs();
    });
    return team;
}

void enter(Team& team)
{
    const bool leads = team.leader == &self;
    const std::size_t index = leads ? 0 : team.size.fetch_add(1, std::memory_order_relaxed);
    if (index >= mostThreads) {
        countLoss(wire::Loss::CollectorFailure);
        return;
    }
    shielded([&] {
        Member*& member = team.members[index];
        member = member != nullptr ? member : new Member;
        member->team = &team;
        member->leads = leads;
        member->tid = ownTid();
        member->firstDepth = leads ? team.leadersOuter->firstDepth + team.leadersOuter->scopes.size() : 0;
        member->scopes.push_back(
            {Kind::Parallel, team.isCaptured, nullptr, team.stack, leads ? team.startNs : wire::nowNs()});
        self.place = {member, member->generation.load(std::memory_order_relaxed)};
    });
}

void join(Team& team)
{
    const std::int64_t nowNs = wire::nowNs();
    for (Member* member : std::span(team.members).first(std::min(team.size.load(), mostThreads))) {
        std::int64_t waitNs = 0;
        while (member != nullptr && !member->scopes.empty()) {
            waitNs = closeInnermost(*member, nowNs, true);
        }
        if (member != nullptr) {
            member->generation.fetch_add(1, std::memory_order_relaxed);
        }
        if (member == team.members.front()) {
            addToInnermost(*team.leadersOuter, waitNs, nowNs - team.startNs - waitNs);
        }
    }
    if (static std::atomic<std::size_t> largest = 1; team.size > largest.load(std::memory_order_relaxed)) {
        largest = team.size.load();
        shielded([&team] {
            std::vector<std::int32_t> tids;
            for (const Member* member : std::span(team.members).first(std::min(team.size.load(), mostThreads))) {
                tids.push_back(member != nullptr ? member->tid : 0);
            }
            warnIfCrowded(tids);
        });
    }
    self.place = team.leadersPlace;
    const std::lock_guard lock(registryMutex());
    team.nextFree = std::exchange(freeTeams, &team);
}

} // namespace warpline::collect::openmp
