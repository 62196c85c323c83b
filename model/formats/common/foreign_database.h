// Another tool's SQLite file: read-only, never trusted, and with columns that differ from version to version.
#pragma once

#include "model/formats/common/staging.h"

#include <set>

namespace warpline::formats {

/// A row whose columns are found by name. What the table lacks is unknown, or empty.
class ForeignRow {
public:
    explicit ForeignRow(Query& query);

    /// Of the first of the names, joined by '|', that the table has. They must be literals.
    std::int64_t operator[](const char* names) const;
    [[nodiscard]] std::string_view text(const char* names) const;

private:
    [[nodiscard]] int columnOf(const char* names) const;

    Query& query_;
    std::unordered_map<std::string, int> columns_;
    mutable std::unordered_map<const char*, int> found_;
};

class ForeignDatabase {
public:
    explicit ForeignDatabase(const Path& path);

    [[nodiscard]] bool has(const std::string& table) const { return tables_.contains(table); }
    [[nodiscard]] const std::set<std::string>& tables() const { return tables_; }

    /// Does nothing where there is no such table or view. `extra` is more columns, after a comma.
    void forEach(const std::string& table, const std::function<void(const ForeignRow&)>& use,
                 std::string_view extra = {});

    /// The column `value` by the column `key`.
    std::unordered_map<std::int64_t, std::string> strings(const std::string& table, const char* key, const char* value);

    [[nodiscard]] bool hasRows(const std::string& table);

    std::function<void(std::int64_t rows)> onRows;

private:
    Database database_;
    std::int64_t checksLeft_;
    std::int64_t rows_ = 0;
    Database::Restriction restriction_;
    std::set<std::string> tables_;
};

} // namespace warpline::formats
