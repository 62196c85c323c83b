// Threads use different bytes of one cache line, so that it moves between their cores although they share no data.
#include "advisor/rules/rules.h"
#include "model/core/language.h"

#include <set>

namespace warpline::rules {
namespace {

constexpr std::int64_t fewestContended = 1000;
constexpr double leastShareContended = 0.001;

} // namespace

std::vector<Advice> falseSharing(const Evidence& evidence)
{
    std::vector<Advice> found;
    const auto whole = static_cast<double>(
        evidence.recording().database().integer("SELECT sum(accesses) FROM memory_trace").value_or(1));
    const Table table = sharingTable(evidence.recording(), {});
    std::set<std::string> objects;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        const auto text = [&](const char* key) {
            return table.at(row, key).index() != 0 ? formatCell(table.at(row, key), Unit::Text) : "";
        };
        const auto number = [&](const char* key) {
            const auto* value = std::get_if<std::int64_t>(&table.at(row, key));
            return value != nullptr ? *value : 0;
        };
        const double share = static_cast<double>(number("accesses")) / whole;
        const std::string object = text("object").empty() ? phrase("the array") : text("object");
        if (text("kind") != "false-sharing" || number("accesses") < fewestContended || share < leastShareContended ||
            !objects.insert(object).second) {
            continue;
        }
        Advice advice{
            .subjectName = object, .subject = table.rows[row].subject, .file = text("file"), .line = number("line")};
        advice.suggested = std::int64_t{64};
        advice.change = {
            {"false-sharing.pad", "Give each thread's part of {0} a cache line of its own.", {object}},
            number("lines") > 4 * number("threads")
                ? Message{"false-sharing.chunks", "Hand out the iterations in larger chunks, as schedule(static) does."}
                : Message{"false-sharing.local",
                          "Pad and align the parts to 64 bytes, or add up in a local variable and store once."}};
        advice.evidence = {
            {"false-sharing.count",
             "Between the same barriers, {0} threads use different bytes of the same lines: {1} contended accesses, "
             "{2} of all traced.",
             {formatCount(number("threads")), formatCount(number("accesses")), formatPercent(std::min(share, 1.0))}}};
        found.push_back(std::move(advice));
    }
    return found;
}

} // namespace warpline::rules
