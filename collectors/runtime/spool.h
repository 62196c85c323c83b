// Writes records into this process's spool, without a lock, so that whatever is committed survives SIGKILL.
#pragma once

#include "collectors/wire/records.h"
#include "collectors/wire/spool_layout.h"

#include <cstring>
#include <span>

namespace warpline::collect {

/// Joins the run that the environment names. False when there is none: the collector must then stay idle.
bool attach(const char* collectorName);

/// The run's control block. Only after attach() has succeeded, like all that follows.
wire::Control& control();

/// The run's folder. The program may have cleared its environment since.
const char* spoolFolder();

/// Whether --delay, --duration and --range let an event be recorded now.
bool capturing();

void countLoss(wire::Loss loss, std::uint64_t count = 1);

/// The recorder reports the difference of these two as unfinished commands.
void countSubmitted(std::uint64_t commands = 1);
void countSettled(std::uint64_t commands = 1);

/// While this is set, a sudden end of the process makes the recording incomplete.
void setMayHoldEvents(bool holds);

/// So that a rank that never reaches MPI_Finalize can be named.
void setPlaceInWorld(std::int32_t rank, std::int32_t size, bool finalised);

/// Differs between all processes and collectors, also after fork and exec.
std::uint64_t processSalt();

/// Room for one record in this thread's chunk, or null after the loss was counted.
std::byte* reserve(wire::Channel channel, std::uint32_t bytes);
void commit(wire::Channel channel, std::uint32_t bytes);

template <typename Record>
constexpr wire::Channel channelOf()
{
    if (Record::type == wire::Type::Definition) {
        return wire::Channel::Definitions;
    }
    const bool refersToCall = (Record::type >= wire::Type::Launch && Record::type <= wire::Type::CallFields) ||
                              Record::type == wire::Type::CountedLaunch || Record::type == wire::Type::MeasuredLaunch;
    return refersToCall ? wire::Channel::Device : wire::Channel::Host;
}

/// False when the record was lost. The tail holds at most wire::maxTailBytes.
template <typename Record>
bool write(Record record, std::span<const std::byte> tail = {})
{
    record.header = {.type = Record::type, .tailBytes = static_cast<std::uint32_t>(tail.size())};
    const std::uint32_t bytes = sizeof(Record) + wire::padded(record.header.tailBytes);
    std::byte* place = reserve(channelOf<Record>(), bytes);
    if (place == nullptr) {
        return false;
    }
    std::memcpy(place, &record, sizeof(Record));
    if (!tail.empty()) {
        std::memcpy(place + sizeof(Record), tail.data(), tail.size());
    }
    commit(channelOf<Record>(), bytes);
    return true;
}

/// Runs a collector's own work so that no exception reaches the target.
template <typename Function>
void shielded(Function&& function) noexcept
{
    try {
        std::forward<Function>(function)();
    } catch (...) {
        countLoss(wire::Loss::CollectorFailure);
    }
}

} // namespace warpline::collect
