#include "model/recording/construct_rows.h"

#include "model/recording/database.h"
#include "model/recording/varint.h"

#include <algorithm>
#include <sqlite3.h>
#include <utility>

// A pack holds some consecutive constructs of one lane. Each is: its site's place in the pack times four, plus how its
// wait is given; for a new site, the name and the stack; the time since the last one's end, doubled, with the sign in
// the lowest bit; the duration; and the wait, where it is neither none nor all.

namespace warpline {
namespace {

constexpr std::size_t constructsPerPack = 256;

enum Field : std::uint8_t { Id, Lane, Start, Duration, Name, Stack, Wait, FieldCount };
enum WaitForm : std::uint8_t { NoWait, AllWait, SomeWait };

using Site = std::pair<std::int64_t, std::int64_t>;

struct Rows : sqlite3_vtab {
    sqlite3* connection;
};

struct Cursor : sqlite3_vtab_cursor {
    sqlite3_stmt* packs = nullptr;
    std::string_view rest;
    std::vector<Site> sites;
    std::array<std::int64_t, FieldCount> row{};
    std::int64_t lastWanted = 0;
    bool hasEnded = false;

    int advance()
    {
        while (rest.empty()) {
            if (const int result = sqlite3_step(packs); result != SQLITE_ROW) {
                hasEnded = true;
                return result == SQLITE_DONE ? SQLITE_OK : result;
            }
            row = {sum(sqlite3_column_int64(packs, 0), -1), sqlite3_column_int64(packs, 1)};
            const auto* bytes = static_cast<const char*>(sqlite3_column_blob(packs, 2));
            rest = {bytes, static_cast<std::size_t>(sqlite3_column_bytes(packs, 2))};
            sites.clear();
        }
        const auto head = static_cast<std::uint64_t>(takeVarint(rest));
        if (head / 4 >= sites.size()) {
            const std::int64_t name = takeVarint(rest);
            sites.emplace_back(name, takeVarint(rest));
        }
        std::tie(row[Name], row[Stack]) = sites[std::min<std::size_t>(head / 4, sites.size() - 1)];
        const std::int64_t gap = takeVarint(rest);
        row[Start] = sum(sum(row[Start], row[Duration]), (gap >> 1) ^ -(gap & 1));
        row[Duration] = takeVarint(rest);
        row[Wait] = head % 4 == SomeWait ? takeVarint(rest) : head % 4 == AllWait ? row[Duration] : 0;
        row[Id] = sum(row[Id], 1);
        hasEnded = row[Id] > lastWanted;
        return SQLITE_OK;
    }

