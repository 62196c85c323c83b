// A thin layer over SQLite's C API, with statements that are prepared once.
#pragma once

#include "model/core/table.h"

#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <unordered_map>

struct sqlite3;
struct sqlite3_stmt;

namespace warpline {

struct IntegerRows;

/// A full disk, a damaged file or a cancelled query: failures that end the whole job, wherever in it they come.
class DatabaseError : public std::runtime_error {
public:
    explicit DatabaseError(const std::string& message, bool busy = false) : std::runtime_error(message), isBusy(busy) {}

    bool isBusy; ///< Another connection is in the way, so a later try may work.
};

/// Stands for NULL in the integer columns of events, where std::optional would double their size.
inline constexpr std::int64_t unknown = INT64_MIN;

/// For a reference to another row.
constexpr std::int64_t orNull(RowId id)
{
    return id != 0 ? id : unknown;
}

template <typename Element>
std::vector<Element> arrayFromBytes(std::string_view bytes)
{
    std::vector<Element> elements(bytes.size() / sizeof(Element));
    if (!elements.empty()) {
        bytes.copy(reinterpret_cast<char*>(elements.data()), elements.size() * sizeof(Element));
    }
    return elements;
}

class Query {
public:
    /// The statements of one text of SQL.
    struct Pool {
        std::vector<sqlite3_stmt*> idle;
        int lent = 0;
    };

    Query(sqlite3_stmt* statement, Pool& home) : statement_(statement), home_(&home) { ++home.lent; }
    Query(Query&& other) noexcept;
    Query& operator=(Query&&) = delete;
    ~Query();

    /// Each binds the next parameter.
    void bind(std::int64_t value);
    void bind(std::string_view text);
    void bind(std::span<const std::byte> blob);
    void bind(const IntegerRows& rows); ///< They must outlive the query.
    template <typename Value>
    void bind(const std::optional<Value>& value)
    {
        value ? bind(*value) : bind(unknown);
    }
    template <typename Enum>
        requires std::is_enum_v<Enum>
    void bind(Enum value)
    {
        bind(static_cast<std::int64_t>(value));
    }

    void bindReal(double value);

    /// For a parameter such as ":from_ns". Nothing happens where the statement has none of that name.
    void bindNamed(const char* name, std::int64_t value);

    bool next();

    [[nodiscard]] int columnCount() const;
    [[nodiscard]] const char* columnName(int column) const;
    [[nodiscard]] bool isNull(int column) const;
    [[nodiscard]] std::int64_t integer(int column) const; ///< 0 for NULL.
    [[nodiscard]] std::int64_t integerOrUnknown(int column) const
    {
        const std::int64_t value = integer(column);
        return value == 0 && isNull(column) ? unknown : value;
    }
    [[nodiscard]] std::string text(int column) const;
    [[nodiscard]] std::string_view bytes(int column) const; ///< Until the next row.
    [[nodiscard]] Cell cell(int column) const;

    /// A blob as an array of plain structs.
    template <typename Element>
    [[nodiscard]] std::vector<Element> array(int column) const
    {
        return arrayFromBytes<Element>(bytes(column));
    }

private:
    sqlite3_stmt* statement_;
    Pool* home_;
    int bound_ = 0;
};

/// One connection, for one thread at a time.
class Database {
public:
    /// Write makes the file where there is none. Foreign reads another tool's without locks, and makes no file beside
    /// it.
    enum class Mode : std::uint8_t { Read, Write, Change, Foreign };

    Database(const std::string& path, Mode mode);
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;
    ~Database();

    void execute(const std::string& script);

    template <typename... Values>
    Query query(std::string_view sql, const Values&... values)
    {
        Query prepared = prepare(sql);
        (prepared.bind(values), ...);
        return prepared;
    }

    template <typename... Values>
    void run(std::string_view sql, const Values&... values)
    {
        query(sql, values...).next();
    }

    template <typename... Values>
    RowId insert(std::string_view sql, const Values&... values)
    {
        run(sql, values...);
        return lastRowId();
    }

    /// The first column of the first row, unless there is none or it is NULL.
    template <typename... Values>
    std::optional<std::int64_t> integer(std::string_view sql, const Values&... values)
    {
        Query rows = query(sql, values...);
        return rows.next() && !rows.isNull(0) ? std::optional(rows.integer(0)) : std::nullopt;
    }

    template <typename... Values>
    std::optional<std::string> text(std::string_view sql, const Values&... values)
    {
        Query rows = query(sql, values...);
        return rows.next() && !rows.isNull(0) ? std::optional(rows.text(0)) : std::nullopt;
    }

    /// A running query asks this now and then, and throws once it is true.
    void setCancellation(std::function<bool()> cancelled);

    /// Writes all of the database into another, also when its own file has been deleted. It can be cancelled.
    void copyInto(Database& copy);

    /// While it lives, all queries see the same state of a recording that is still being written.
    class Snapshot {
    public:
        explicit Snapshot(Database& database) : database_(database) { database.run("BEGIN"); }
        Snapshot(const Snapshot&) = delete;
        Snapshot& operator=(const Snapshot&) = delete;
        ~Snapshot();

    private:
        Database& database_;
    };

    /// While it lives, SQL can only select, and is also cancelled by `cancelled`. For SQL that a user wrote.
    class Restriction {
    public:
        Restriction(Database& database, const std::function<bool()>& cancelled);
        Restriction(const Restriction&) = delete;
        Restriction& operator=(const Restriction&) = delete;
        ~Restriction();

    private:
        Database& database_;
        std::function<bool()> before_;
        int longestValueBefore_;
    };

private:
    struct TextHash : std::hash<std::string_view> {
        using is_transparent = void; // NOLINT(readability-identifier-naming): the standard's name
    };

    Query prepare(std::string_view sql);
    void dropIdleStatements();
    [[nodiscard]] RowId lastRowId() const;

    sqlite3* connection_ = nullptr;
    std::unordered_map<std::string, Query::Pool, TextHash, std::equal_to<>> statements_;
    std::function<bool()> cancelled_;
};

template <typename Range>
std::span<const std::byte> blobOf(const Range& elements)
{
    return std::as_bytes(std::span(elements));
}

} // namespace warpline
