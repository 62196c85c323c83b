#include "model/formats/common/csv_reader.h"

#include "model/core/text_file.h"
#include "model/core/units.h"
#include "model/formats/common/csv_numbers.h"
#include "model/formats/common/decimal.h"
#include "model/formats/common/format_error.h"
#include "model/formats/common/vocabulary.h"

#include <algorithm>
#include <charconv>
#include <fmt/core.h>

namespace warpline::formats {
namespace {

constexpr std::string_view noBreakSpace = "\u00a0";
constexpr std::size_t mostRemarks = 1000;
constexpr std::size_t bytesReadAhead = std::size_t{2} << 20U;

/// False where the line ends within quotes.
bool split(std::string_view line, char separator, std::vector<std::string>& cells)
{
    cells.assign(1, {});
    bool inQuotes = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char letter = line[at];
        if (letter == '"' && inQuotes && line.substr(at + 1).starts_with('"')) {
            cells.back() += line[at++];
        } else if (letter == '"' && (inQuotes || trimmed(cells.back()).empty())) {
            inQuotes = !inQuotes;
        } else if (letter == separator && !inQuotes) {
            cells.emplace_back();
        } else {
            cells.back() += letter;
        }
    }
    return !inQuotes;
}

bool isRemark(std::string_view line)
{
    line.remove_prefix(line.starts_with('"') ? 1 : 0);
    return line.starts_with("==") || line.starts_with('#');
}

[[noreturn]] void refuseLongLine(std::int64_t number)
{
    throw FormatError(fmt::format("has a line ({}) that is longer than the limit of {}.", number,
                                  formatBytes(std::int64_t{longestLine})));
}

} // namespace

bool LineReader::next(std::string& line)
{
    line.clear();
    ++number_;
    while (true) {
        rest_ = rest_.empty() ? bytes_->next() : rest_;
        if (rest_.empty()) {
            unendedLine_ = line.empty() ? unendedLine_ : number_;
            return !line.empty() && !bytes_->isBroken();
        }
        rest_.remove_prefix(std::exchange(afterReturn_, false) && rest_.front() == '\n' ? 1 : 0);
        const auto* end = std::ranges::find_if(rest_, [](char letter) { return letter == '\n' || letter == '\r'; });
        line.append(rest_.begin(), end);
        if (line.size() > longestLine) {
            refuseLongLine(number_);
        }
        if (end != rest_.end()) {
            afterReturn_ = *end == '\r';
            rest_ = {end + 1, rest_.end()};
            return true;
        }
        rest_ = {};
    }
}

Columns::Columns(std::span<const std::string> titles)
{
    // nvprof has both "Time" and "Time(%)".
    const auto keyOf = [](const std::string& title) {
        return plainKey(title) + (title.find('%') != std::string::npos ? "percent" : "");
    };
    std::ranges::transform(titles, std::back_inserter(keys_), keyOf);
    std::ranges::transform(titles, std::back_inserter(titles_),
                           [](const std::string& title) { return asUtf8(trimmed(title)); });
}

std::size_t Columns::operator[](std::string_view keys) const
{
    while (!keys.empty()) {
        const std::string_view key = keys.substr(0, keys.find('|'));
        if (const auto found = std::ranges::find(keys_, key); found != keys_.end()) {
            return static_cast<std::size_t>(found - keys_.begin());
        }
        keys.remove_prefix(std::min(key.size() + 1, keys.size()));
    }
    return SIZE_MAX;
}

CsvReader::CsvReader(std::unique_ptr<ByteStream> bytes, Recogniser isHeader)
    : lines_(std::move(bytes)), isHeader_(std::move(isHeader))
{
    for (std::int64_t read = 0; read < mostBytesAboveHeader && lines_.next(line_); read += std::ssize(line_) + 1) {
        for (const char separator : {',', ';', '\t', '|'}) {
            if (line_.find(separator) != std::string::npos && split(line_, separator, cells_) && takeAsHeader()) {
                separator_ = separator;
                chooseDecimalMark();
                return;
            }
        }
        if (remarks_.size() < mostRemarks && isRemark(line_)) {
            remarks_.push_back(line_);
        }
    }
}