    /// A damaged file may hold any numbers.
    static std::int64_t sum(std::int64_t one, std::int64_t other)
    {
        return static_cast<std::int64_t>(static_cast<std::uint64_t>(one) + static_cast<std::uint64_t>(other));
    }
};

Cursor& own(sqlite3_vtab_cursor* cursor)
{
    return *static_cast<Cursor*>(cursor);
}

int connect(sqlite3* connection, void* /*context*/, int /*count*/, const char* const* /*words*/, sqlite3_vtab** table,
            char** /*error*/)
{
    const int result = sqlite3_declare_vtab(
        connection, "CREATE TABLE x(id INTEGER, lane, start_ns INTEGER, duration_ns INTEGER, name, stack, wait_ns)");
    *table = result == SQLITE_OK ? new Rows{{}, connection} : nullptr;
    return result;
}

/// Bit 0 of the plan stands for a least id among the arguments, and bit 1 for a highest. One argument may be both.
int plan(sqlite3_vtab* /*table*/, sqlite3_index_info* index)
{
    std::array<int, 2> bounds{-1, -1};
    for (int at = 0; at < index->nConstraint; ++at) {
        const auto& constraint = index->aConstraint[at];
        if (constraint.usable == 0 || constraint.iColumn != Id) {
            continue;
        }
        if (constraint.op == SQLITE_INDEX_CONSTRAINT_EQ) {
            bounds = {at, at};
            break;
        }
        bounds[0] =
            constraint.op == SQLITE_INDEX_CONSTRAINT_GE || constraint.op == SQLITE_INDEX_CONSTRAINT_GT ? at : bounds[0];
        bounds[1] =
            constraint.op == SQLITE_INDEX_CONSTRAINT_LE || constraint.op == SQLITE_INDEX_CONSTRAINT_LT ? at : bounds[1];
    }
    index->estimatedCost = 1e12;
    for (int side = 0, arguments = 0; side < 2; ++side) {
        if (const int at = bounds.at(side); at >= 0) {
            index->aConstraintUsage[at].argvIndex = side == 1 && at == bounds[0] ? arguments : ++arguments;
            index->idxNum |= 1 << side;
            index->estimatedCost /= 1e5;
        }
    }
    return SQLITE_OK;
}

int start(sqlite3_vtab_cursor* base, int bounds, const char* /*planText*/, int count, sqlite3_value** values)
{
    Cursor& cursor = own(base);
    if (cursor.packs == nullptr) {
        const int result = sqlite3_prepare_v2(static_cast<Rows*>(base->pVtab)->connection,
                                              "SELECT first_id, lane, events FROM construct_pack WHERE id >= ?", -1,
                                              &cursor.packs, nullptr);
        if (result != SQLITE_OK) {
            return result;
        }
    }
    sqlite3_reset(cursor.packs);
    sqlite3_bind_int64(cursor.packs, 1, (bounds & 1) != 0 ? sqlite3_value_int64(values[0]) : 0);
    cursor.lastWanted = (bounds & 2) != 0 ? sqlite3_value_int64(values[count - 1]) : INT64_MAX;
    cursor.rest = {};
    return cursor.advance();
}

int read(sqlite3_vtab_cursor* cursor, sqlite3_context* result, int column)
{
    if (const std::int64_t value = own(cursor).row.at(column); value != 0 || (column != Name && column != Stack)) {
        sqlite3_result_int64(result, value);
    }
    return SQLITE_OK;
}

constexpr sqlite3_module module{
    .xConnect = connect,
    .xBestIndex = plan,
    .xDisconnect = [](sqlite3_vtab* table) { return delete static_cast<Rows*>(table), SQLITE_OK; },
    .xOpen = [](sqlite3_vtab*, sqlite3_vtab_cursor** cursor) { return *cursor = new Cursor(), SQLITE_OK; },
    .xClose =
        [](sqlite3_vtab_cursor* cursor) {
            sqlite3_finalize(own(cursor).packs);
            return delete &own(cursor), SQLITE_OK;
        },
    .xFilter = start,
    .xNext = [](sqlite3_vtab_cursor* cursor) { return own(cursor).advance(); },
    .xEof = [](sqlite3_vtab_cursor* cursor) { return own(cursor).hasEnded ? 1 : 0; },
    .xColumn = read,
    .xRowid = [](sqlite3_vtab_cursor* cursor, sqlite3_int64* id) { return *id = own(cursor).row[Id], SQLITE_OK; },
};

} // namespace

void insertConstructs(Database& database, std::int64_t firstId, const IntegerRows& rows)
{
    std::string bytes;
    std::vector<Site> sites;
    for (auto rest = rows.values; !rest.empty();) {
        const std::int64_t lane = rest.front();
        bytes.clear();
        sites.clear();
        std::int64_t count = 0;
        for (Nanoseconds endNs = 0; !rest.empty() && rest.front() == lane && std::cmp_less(count, constructsPerPack);
             rest = rest.subspan(rows.columns), ++count) {
            const auto field = [&rest](Field which) { return rest[which - 1] != unknown ? rest[which - 1] : 0; };
            const Site site{field(Name), field(Stack)};
            const std::int64_t place = std::ranges::find(sites, site) - sites.begin();
            const WaitForm form = field(Wait) == 0 ? NoWait : field(Wait) == field(Duration) ? AllWait : SomeWait;
            putVarint(bytes, (4 * place) + form);
            if (place == std::ssize(sites)) {
                sites.push_back(site);
                putVarint(bytes, site.first);
                putVarint(bytes, site.second);
            }
            const Nanoseconds gapNs = field(Start) - std::exchange(endNs, field(Start) + field(Duration));
            putVarint(bytes, (2 * gapNs) ^ (gapNs >> 63));
            putVarint(bytes, field(Duration));
            if (form == SomeWait) {
                putVarint(bytes, field(Wait));
            }
        }
        database.run("INSERT INTO construct_pack VALUES(?, ?, ?, ?)", firstId + count - 1, firstId, lane,
                     blobOf(bytes));
        firstId += count;
    }
}

void registerConstructRows(sqlite3* connection)
{
    sqlite3_create_module(connection, "construct", &module, nullptr);
}

} // namespace warpline
