// Takes what one spool says of its calls: the messages and collectives of MPI, and the fields that runtimes add.
#pragma once

#include "model/capture/ingest/call_index.h"
#include "model/capture/ingest/destination.h"

#include <map>

namespace warpline {

class CallDetails {
public:
    CallDetails(Destination& destination, CallIndex& index) : destination_(destination), index_(index) {}

    /// For the records that follow.
    void setThread(RowId thread) { thread_ = thread; }

    void add(const wire::MessageEnd& record);
    void add(const wire::Collective& record);
    void add(const wire::CallFields& record, std::span<const std::byte> tail);
    void flush();

private:
    /// The call's row, or `unknown`.
    RowId chargeCall(std::uint64_t key, std::int64_t bytes);

    Destination& destination_;
    CallIndex& index_;
    RowId thread_ = 0;
    std::vector<std::int64_t> ends_;
    std::vector<std::int64_t> collectives_;
    std::map<std::pair<std::int64_t, std::int64_t>, std::pair<std::int64_t, std::int64_t>> traffic_;
};

} // namespace warpline
