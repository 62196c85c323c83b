// Reads a table of text as profilers write it and as spreadsheets save it, a row at a time.
#pragma once

#include "model/formats/common/byte_stream.h"
#include "model/formats/common/staging.h"

namespace warpline::formats {

inline constexpr std::size_t longestLine = std::size_t{16} << 20U;
inline constexpr std::int64_t mostBytesAboveHeader = std::int64_t{64} << 20U;

/// Lines, with any of the three line ends.
class LineReader {
public:
    explicit LineReader(std::unique_ptr<ByteStream> bytes) : bytes_(std::move(bytes)) {}

    bool next(std::string& line);
    [[nodiscard]] std::int64_t number() const { return number_; }
    [[nodiscard]] std::int64_t unendedLine() const { return unendedLine_; } ///< The last, where it has no line end.
    [[nodiscard]] bool isBroken() const { return bytes_->isBroken(); }

private:
    std::unique_ptr<ByteStream> bytes_;
    std::string_view rest_;
    std::int64_t number_ = 0;
    std::int64_t unendedLine_ = 0;
    bool afterReturn_ = false;
};

/// A header. Columns are found by their letters and digits alone, in lower case.
class Columns {
public:
    Columns() = default;
    explicit Columns(std::span<const std::string> titles);

    /// The first of the keys that is there, which are joined by '|'. Otherwise a place where every row is empty.
    [[nodiscard]] std::size_t operator[](std::string_view keys) const;
    [[nodiscard]] bool has(std::string_view keys) const { return (*this)[keys] != SIZE_MAX; }
    [[nodiscard]] const std::vector<std::string>& keys() const { return keys_; }
    [[nodiscard]] const std::vector<std::string>& titles() const { return titles_; }

private:
    std::vector<std::string> keys_;
    std::vector<std::string> titles_;
};

/// How to get from a number in a unit to nanoseconds or bytes.
struct Scale {
    int exponent = 0;
    std::int64_t factor = 1;
};

class CsvReader {
public:
    using Recogniser = std::function<bool(const Columns&)>;

    /// Stands after the first line that `isHeader`, if there is one.
    CsvReader(std::unique_ptr<ByteStream> bytes, Recogniser isHeader);

    [[nodiscard]] bool hasHeader() const { return separator_ != '\0'; }
    [[nodiscard]] const Columns& columns() const { return columns_; }

    /// The first lines above the header, and the profiler's remarks up to the present row.
    [[nodiscard]] const std::vector<std::string>& remarks() const { return remarks_; }

    /// Passes empty rows and remarks. A header that comes again takes the place of the first.
    bool next();
    [[nodiscard]] bool followsHeader() const { return followsHeader_; }
    [[nodiscard]] const std::vector<std::string>& cells() const { return cells_; }
    [[nodiscard]] const std::string& line() const { return line_; }
    [[nodiscard]] std::string_view text(std::size_t column) const;

    /// Unknown for an empty cell or one that is no number.
    std::int64_t number(std::size_t column, Scale scale = {}) { return numberIn(text(column), scale); }
    std::int64_t numberIn(std::string_view cell, Scale scale = {});

    /// For a table that people made. Throws FormatError for a cell that is no number, or could be two.
    [[nodiscard]] double real(std::size_t column) const;
    [[nodiscard]] std::int64_t lineNumber() const { return lineNumber_; }

    /// Throws FormatError where the file was cut short. Call it at the end.
    void requireWhole() const;

    /// For "usecond", "ms", "Kbyte/block" or "MB". Throws FormatError for one that it does not know.
    [[nodiscard]] Scale scaleOf(std::string_view unit, std::int64_t bytesPerKilo) const;

    /// Passes on what was ambiguous or broken. Call it at the end.
    void conclude(Staging& staging) const;

private:
    bool readRow();
    bool takeAsHeader();
    void chooseDecimalMark();

    struct Ahead {
        std::string line;
        std::int64_t number;
    };

    LineReader lines_;
    Recogniser isHeader_;
    char separator_ = '\0';
    char decimalMark_ = '.';
    bool markIsGuessed_ = false;
    bool followsHeader_ = false;
    bool isAtHeader_ = true;
    bool isCut_ = false;
    std::size_t fewestCells_ = SIZE_MAX;
    std::string ambiguity_;
    std::string rounded_;
    Columns columns_;
    std::vector<std::string> remarks_;
    std::deque<Ahead> ahead_;
    std::string line_;
    std::int64_t lineNumber_ = 0;
    std::vector<std::string> cells_;
};

} // namespace warpline::formats
