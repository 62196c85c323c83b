#include "model/analysis/comparison.h"

#include "model/core/function_name.h"
#include "model/core/language.h"
#include "model/core/terms.h"
#include "model/core/units.h"

#include <algorithm>
#include <cmath>

namespace warpline {
namespace {

constexpr double riskOfAnyFalseAlarm = 0.05;
constexpr double spreadOfGpuRuns = 0.04;
constexpr double spreadOfCpuRuns = 0.15;

using ItemKey = std::pair<DigestItem::Kind, std::string>;
using Sides = std::array<std::span<const RunDigest>, 2>;

/// Items that are the same thing, though perhaps under several names.
struct Match {
    std::vector<ItemKey> keys;
    const char* matchedBy = nullptr; ///< Null where only one side has it.
    bool isTotal = false;
};

struct SideOfMatch {
    std::vector<RunTime> times;
    const DigestItem* item = nullptr; ///< The longest, in the first run that has any.
    const std::string* name = nullptr;
    double count = 0;
};

/// By name, then what is left by its place in the design, and then by its name without what was generated.
std::vector<Match> matchItems(const Sides& sides)
{
    struct Seen {
        unsigned sides = 0;
        std::string element;
    };
    std::map<ItemKey, Seen> left;
    for (unsigned side = 0; side < 2; ++side) {
        for (const RunDigest& run : sides.at(side)) {
            for (const auto& [key, item] : run.items) {
                left[key] = {left[key].sides | (1U << side), item.element};
            }
        }
    }
    std::vector<Match> matches;
    const auto matchBy = [&](const char* how, const auto& labelOf) {
        std::map<ItemKey, std::pair<unsigned, Match>> groups;
        for (const auto& [key, seen] : left) {
            auto& [inSides, match] = groups[{key.first, labelOf(key.second, seen)}];
            inSides |= seen.sides;
            match.keys.push_back(key);
        }
        for (auto& [label, group] : groups) {
            if (how == nullptr || (group.first == 3 && !label.second.empty())) {
                std::ranges::for_each(group.second.keys, [&left](const ItemKey& key) { left.erase(key); });
                matches.push_back({std::move(group.second.keys), how});
            }
        }
    };
    const auto byName = [](const std::string& name, const Seen&) { return name; };
    matchBy("name", byName);
    matchBy("element", [](const std::string&, const Seen& seen) { return seen.element; });
    matchBy("similar name", [](const std::string& name, const Seen&) { return withoutGeneratedParts(name); });
    matchBy(nullptr, byName);
    return matches;
}

SideOfMatch sideOf(const Match& match, std::span<const RunDigest> runs)
{
    SideOfMatch side;
    for (const RunDigest& run : runs) {
        RunTime time;
        const bool isFirst = side.item == nullptr;
        double longest = 0;
        bool isTimed = true;
        for (const ItemKey& key : match.keys) {
            const auto found = run.items.find(key);
            if (found == run.items.end()) {
                continue;
            }
            const DigestItem& item = found->second;
            if (isFirst && (side.item == nullptr || item.time.total > longest)) {
                longest = item.time.total;
                side.item = &item;
                side.name = &found->first.second;
            }
            isTimed = isTimed && item.isTimed;
            time.total += item.time.total;
            time.batches.insert(time.batches.end(), item.time.batches.begin(), item.time.batches.end());
            side.count += static_cast<double>(item.count) / static_cast<double>(runs.size());
        }
        side.times.insert(side.times.end(), isTimed && time.total > 0 ? 1 : 0, time);
    }
    return side;
}

double meanTimeOf(const SideOfMatch& side)
{
    double mean = 0;
    for (const RunTime& time : side.times) {
        mean += time.total / static_cast<double>(side.times.size());
    }
    return mean;
}

std::vector<Column> comparisonColumns()
{
    const auto forPrograms = [](const char* key, Unit unit) { return Column{key, "", unit, Audience::Programs}; };
    std::vector<Column> columns{{"title", phrase("Name"), Unit::Text, Audience::People},
                                forPrograms("name", Unit::Text),
                                {"before_ns", phrase("Before"), Unit::Duration},
                                {"after_ns", phrase("After"), Unit::Duration},
                                {"change", phrase("Change"), Unit::Change},
                                {"interval", phrase("Interval"), Unit::Text, Audience::People},
                                forPrograms("change_low", Unit::Change),
                                forPrograms("change_high", Unit::Change),
                                forPrograms("significant", Unit::Flag),
                                {"status", phrase("Verdict"), Unit::Term},
                                {"details", phrase("What else changed"), Unit::Text, Audience::People},
                                forPrograms("kind", Unit::Text),
                                forPrograms("matched_by", Unit::Text),
                                forPrograms("before_name", Unit::Text)};
    for (const std::string part : {"count", "block", "grid", "occupancy", "bytes"}) {
        columns.push_back({"before_" + part, "", Unit::Text, Audience::Programs});
        columns.push_back({"after_" + part, "", Unit::Text, Audience::Programs});
    }
    columns.push_back(forPrograms("runs_left_out", Unit::Count));
    return columns;
}

/// Appends each pair of cells, and returns those that differ in words.
std::string addDetails(std::vector<Cell>& cells, const SideOfMatch& before, const SideOfMatch& after, bool isTotal)
{
    std::string words;
    const auto add = [&](const std::string& title, Unit unit, const auto& cellOf) {
        for (const SideOfMatch* side : {&before, &after}) {
            cells.push_back(side->item != nullptr && (!isTotal || unit == Unit::Count) ? cellOf(*side) : Cell());
        }
        if (const Cell& old = cells[cells.size() - 2];
            old != cells.back() && before.item != nullptr && after.item != nullptr) {
            words += (words.empty() ? "" : "; ") + title + ' ' + formatCell(old, unit) + " → " +
                     formatCell(cells.back(), unit);
        }
    };
    add(phrase("count"), Unit::Count,
        [](const SideOfMatch& side) { return Cell(std::int64_t{std::llround(side.count)}); });
    add(phrase("block"), Unit::Text, [](const SideOfMatch& side) { return side.item->block; });
    add(phrase("grid"), Unit::Text, [](const SideOfMatch& side) { return side.item->grid; });
    add(phrase("occupancy"), Unit::Ratio, [](const SideOfMatch& side) { return side.item->occupancy; });
    add(phrase("size"), Unit::Bytes, [](const SideOfMatch& side) { return side.item->bytes; });
    return words;
}

Row rowOfMatch(const Match& match, const SideOfMatch& before, const SideOfMatch& after, double risk, double spread)
{
    constexpr std::array kinds{"kernel", "transfer", "function"};
    const DigestItem::Kind kind = match.keys.front().first;
    const bool isKernel = kind == DigestItem::Kind::Kernel;
    const std::string name = !match.isTotal ? *(after.name != nullptr ? after : before).name
                             : isKernel     ? "(all kernels)"
                                            : "(all functions)";
    const std::string title = isKernel && !match.isTotal ? std::string(shortName(name)) : translatedTerm(name);
    const auto timeOf = [](double timeNs) { return timeNs > 0 ? Cell(std::int64_t{std::llround(timeNs)}) : Cell(); };
    Row row{{title, name, timeOf(meanTimeOf(before)), timeOf(meanTimeOf(after))}};
    std::int64_t runsLeftOut = 0;
    if (before.times.empty() || after.times.empty()) {
        row.cells.resize(row.cells.size() + 5);
        row.cells.emplace_back(before.item == nullptr ? "new" : after.item == nullptr ? "gone" : "untimed");
    } else {
        const ChangeInterval change = changeBetween(before.times, after.times, risk, spread);
        runsLeftOut = change.runsLeftOut;
        const double beforeNs = std::max(std::round(change.before), 1.0);
        const char* direction = change.low > 0 ? "slower" : "faster";
        row.cells = {title,
                     name,
                     timeOf(change.before),
                     timeOf(change.after),
                     (std::round(change.after) / beforeNs) - 1,
                     formatChange(change.low) + " … " +
                         (change.high >= 10 && change.low < 0 ? ">" + formatChange(10) : formatChange(change.high)),
                     change.low,
                     change.high,
                     std::int64_t{change.isSignificant() ? 1 : 0},
                     change.isSignificant() ? direction : "within noise"};
    }
    const std::size_t details = row.cells.size();
    row.cells.insert(row.cells.end(), {Cell(), match.isTotal ? "total" : kinds.at(static_cast<std::size_t>(kind)),
                                       match.matchedBy != nullptr ? Cell(match.matchedBy) : Cell(),
                                       before.name != nullptr && !match.isTotal ? Cell(*before.name) : Cell()});
    std::string words = addDetails(row.cells, before, after, match.isTotal);
    if (!match.isTotal && before.name != nullptr && *before.name != name) {
        words += (words.empty() ? "" : "; ") + phrase("was {0}", shortName(*before.name));
    }
    if (runsLeftOut > 0) {
        words += (words.empty() ? "" : "; ") + phrase("far slower runs left out: {0}", formatCount(runsLeftOut));
    }
    row.cells.emplace_back(runsLeftOut);
    row.cells[details] = words;
    row.subject = isKernel && !match.isTotal && after.item != nullptr ? Subject::kernel(after.item->name) : Subject();
    return row;
}

std::string noteOn(const Sides& sides, double spread)
{
    const auto& [before, after] = sides;
    std::string note = before.size() + after.size() == 2
                           ? phrase("One run a side cannot show how runs vary, so the intervals are estimates that "
                                    "assume {0}. Give five runs a side to measure it.",
                                    formatPercent(spread))
                           : phrase("Runs: {0} before and {1} after. The intervals hold together with 95% confidence.",
                                    formatCount(std::ssize(before)), formatCount(std::ssize(after)));
    if (!std::ranges::all_of(before, &RunDigest::isComplete) || !std::ranges::all_of(after, &RunDigest::isComplete)) {
        note += ' ' + phrase("A run is incomplete, so its times may be too low.");
    }
    if (before.front().devices != after.front().devices && !before.front().devices.empty() &&
        !after.front().devices.empty()) {
        note += ' ' +
                phrase("The devices differ: {0} before, and {1} after.", before.front().devices, after.front().devices);
    }
    return note;
}

} // namespace

Table comparisonTable(std::span<const RunDigest> before, std::span<const RunDigest> after)
{
    const Sides sides{before, after};
    std::vector<Match> matches = matchItems(sides);
    // Work that was split or fused, or that slows a little everywhere, shows only in the sum.
    for (const auto kind : {DigestItem::Kind::Kernel, DigestItem::Kind::Function}) {
        Match total{.isTotal = true};
        int parts = 0;
        for (const Match& match : matches) {
            if (match.keys.front().first == kind) {
                total.keys.insert(total.keys.end(), match.keys.begin(), match.keys.end());
                ++parts;
            }
        }
        matches.insert(matches.end(), parts > 1 ? 1 : 0, total);
    }
    std::vector<std::array<SideOfMatch, 2>> pairs;
    double wholeNs = 1;
    for (const Match& match : matches) {
        pairs.push_back({sideOf(match, before), sideOf(match, after)});
        wholeNs += meanTimeOf(pairs.back()[0]);
    }
    const double spread = std::ranges::any_of(after, &RunDigest::ranOnCpu) ? spreadOfCpuRuns : spreadOfGpuRuns;
    Table table{.columns = comparisonColumns(), .note = noteOn(sides, spread)};
    for (std::size_t index = 0; index < matches.size(); ++index) {
        // The rows share the risk, most of it by their time, so that many small kernels do not blunt the test of a
        // large one.
        const double weight =
            (0.9 * meanTimeOf(pairs[index][0]) / wholeNs) + (0.1 / static_cast<double>(matches.size()));
        table.rows.push_back(
            rowOfMatch(matches[index], pairs[index][0], pairs[index][1], riskOfAnyFalseAlarm * weight, spread));
    }
    std::ranges::stable_sort(table.rows, std::greater(), [first = table.columnIndex("before_ns")](const Row& row) {
        const auto timeOf = [&row](std::size_t column) {
            return std::holds_alternative<std::int64_t>(row.cells[column]) ? std::get<std::int64_t>(row.cells[column])
                                                                           : 0;
        };
        return std::pair(std::abs(timeOf(first + 1) - timeOf(first)), timeOf(first + 1));
    });
    return table;
}

std::vector<std::size_t> slowdownsIn(const Table& comparison, double share)
{
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < comparison.rows.size(); ++row) {
        if (comparison.at(row, "status") == Cell("slower") &&
            std::get<double>(comparison.at(row, "change")) > share + 1e-12) {
            rows.push_back(row);
        }
    }
    return rows;
}

} // namespace warpline
