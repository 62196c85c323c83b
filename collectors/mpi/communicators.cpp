#include "collectors/mpi/communicators.h"

#include "collectors/runtime/definitions.h"
#include "collectors/runtime/registry.h"
#include "collectors/wire/launcher.h"

#include <numeric>

namespace warpline::collect::mpi {
namespace {

/// Tags beyond these share counters, so that a program which uses each tag once does not fill the memory.
constexpr unsigned countedTags = 4096;

using Communicators = Registry<Word, Communicator>;

std::uint64_t counterOf(int peer, int tag, bool isReceipt)
{
    return (std::uint64_t{static_cast<std::uint32_t>(peer)} << 32U) + (static_cast<unsigned>(tag) % countedTags * 2) +
           (isReceipt ? 1 : 0);
}

std::vector<int> membersOf(const Abi& abi, const char* groupQuery, Word handle)
{
    Word group = 0;
    Word world = 0;
    int size = 0;
    if (!abi.ask(groupQuery, handle, &group) || !abi.ask("PMPI_Comm_group", abi.world(), &world) ||
        !abi.ask("PMPI_Group_size", group, &size)) {
        return {};
    }
    std::vector<int> ranks(size);
    std::iota(ranks.begin(), ranks.end(), 0);
    std::vector<int> members(size);
    abi.ask("PMPI_Group_translate_ranks", group, size, ranks.data(), world, members.data());
    abi.ask("PMPI_Group_free", &group);
    abi.ask("PMPI_Group_free", &world);
    return members;
}

std::uint64_t hashOfMembers(const std::vector<int>& members)
{
    return std::accumulate(members.begin(), members.end(), std::uint64_t{1}, mix);
}

} // namespace

std::uint64_t Communicator::nextMessageKey(int peer, int tag, bool isReceipt)
{
    const std::lock_guard lock(mutex_);
    const int other = worldRankOf(peer);
    const std::uint64_t route = mix(mix(identity, isReceipt ? other : ownWorldRank), isReceipt ? ownWorldRank : other);
    return mix(mix(route, static_cast<unsigned>(tag) % countedTags), messages_[counterOf(peer, tag, isReceipt)]++);
}

void Communicator::takeBackReceipt(int peer, int tag)
{
    const std::lock_guard lock(mutex_);
    --messages_[counterOf(peer, tag, true)];
}

std::uint64_t Communicator::nextCollectiveKey()
{
    const std::lock_guard lock(mutex_);
    return mix(~identity, collectives_++);
}

void Communicator::noteProbe(int peer, int tag, std::uint64_t callKey)
{
    const std::lock_guard lock(mutex_);
    probes_.try_emplace(counterOf(peer, tag, true), callKey);
}

std::uint64_t Communicator::takeProbe(int peer, int tag)
{
    const std::lock_guard lock(mutex_);
    const auto probe = probes_.extract(counterOf(peer, tag, true));
    return probe ? probe.mapped() : 0;
}

wire::Id Communicator::nameId()
{
    const std::lock_guard lock(mutex_);
    return intern(name_);
}

void Communicator::rename(std::string name)
{
    const std::lock_guard lock(mutex_);
    name_ = std::move(name);
}

void addCommunicator(const Abi& abi, Word made, Word like, std::string_view madeBy)
{
    auto communicator = std::make_shared<Communicator>();
    int isInter = 0;
    abi.ask("PMPI_Comm_test_inter", like, &isInter);
    abi.ask("PMPI_Comm_rank", like, &communicator->ownRank);
    abi.ask("PMPI_Comm_rank", abi.world(), &communicator->ownWorldRank);
    const std::vector<int> members = membersOf(abi, "PMPI_Comm_group", like);
    communicator->isInter = isInter != 0;
    communicator->peers = isInter != 0 ? membersOf(abi, "PMPI_Comm_remote_group", like) : members;
    const std::uint64_t hash = hashOfMembers(members) + hashOfMembers(communicator->peers);
    // Those with the same members are made in the same order by all of them.
    std::uint64_t ordinal = 0;
    {
        const std::lock_guard lock(registryMutex());
        ordinal = immortal<std::unordered_map<std::uint64_t, std::uint64_t>>()[hash]++;
    }
    static const std::uint64_t job = hashOf(wire::jobName());
    communicator->identity = mix(mix(job, hash), ordinal);
    communicator->rename(made == abi.world() || members.empty() || isInter != 0
                             ? std::string(madeBy)
                             : std::string(madeBy) + ", " + std::to_string(members.size()) + " from rank " +
                                   std::to_string(members.front()));
    immortal<Communicators>().put(made, std::move(communicator));
}

std::shared_ptr<Communicator> communicatorOf(const Abi& abi, Word handle)
{
    handle = abi.handle(handle);
    if (auto known = immortal<Communicators>().find(handle)) {
        return known;
    }
    addCommunicator(abi, handle, handle, handle == abi.world() ? "MPI_COMM_WORLD" : "communicator");
    return immortal<Communicators>().find(handle);
}

void removeCommunicator(Word handle)
{
    immortal<Communicators>().erase(handle);
}

} // namespace warpline::collect::mpi
