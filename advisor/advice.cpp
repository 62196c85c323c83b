#include "advisor/advice.h"

#include "model/core/language.h"

namespace warpline {
namespace {

Cell sidesOf(const std::optional<Extent>& extent)
{
    return extent ? Cell(std::vector(extent->begin(), extent->end())) : Cell();
}

} // namespace

std::string render(std::span<const Message> messages, const Translation& translation)
{
    std::string text;
    for (const Message& message : messages) {
        const auto translated = translation ? translation(message) : std::nullopt;
        text += (text.empty() ? "" : " ") + fillIn(translated.value_or(message.english), message.arguments);
    }
    return text;
}

Table adviceTable(std::span<const Advice> advice)
{
    Table table;
    for (const char* key : {"rule", "subject", "message", "evidence", "file", "line", "element", "current", "suggested",
                            "suggested_block", "suggested_grid", "basis", "gain_ns"}) {
        table.columns.push_back({key, key});
    }
    table.columns.push_back({"gain_is_upper_bound", "", Unit::Flag});
    table.columns.push_back({"message_id"});
    table.columns.push_back({"message_arguments"});
    table.columns.push_back({"elements"});
    for (const Advice& one : advice) {
        table.rows.push_back(
            {{one.rule, one.subjectName, render(one.change), one.evidence.empty() ? Cell() : render(one.evidence),
              one.file.empty() ? Cell() : one.file, one.line > 0 ? one.line : Cell(),
              one.elements.empty() ? Cell() : one.elements.front(), one.current, one.suggested,
              sidesOf(one.suggestedBlock), sidesOf(one.suggestedGrid),
              one.basis == Basis::Measured ? "measured" : "predicted", one.gainNs ? *one.gainNs : Cell(),
              std::int64_t{one.isUpperBound ? 1 : 0}, one.change.front().id, one.change.front().arguments,
              one.elements},
             one.subject});
    }
    return table;
}

} // namespace warpline
