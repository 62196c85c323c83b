#include "model/design/outline.h"

#include "model/core/function_name.h"
#include "model/core/language.h"

#include <fmt/core.h>
#include <ranges>

namespace warpline {
namespace {

constexpr std::size_t mostRangeElements = 50'000;
constexpr std::size_t deepestRange = 64;

} // namespace

std::string elementIdOf(Database& database, RowId stack)
{
    return stack == 0 ? ""
                      : database
                            .text("SELECT s.name FROM stack_scope t JOIN scope s ON s.id = t.scope "
                                  "WHERE t.stack = ? AND s.type = 'Element'",
                                  stack)
                            .value_or("");
}

ElementIndex Outline::child(ElementIndex parent, Element element, std::string_view key)
{
    element.parent = parent;
    element.id = parent != noElement ? fmt::format("{}/{}", map_[parent].id, key) : std::string(key);
    // Names are the user's, and "a/b" at the top is not "b" in "a".
    for (ElementIndex same = map_.find(element.id);
         same != noElement && (map_[same].parent != parent || map_[same].type != element.type);
         same = map_.find(element.id)) {
        element.id += '\'';
    }
    return map_.add(std::move(element));
}

ElementIndex Outline::scope(RowId id)
{
    if (const auto known = scopes_.find(id); known != scopes_.end()) {
        return known->second;
    }
    Query row = recording_.database().query("SELECT parent, type, name, detail FROM scope WHERE id = ?", id);
    if (!row.next()) {
        return noElement;
    }
    const ElementIndex parent = row.integer(0) < id ? scope(row.integer(0)) : noElement;
    Element element{.type = row.text(1), .name = row.text(2), .detail = row.text(3), .parent = parent};
    element.id = parent != noElement ? map_[map_.withAncestors({parent}).back()].id + '.' + element.name : element.name;
    element.detail = element.detail != element.name ? element.detail : "";
    return scopes_[id] = map_.add(std::move(element));
}

ElementIndex Outline::ofScope(RowId stack)
{
    return scope(recording_.database().integer("SELECT scope FROM stack_scope WHERE stack = ?", stack).value_or(0));
}

ElementIndex Outline::ofRange(const RangeTree& tree, std::size_t range)
{
    ranges_.resize(tree.ranges().size(), noElement);
    std::vector<std::size_t> unseen;
    std::size_t above = range;
    for (; above != RangeTree::none && ranges_[above] == noElement; above = tree.ranges()[above].parent) {
        unseen.push_back(above);
    }
    ElementIndex parent = above != RangeTree::none ? ranges_[above] : noElement;
    for (const std::size_t index : std::views::reverse(unseen)) {
        const RangeTree::Range& one = tree.ranges()[index];
        const std::tuple key(parent, one.name, one.stack);
        if (const auto known = rangesByName_.find(key); known != rangesByName_.end()) {
            parent = known->second;
        } else if (rangesByName_.size() >= mostRangeElements) {
            const bool isInRest = parent != noElement && map_[parent].type == "Ranges";
            parent = isInRest ? parent : child(parent, {.type = "Ranges", .name = phrase("further ranges")}, "…");
        } else if (parent == noElement || map_.withAncestors({parent}).size() < deepestRange) {
            const std::string name = recording_.name(one.name);
            const std::string id = elementIdOf(recording_.database(), one.stack);
            parent = rangesByName_[key] = id.empty()
                                              ? child(parent, {.type = "Range", .name = name}, name)
                                              : map_.add({.id = id, .type = "Element", .name = name, .parent = parent});
        }
        ranges_[index] = parent;
    }
    return parent;
}

ElementIndex Outline::ofCode(ElementIndex parent, RowId stack)
{
    // With no line, the program's own frames are those outside any shared library.
    Query row = recording_.database().query(R"sql(
        SELECT f.path, c.line, n.text, m.text FROM stack c JOIN stack_frame s ON s.stack = c.id JOIN frame r ON r.id = s.frame
        LEFT JOIN source_file f ON f.id = c.file LEFT JOIN name n ON n.id = r.function LEFT JOIN name m ON m.id = r.module
        WHERE c.id = ? AND (c.site IS NULL OR s.position = c.site)
        ORDER BY m.text IS NULL OR m.text LIKE '%.so' OR m.text LIKE '%.so.%', s.position LIMIT 1)sql",
                                            stack);
    if (!row.next()) {
        return parent;
    }
    const std::string path = row.text(0);
    const int line = static_cast<int>(row.integer(1));
    const std::string whole = path.empty() ? row.text(3) : path;
    const std::string file = Path(whole).filename();
    if (!whole.empty()) {
        parent = child(parent, {.type = "File", .name = file, .file = path}, whole);
    }
    if (const std::string function = row.text(2); !function.empty()) {
        parent = child(parent, {.type = "Function", .name = std::string(shortName(function))}, shortName(function));
    }
    return path.empty()
               ? parent
               : child(parent, {.type = "Site", .name = fmt::format("{}:{}", file, line), .file = path, .line = line},
                       std::to_string(line));
}

ElementIndex Outline::ofKernel(ElementIndex parent, RowId name, RowId stack)
{
    Query row = recording_.database().query(
        "SELECT n.text, t.backward FROM stack_scope t JOIN name n ON n.id = t.operator WHERE t.stack = ?", stack);
    if (row.next()) {
        const std::string pass = row.integer(1) != 0 ? "backward" : "";
        parent = child(parent, {.type = "Operator", .name = row.text(0), .detail = pass},
                       pass.empty() ? row.text(0) : row.text(0) + ':' + pass);
    }
    const std::string text = recording_.name(name);
    return child(parent, {.type = "Kernel", .name = text}, text);
}

ElementIndex Outline::unattributed()
{
    return child(noElement, {.type = "Unattributed", .name = "unattributed"}, "unattributed");
}

} // namespace warpline
