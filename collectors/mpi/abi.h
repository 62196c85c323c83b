// What differs between the binary interfaces of Open MPI and of MPICH with its relatives.
#pragma once

#include "collectors/runtime/interposed.h"

#include <optional>

namespace warpline::collect::mpi {

struct Status {
    int source;
    int tag;
    std::int64_t bytes;
    bool isCancelled;
};

/// Room for a status of either.
using StatusRoom = std::array<std::uint64_t, 3>;

class Abi {
public:
    /// Nothing for an MPI of another family.
    static std::optional<Abi> detect(const RealLibrary& library);

    /// MPICH's handles are ints, and leave the upper half of a word undefined.
    [[nodiscard]] Word handle(Word word) const { return isMpich_ ? static_cast<std::uint32_t>(word) : word; }
    [[nodiscard]] Word handleAt(Word array, std::size_t index = 0) const
    {
        return isMpich_ ? pointerIn<std::uint32_t>(array)[index] : pointerIn<Word>(array)[index];
    }

    [[nodiscard]] Word world() const { return world_; }
    [[nodiscard]] Word noCommunicator() const { return noCommunicator_; }
    [[nodiscard]] bool isInPlace(Word buffer) const { return buffer == (isMpich_ ? ~Word{0} : 1); }
    [[nodiscard]] bool isIgnored(Word status) const { return status == (isMpich_ ? 1 : 0); }
    [[nodiscard]] bool isNobody(int rank) const { return rank == (isMpich_ ? -1 : -2); }
    /// A receive whose buffer is too small fails, and has taken its message all the same. Several that are completed
    /// at once report that as an error in their statuses.
    [[nodiscard]] bool tookEffect(int result) const
    {
        const int kind = isMpich_ ? result % 128 : result;
        return result == 0 || kind == (isMpich_ ? 14 : 15) || kind == (isMpich_ ? 17 : 18);
    }

    [[nodiscard]] Status statusAt(Word array, std::size_t index = 0) const;

    /// -1 where it is unknown.
    [[nodiscard]] std::int64_t bytesOf(std::int64_t count, Word type) const;

    /// For the queries that are made once a communicator. False when it fails.
    template <typename... Parameters>
    bool ask(const char* name, Parameters... arguments) const
    {
        void* function = library_->symbol(name);
        return function != nullptr && reinterpret_cast<int (*)(Parameters...)>(function)(arguments...) == 0;
    }

private:
    const RealLibrary* library_ = nullptr;
    bool isMpich_ = false;
    Word world_ = 0;
    Word noCommunicator_ = 0;
    int (*typeSize_)(Word, std::int64_t*) = nullptr;
};

} // namespace warpline::collect::mpi
