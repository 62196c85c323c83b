// Gives each communicator an identity on which its ranks agree without talking, and numbers its messages.
#pragma once

#include "collectors/mpi/abi.h"
#include "collectors/wire/records.h"

#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

namespace warpline::collect::mpi {

struct Communicator {
    std::uint64_t identity = 0;
    std::vector<int> peers; ///< Their ranks in the world. For an intercommunicator, those of the other group.
    int ownRank = 0;
    int ownWorldRank = 0;
    bool isInter = false;

    [[nodiscard]] int worldRankOf(int rank) const
    {
        return rank >= 0 && rank < std::ssize(peers) ? std::max(peers[rank], -1) : -1;
    }

    /// Messages between two ranks with one tag do not overtake each other, so both ends count alike.
    std::uint64_t nextMessageKey(int peer, int tag, bool isReceipt);
    void takeBackReceipt(int peer, int tag);
    std::uint64_t nextCollectiveKey();

    /// A rank that probes waits there, and not in the receive that follows.
    void noteProbe(int peer, int tag, std::uint64_t callKey);
    std::uint64_t takeProbe(int peer, int tag);

    wire::Id nameId();
    void rename(std::string name);

private:
    std::mutex mutex_;
    std::string name_;
    std::unordered_map<std::uint64_t, std::uint64_t> messages_;
    std::unordered_map<std::uint64_t, std::uint64_t> probes_;
    std::uint64_t collectives_ = 0;
};

std::shared_ptr<Communicator> communicatorOf(const Abi& abi, Word handle);

/// `like` has the same members. It differs from `made` where that is not usable yet.
void addCommunicator(const Abi& abi, Word made, Word like, std::string_view madeBy);
void removeCommunicator(Word handle);

} // namespace warpline::collect::mpi
