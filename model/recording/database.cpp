#include "model/recording/database.h"

#include "model/core/language.h"
#include "model/core/progress.h"
#include "model/recording/checked_pages.h"
#include "model/recording/construct_rows.h"

#include <filesystem>
#include <fmt/core.h>
#include <sqlite3.h>
#include <utility>

namespace warpline {
namespace {

constexpr std::size_t mostKeptStatements = 400;
constexpr int longestValueForUsers = 64 << 20;

[[noreturn]] void fail(sqlite3* connection)
{
    if (sqlite3_extended_errcode(connection) == SQLITE_IOERR_DATA) {
        throw DatabaseError(phrase("a page does not match its checksum"));
    }
    std::string message = sqlite3_errmsg(connection);
    const int code = sqlite3_errcode(connection);
    if (const int cause = sqlite3_system_errno(connection);
        cause != 0 && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN)) {
        message += std::string(": ") + std::strerror(cause);
    }
    throw DatabaseError(message, code == SQLITE_BUSY);
}

void check(sqlite3_stmt* statement, int result)
{
    if (result != SQLITE_OK) {
        fail(sqlite3_db_handle(statement));
    }
}

std::string immutableUri(const std::string& path)
{
    std::string uri = "file:";
    for (const unsigned char byte : path.starts_with('/') ? path : "./" + path) {
        uri += fmt::format("%{:02x}", byte);
    }
    return uri + "?immutable=1";
}

} // namespace

Query::Query(Query&& other) noexcept
    : statement_(std::exchange(other.statement_, nullptr)), home_(other.home_), bound_(other.bound_)
{}

Query::~Query()
{
    if (statement_ != nullptr) {
        sqlite3_reset(statement_);
        home_->idle.push_back(statement_);
        --home_->lent;
    }
}

void Query::bind(std::int64_t value)
{
    ++bound_;
    check(statement_,
          value == unknown ? sqlite3_bind_null(statement_, bound_) : sqlite3_bind_int64(statement_, bound_, value));
}

