// The result of every analysis: typed columns with units, and rows that each carry a subject.
#pragma once

#include "model/core/subject.h"

#include <span>
#include <string>
#include <variant>
#include <vector>

namespace warpline {

/// std::monostate is "unknown". A list of numbers is the sides of a block or a grid.
using Cell = std::variant<std::monostate, std::int64_t, double, std::string, std::vector<std::int64_t>,
                          std::vector<std::string>>;

/// People are shown a Kernel's short name. A Site is "path:line", of which people are shown only the file's name and
/// the line. A Share is a Ratio that the window draws as a bar. A Change is one with a sign. A Real is shown with three
/// digits. A Term is one of Warpline's own words, which people are shown in their language.
enum class Unit : std::uint8_t {
    Text,
    Term,
    Kernel,
    Site,
    Index,
    Count,
    Duration,
    Time,
    Bytes,
    BytesPerSecond,
    Ratio,
    Share,
    Change,
    Real,
    Flag
};

enum class Audience : std::uint8_t {
    All,
    People,   ///< The terminal and the window: it repeats other columns in a handier form.
    Programs, ///< CSV and JSON.
};

struct Column {
    std::string key;
    std::string title;
    Unit unit = Unit::Text;
    Audience audience = Audience::All;
};

struct Row {
    std::vector<Cell> cells;
    Subject subject;
};

struct Table {
    std::vector<Column> columns;
    std::vector<Row> rows;
    bool hasMoreRows = false; ///< The filter's limit left some out.
    std::string note;         ///< What a reader must know about the figures, such as that some are estimates.

    /// Throws std::out_of_range for a key that no column has.
    [[nodiscard]] std::size_t columnIndex(std::string_view key) const;
    [[nodiscard]] const Cell& at(std::size_t row, std::string_view key) const
    {
        return rows.at(row).cells[columnIndex(key)];
    }
};

inline constexpr const char* unknownText = "–";

/// The cell for a person to read, on one line.
std::string formatCell(const Cell& cell, Unit unit);

/// "32 × 8", leaving out the trailing sides that are 1.
std::string formatSides(std::span<const std::int64_t> sides);

/// Makes control characters and broken UTF-8 harmless in a terminal or a label.
std::string printable(std::string_view text);

constexpr bool isNumeric(Unit unit)
{
    return unit != Unit::Text && unit != Unit::Term && unit != Unit::Kernel && unit != Unit::Site && unit != Unit::Flag;
}

} // namespace warpline
