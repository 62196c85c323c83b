#include "model/recording/event_writer.h"

#include "model/recording/schema.h"

#include <fmt/core.h>
#include <utility>

namespace warpline {
namespace {

// More than twice as fast as a statement a row.
constexpr std::size_t rowsPerStatement = 64;

std::string insertStatement(EventKind kind, std::size_t rows, std::size_t columns)
{
    std::string row = "(NULL";
    for (std::size_t column = 0; column < columns; ++column) {
        row += ",?";
    }
    // OR FAIL spares SQLite the journal that would let it undo a single statement.
    std::string sql = fmt::format("INSERT OR FAIL INTO {} VALUES", tableOf(kind));
    for (std::size_t left = rows; left > 0; --left) {
        sql += row + (left > 1 ? ")," : ")");
    }
    return sql;
}

} // namespace

RowId EventWriter::nextId(EventKind kind)
{
    return database_.integer(fmt::format("SELECT max(id) FROM {}", tableOf(kind))).value_or(0) + 1;
}

void EventWriter::summarise(const Event& event, RowId id)
{
    // An open event gets a block of its own when it closes, so no summary ever has to be corrected.
    if (event.open || event.lane != blockLane_ || block_.size() == eventsPerBlock) {
        endBlock();
    }
    if (!event.open) {
        blockLane_ = event.lane;
        block_.push_back(sliceOfEvent(id, event.startNs, event.endNs(), event.name));
        blockCalls_.include(event.call);
    }
}

void EventWriter::endBlock()
{
    if (!block_.empty()) {
        addBlock(database_, blockLane_, block_, std::exchange(blockCalls_, {}));
        block_.clear();
    }
}

void EventWriter::insertRows(EventKind kind, std::size_t rows)
{
    if (rows == 0) {
        return;
    }
    const std::size_t columns = values_.size() / rows;
    std::span<const std::int64_t> left = values_;
    for (const std::size_t batch : {rowsPerStatement, std::size_t{1}}) {
        const std::string sql = insertStatement(kind, batch, columns);
        for (; left.size() >= batch * columns; left = left.subspan(batch * columns)) {
            Query insert = database_.query(sql);
            for (const std::int64_t value : left.first(batch * columns)) {
                insert.bind(value);
            }
            insert.next();
        }
    }
}

void EventWriter::close(EventKind kind, RowId id, const Event& event, Nanoseconds drawnEndNs)
{
    database_.run(fmt::format("UPDATE {} SET duration_ns = ? WHERE id = ?", tableOf(kind)), event.durationNs, id);
    totals_.add(kind, event, id);
    const std::array slices{sliceOfEvent(id, event.startNs, std::max(drawnEndNs, event.startNs), event.name)};
    addBlock(database_, event.lane, slices, {});
}

} // namespace warpline