void Query::bind(std::string_view text)
{
    check(statement_, sqlite3_bind_text64(statement_, ++bound_, text.empty() ? "" : text.data(), text.size(),
                                          SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Query::bind(std::span<const std::byte> blob)
{
    const void* bytes = blob.empty() ? static_cast<const void*>("") : blob.data();
    check(statement_, sqlite3_bind_blob64(statement_, ++bound_, bytes, blob.size(), SQLITE_TRANSIENT));
}

void Query::bind(const IntegerRows& rows)
{
    auto* pointer = const_cast<IntegerRows*>(&rows);
    check(statement_, sqlite3_bind_pointer(statement_, ++bound_, pointer, IntegerRows::pointerType, nullptr));
}

void Query::bindReal(double value)
{
    check(statement_, sqlite3_bind_double(statement_, ++bound_, value));
}

void Query::bindNamed(const char* name, std::int64_t value)
{
    if (const int index = sqlite3_bind_parameter_index(statement_, name); index != 0) {
        check(statement_, sqlite3_bind_int64(statement_, index, value));
    }
}

bool Query::next()
{
    const int result = sqlite3_step(statement_);
    if (result != SQLITE_ROW && result != SQLITE_DONE) {
        fail(sqlite3_db_handle(statement_));
    }
    return result == SQLITE_ROW;
}

int Query::columnCount() const
{
    return sqlite3_column_count(statement_);
}

const char* Query::columnName(int column) const
{
    return sqlite3_column_name(statement_, column);
}

bool Query::isNull(int column) const
{
    return sqlite3_column_type(statement_, column) == SQLITE_NULL;
}

std::int64_t Query::integer(int column) const
{
    return sqlite3_column_int64(statement_, column);
}

std::string Query::text(int column) const
{
    return std::string(bytes(column));
}

std::string_view Query::bytes(int column) const
{
    const auto* first = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    return first != nullptr ? std::string_view(first, sqlite3_column_bytes(statement_, column)) : std::string_view();
}

Cell Query::cell(int column) const
{
    switch (sqlite3_column_type(statement_, column)) {
    case SQLITE_NULL:
        return {};
    case SQLITE_INTEGER:
        return integer(column);
    case SQLITE_FLOAT:
        return sqlite3_column_double(statement_, column);
    default:
        return text(column);
    }
}

Database::Database(const std::string& path, Mode mode)
{
    // Its count of allocated memory takes a global lock at each allocation.
    [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    // With "./" in front, a name such as "file:x" or ":memory:" is only a name.
    const std::string name = mode == Mode::Foreign ? immutableUri(path) : path.starts_with('/') ? path : "./" + path;
    constexpr std::array accesses{SQLITE_OPEN_READONLY, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE,
                                  SQLITE_OPEN_READWRITE, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI};
    const int access = accesses.at(static_cast<std::size_t>(mode));
    if (sqlite3_open_v2(name.c_str(), &connection_, access | SQLITE_OPEN_NOMUTEX,
                        mode == Mode::Foreign ? nullptr : checkedFileSystem()) != SQLITE_OK) {
        const std::unique_ptr<sqlite3, decltype(&sqlite3_close)> closer(connection_, sqlite3_close);
        fail(connection_);
    }
    sqlite3_db_config(connection_, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
    sqlite3_busy_timeout(connection_, 5000);
    if (mode == Mode::Foreign) {
        sqlite3_db_config(connection_, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
        sqlite3_exec(connection_, "PRAGMA cell_size_check = ON", nullptr, nullptr, nullptr);
    } else {
        registerIntegerRows(connection_);
        registerConstructRows(connection_);
    }
    if (std::error_code missing;
        (access & SQLITE_OPEN_READWRITE) != 0 && std::filesystem::file_size(path, missing) == 0) {
        startCheckingPages(connection_);
    }
}

Database::~Database()
{
    dropIdleStatements();
    sqlite3_close(connection_);
}

void Database::dropIdleStatements()
{
    for (auto& [sql, pool] : statements_) {
        for (sqlite3_stmt* statement : std::exchange(pool.idle, {})) {
            sqlite3_finalize(statement);
        }
    }
    std::erase_if(statements_, [](const auto& entry) { return entry.second.lent == 0; });
}

void Database::execute(const std::string& script)
{
    if (sqlite3_exec(connection_, script.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
        fail(connection_);
    }
}

Query Database::prepare(std::string_view sql)
{
    auto found = statements_.find(sql);
    if (found == statements_.end()) {
        if (statements_.size() >= mostKeptStatements) {
            dropIdleStatements();
        }
        found = statements_.emplace(sql, Query::Pool()).first;
    }
    Query::Pool& pool = found->second;
    sqlite3_stmt* statement = nullptr;
    if (!pool.idle.empty()) {
        statement = pool.idle.back();
        pool.idle.pop_back();
        return {statement, pool};
    }
    const char* rest = nullptr;
    if (sqlite3_prepare_v2(connection_, sql.data(), static_cast<int>(sql.size()), &statement, &rest) != SQLITE_OK) {
        fail(connection_);
    }
    if (statement == nullptr) {
        throw DatabaseError(phrase("there is no statement in this SQL"));
    }
    sqlite3_stmt* second = nullptr;
    if (const auto restBytes = static_cast<int>(sql.data() + sql.size() - rest);
        restBytes > 0 &&
        (sqlite3_prepare_v2(connection_, rest, restBytes, &second, nullptr) != SQLITE_OK || second != nullptr)) {
        sqlite3_finalize(second);
        sqlite3_finalize(statement);
        throw DatabaseError(phrase("only one statement can run at a time"));
    }
    return {statement, pool};
}

void Database::copyInto(Database& copy)
{
    constexpr int pagesAtOnce = 256;
    checkCopyLike(copy.connection_, connection_);
    sqlite3_backup* backup = sqlite3_backup_init(copy.connection_, "main", connection_, "main");
    int result = backup != nullptr ? SQLITE_OK : SQLITE_ERROR;
    while (result == SQLITE_OK) {
        result = cancelled_ && cancelled_() ? SQLITE_INTERRUPT : sqlite3_backup_step(backup, pagesAtOnce);
        const int pages = sqlite3_backup_pagecount(backup);
        reportProgress(pages - sqlite3_backup_remaining(backup), pages);
    }
    sqlite3_backup_finish(backup);
    if (result != SQLITE_DONE) {
        throw DatabaseError(sqlite3_errstr(result));
    }
}

Database::Snapshot::~Snapshot()
{
    // It fails only where a cancelled statement has ended the transaction already.
    sqlite3_exec(database_.connection_, "ROLLBACK", nullptr, nullptr, nullptr);
}

RowId Database::lastRowId() const
{
    return sqlite3_last_insert_rowid(connection_);
}

Database::Restriction::Restriction(Database& database, const std::function<bool()>& cancelled)
    : database_(database), before_(database.cancelled_),
      longestValueBefore_(sqlite3_limit(database.connection_, SQLITE_LIMIT_LENGTH, longestValueForUsers))
{
    database_.setCancellation([this, cancelled] { return cancelled() || (before_ && before_()); });
    const auto authorise = [](void*, int action, const char*, const char*, const char*, const char*) {
        return action == SQLITE_SELECT || action == SQLITE_READ || action == SQLITE_FUNCTION ||
                       action == SQLITE_RECURSIVE
                   ? SQLITE_OK
                   : SQLITE_DENY;
    };
    sqlite3_set_authorizer(database_.connection_, authorise, nullptr);
}

Database::Restriction::~Restriction()
{
    sqlite3_set_authorizer(database_.connection_, nullptr, nullptr);
    sqlite3_limit(database_.connection_, SQLITE_LIMIT_LENGTH, longestValueBefore_);
    database_.setCancellation(std::move(before_));
}

void Database::setCancellation(std::function<bool()> cancelled)
{
    cancelled_ = std::move(cancelled);
    constexpr int instructionsBetweenChecks = 20000;
    const auto ask = [](void* self) { return static_cast<Database*>(self)->cancelled_() ? 1 : 0; };
    sqlite3_progress_handler(connection_, cancelled_ ? instructionsBetweenChecks : 0, ask, this);
}

} // namespace warpline
