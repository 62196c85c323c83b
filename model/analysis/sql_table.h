// What the analyses share: SQL for the totals under a filter, and the step from a query to a table.
#pragma once

#include "model/analysis/analysis.h"

namespace warpline {

/// A subquery with the columns of event_total, which holds until the next is made for this kind.
std::string totalsSql(const Recording& recording, EventKind kind, const Filter& filter);

/// The same from segments even for the whole run, and so with the columns `detail` and `device` of a TotalKey too.
std::string rangeTotalsSql(const Recording& recording, EventKind kind, const Filter& filter);

/// A condition that `column` is in the filter's time range.
std::string inRangeSql(std::string_view column, const Filter& filter);

/// Where an imported file had only sums, the least and the longest duration are unknown.
bool hasOnlySums(const Recording& recording);
void forgetExtremesOfSums(Table& table, const Recording& recording);

/// A sum of copies' bytes, which is unknown where an imported file gave no sizes.
std::string knownBytesSql(std::string_view sum);

/// "16 × 16" from three columns such as block_x, leaving out the trailing ones that are 1.
std::string sizeSql(std::string_view prefix);

/// "/src/cg.c:88", or unknown.
Cell siteCell(const Cell& path, const Cell& line);

/// The columns for a call site: one for people, then `file` and `line` for programs.
void addSiteColumns(std::vector<Column>& columns, const std::string& title, const std::string& keyPrefix = {});

/// Takes a value for each column but those of Unit::Site, which is made from the two that follow it. `subjectOf` gets
/// the query's last value.
Table tableFrom(Database& database, const std::string& sql, std::vector<Column> columns, const Filter& filter,
                const std::function<Subject(RowId)>& subjectOf = {});

/// For tableFrom(), from `(file << 32) + line`.
Subject lineSubject(RowId packed);

/// A host function's name, short enough for a column.
std::string hostFunctionTitle(const std::string& function);

/// Shows people that title in place of the column `function`.
void addShortFunctions(Table& table);

/// Applies the filter's limit to a table that was not made by tableFrom().
void keepTop(Table& table, const Filter& filter);

} // namespace warpline
