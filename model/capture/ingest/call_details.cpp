#include "model/capture/ingest/call_details.h"

#include "model/recording/integer_rows.h"

#include <charconv>

namespace warpline {
namespace {

static_assert(static_cast<int>(Pattern::Other) == static_cast<int>(wire::Pattern::Other));

std::int64_t unknownIfNegative(std::int64_t value)
{
    return value >= 0 ? value : unknown;
}

/// A key may be any number but the one that stands for NULL.
std::int64_t keyOf(std::uint64_t key)
{
    return static_cast<std::int64_t>(key >> 1U);
}

} // namespace

RowId CallDetails::chargeCall(std::uint64_t key, std::int64_t bytes)
{
    const auto call = key != 0 ? index_.find(static_cast<std::int64_t>(key)) : std::nullopt;
    if (call && bytes > 0) {
        destination_.events.addBytes({.lane = call->lane, .name = call->name, .stack = call->stack}, call->id != 0,
                                     bytes);
    }
    return call ? orNull(call->id) : unknown;
}

void CallDetails::add(const wire::MessageEnd& record)
{
    const bool isReceipt = record.isReceipt != 0;
    const RowId call = chargeCall(record.callKey, isReceipt ? 0 : record.bytes);
    if (!isReceipt) {
        auto& [messages, bytes] = traffic_[{record.fromRank, record.toRank}];
        ++messages;
        bytes += std::clamp<std::int64_t>(record.bytes, 0, std::int64_t{1} << 48U);
    }
    if (!destination_.isProfile) {
        ends_.insert(ends_.end(),
                     {keyOf(record.key), isReceipt ? 1 : 0, destination_.sinceOrigin(record.timeNs),
                      unknownIfNegative(record.fromRank), unknownIfNegative(record.toRank), record.tag,
                      unknownIfNegative(record.bytes), orNull(destination_.resolver.name(record.communicator)), thread_,
                      call, isReceipt ? destination_.sinceOrigin(record.postedNs) : unknown, record.blocks,
                      chargeCall(record.probeKey, 0)});
    }
}

void CallDetails::add(const wire::Collective& record)
{
    const RowId call = chargeCall(record.callKey, record.bytes);
    if (!destination_.isProfile) {
        DefinitionResolver& resolver = destination_.resolver;
        collectives_.insert(collectives_.end(),
                            {keyOf(record.key), resolver.name(record.name), static_cast<std::int64_t>(record.pattern),
                             record.isRoot, unknownIfNegative(record.bytes), orNull(resolver.name(record.communicator)),
                             thread_, call, destination_.sinceOrigin(record.postedNs),
                             destination_.sinceOrigin(record.timeNs)});
    }
}

void CallDetails::add(const wire::CallFields& record, std::span<const std::byte> tail)
{
    const RowId call = chargeCall(record.callKey, 0);
    if (call == unknown) {
        return;
    }
    const PropertyList fields({reinterpret_cast<const char*>(tail.data()), tail.size()});
    for (const auto& [key, typed] : fields.entries()) {
        const std::string_view text = std::string_view(typed).substr(typed.empty() ? 0 : 1);
        Query insertion = destination_.database.query("INSERT OR REPLACE INTO call_field VALUES(?, ?, ?)", call,
                                                      destination_.catalogue.name(key));
        if (std::int64_t whole = 0; typed.starts_with(wire::integerField)) {
            std::from_chars(text.begin(), text.end(), whole);
            insertion.bind(whole);
        } else if (double real = 0; typed.starts_with(wire::realField)) {
            std::from_chars(text.begin(), text.end(), real);
            insertion.bindReal(real);
        } else {
            insertion.bind(text);
        }
        insertion.next();
    }
}

void CallDetails::flush()
{
    Database& database = destination_.database;
    if (!ends_.empty()) {
        database.run(
            "INSERT INTO message_end SELECT c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12 FROM integer_rows(?)",
            IntegerRows{ends_, 13});
        ends_.clear();
    }
    if (!collectives_.empty()) {
        database.run("INSERT INTO collective SELECT NULL, c0, c1, c2, c3, c4, c5, c6, c7, c8, c9 FROM integer_rows(?)",
                     IntegerRows{collectives_, 10});
        collectives_.clear();
    }
    for (const auto& [ranks, sums] : std::exchange(traffic_, {})) {
        database.run(
            "INSERT INTO message_total VALUES(?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET messages = messages + ?3, "
            "bytes = bytes + ?4",
            ranks.first, ranks.second, sums.first, sums.second);
    }
}

} // namespace warpline
