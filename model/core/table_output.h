// Writes a table as text for people, or as CSV or JSON for programs.
#pragma once

#include "model/core/table.h"

#include <iosfwd>

namespace warpline {

enum class OutputFormat : std::uint8_t { Text, Csv, Json };

void writeTable(std::ostream& out, const Table& table, OutputFormat format);

/// The first row as text, with a line for each column.
void writeAsList(std::ostream& out, const Table& table);

} // namespace warpline
