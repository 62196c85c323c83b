// The operations that have started and not been completed, by their requests.
#pragma once

#include "collectors/mpi/call.h"

namespace warpline::collect::mpi {

struct Operation {
    enum class Kind : std::uint8_t { Send, Receipt, Collective };

    Kind kind = Kind::Receipt;
    std::shared_ptr<Communicator> communicator;
    int peer = -1; ///< Below 0 for any, like the tag.
    int tag = -1;
    std::int64_t bytes = -1;
    bool isPersistent = false;
    bool isActive = true;
    std::uint64_t key = 0; ///< 0 for a receipt whose sender or tag is not known yet.
    std::int64_t postedNs = 0;
    const Function* function = nullptr;
    bool isRoot = false;
};

void addRequest(Word request, Operation operation);
std::shared_ptr<Operation> findRequest(Word request);

void completeReceipt(const Call& call, const Operation& receipt, const Status& status);
void completeCollective(const Call& call, const Operation& part);

} // namespace warpline::collect::mpi