bool CsvReader::takeAsHeader()
{
    const auto isNumber = [](const std::string& cell) {
        return !cell.empty() && cell.front() >= '0' && cell.front() <= '9';
    };
    if (std::ranges::any_of(cells_, isNumber) || !isHeader_(Columns(cells_))) {
        return false;
    }
    columns_ = Columns(cells_);
    return true;
}

/// By the cells that can be read with only one of the two.
void CsvReader::chooseDecimalMark()
{
    std::int64_t forPoint = 0;
    std::int64_t forComma = 0;
    for (std::size_t bytes = 0; bytes < bytesReadAhead && lines_.next(line_); bytes += line_.size() + 1) {
        ahead_.push_back({line_, lines_.number()});
        split(line_, separator_, cells_);
        for (std::size_t column = 0; column < std::min(cells_.size(), columns_.keys().size()); ++column) {
            if (const std::string& key = columns_.keys()[column]; key != "cc" && key != "hostname") {
                const bool withPoint = plainNumber(text(column), '.').has_value();
                const bool withComma = plainNumber(text(column), ',').has_value();
                forPoint += withPoint && !withComma ? 1 : 0;
                forComma += withComma && !withPoint ? 1 : 0;
            }
        }
    }
    markIsGuessed_ = forPoint == forComma;
    decimalMark_ = (markIsGuessed_ ? separator_ == ';' : forComma > forPoint) ? ',' : '.';
}

bool CsvReader::readRow()
{
    const auto nextLine = [this](std::string& line) {
        if (ahead_.empty()) {
            lineNumber_ = lines_.number() + 1;
            return lines_.next(line);
        }
        line = std::move(ahead_.front().line);
        lineNumber_ = ahead_.front().number;
        ahead_.pop_front();
        return true;
    };
    if (!nextLine(line_)) {
        return false;
    }
    for (std::size_t at = line_.find(noBreakSpace); at != std::string::npos; at = line_.find(noBreakSpace, at)) {
        line_.replace(at, noBreakSpace.size(), " ");
    }
    while (!split(line_, separator_, cells_) && !isRemark(line_)) {
        // Only a line with a quote can close the cell, so others need no new split.
        for (std::string more; more.find('"') == std::string::npos; line_.append("\n").append(more)) {
            isCut_ = !nextLine(more);
            if (isCut_) {
                return false;
            }
            if (line_.size() > longestLine) {
                refuseLongLine(lineNumber_);
            }
        }
    }
    return true;
}

bool CsvReader::next()
{
    while (readRow()) {
        if (isRemark(line_)) {
            remarks_.insert(remarks_.end(), remarks_.size() < 2 * mostRemarks ? 1 : 0, line_);
        } else if (cells_.size() == 1 && line_.find("=[") == std::string::npos) {
            continue; // The program's own output. The oldest logs have "key=[ value ]" and no separator.
        } else if (takeAsHeader()) {
            isAtHeader_ = true;
        } else if (std::ranges::any_of(cells_, [](const std::string& cell) { return !trimmed(cell).empty(); })) {
            const bool isShort = cells_.size() < std::min(fewestCells_, columns_.keys().size()) && cells_.size() > 1;
            const bool isOpen = cells_.size() < columns_.keys().size() && line_.rfind("=[") + 1 > line_.rfind(']') + 1;
            isCut_ =
                lineNumber_ == lines_.unendedLine() && (isOpen || (isShort && line_.find("=[") == std::string::npos));
            fewestCells_ = std::min(fewestCells_, cells_.size());
            followsHeader_ = std::exchange(isAtHeader_, false);
            return !isCut_;
        }
    }
    return false;
}

std::string_view CsvReader::text(std::size_t column) const
{
    return column < cells_.size() ? trimmed(cells_[column]) : std::string_view();
}

std::int64_t CsvReader::numberIn(std::string_view cell, Scale scale)
{
    const auto own = plainNumber(cell, decimalMark_);
    const auto other = plainNumber(cell, decimalMark_ == '.' ? ',' : '.');
    // What counts nanoseconds, bytes or things has no fraction.
    if (markIsGuessed_ && own && other && own != other && scale.exponent == 0 && scale.factor == 1 &&
        !cell.ends_with("000")) {
        return scaledDecimal(own->find('.') == std::string::npos ? *own : *other).value_or(unknown);
    }
    const bool isUsual = separator_ == ',' && cell.find(',') == std::string_view::npos;
    if (markIsGuessed_ && own && other && own != other && !isUsual && ambiguity_.empty()) {
        ambiguity_ = fmt::format("\"{}\" on line {} was read as {}", cell, lineNumber_, *own);
    }
    if (own && cell.find("E+") != std::string_view::npos && rounded_.empty()) {
        rounded_ = fmt::format("\"{}\" on line {}", cell, lineNumber_);
    }
    const auto plain = own ? own : other;
    return plain ? scaledDecimal(*plain, scale.exponent, scale.factor).value_or(unknown) : unknown;
}

double CsvReader::real(std::size_t column) const
{
    const std::string_view cell = text(column);
    const auto own = plainNumber(cell, decimalMark_);
    const auto other = plainNumber(cell, decimalMark_ == '.' ? ',' : '.');
    const std::string& title = columns_.titles().at(column);
    if (markIsGuessed_ && own && other && own != other && (separator_ != ',' || cell.find(',') != cell.npos)) {
        throw FormatError(
            fmt::format("has \"{}\" for {}, which may be {} or {}. Write it without a mark between thousands, "
                        "or with a fourth decimal.",
                        cell, title, *own, *other));
    }
    const std::string plain = own.value_or(other.value_or(""));
    double value = 0;
    const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
    if (error != std::errc() || *end != '\0') {
        throw FormatError(fmt::format("has \"{}\" for {}, which is no number.", asUtf8(cell.substr(0, 60)), title));
    }
    return value;
}

void CsvReader::requireWhole() const
{
    if (isCut_ || lines_.isBroken()) {
        throw FormatError("is cut short.");
    }
}

Scale CsvReader::scaleOf(std::string_view unit, std::int64_t bytesPerKilo) const
{
    const bool isMicro = unit.starts_with("µ") || unit.starts_with("μ") || unit.starts_with('\xb5');
    const std::string key = (isMicro ? "u" : "") + plainKey(unit.substr(0, unit.find('/')));
    for (const auto& [prefix, exponent] : {std::pair("p", -3), {"n", 0}, {"u", 3}, {"m", 6}, {"", 9}}) {
        for (const char* name : {"s", "sec", "second", "seconds"}) {
            if (key == std::string(prefix) + name) {
                return {exponent};
            }
        }
    }
    Scale decimal;
    Scale binary;
    for (const std::string prefix : {"", "k", "m", "g", "t"}) {
        if (key == prefix + "b" || key == prefix + "byte" || key == prefix + "bytes" || key == prefix + "ib") {
            return key.ends_with("ib") ? binary : decimal;
        }
        decimal.factor *= bytesPerKilo;
        binary.factor *= 1024;
    }
    throw FormatError(fmt::format("has a time or a size in the unknown unit \"{}\", near line {}.", unit, lineNumber_));
}

void CsvReader::conclude(Staging& staging) const
{
    if (!ambiguity_.empty()) {
        staging.warn("is ambiguous about whether a point or a comma marks decimals: " + ambiguity_ + '.');
    }
    if (!rounded_.empty()) {
        staging.warn("has numbers that a spreadsheet may have rounded, such as " + rounded_ + '.');
    }
    if (isCut_ || lines_.isBroken()) {
        staging.lose(loss::malformed);
        staging.warn(fmt::format("is cut short at line {}. What came before was read.", lineNumber_));
    }
}

} // namespace warpline::formats
