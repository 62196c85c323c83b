#include "model/design/trace_map_json.h"

#include "model/core/text_file.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace warpline {
namespace {

using Json = nlohmann::json;

constexpr const char* formatName = "warpline-trace-map";
constexpr int formatVersion = 1;
constexpr std::size_t deepestElement = 256;
constexpr std::array<std::string_view, 8> roleNames{"",          "task",   "input",     "output",
                                                    "processor", "memory", "connector", "allocation"};

class Fault : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// One object of the file. Its keys may be in either case.
class Object {
public:
    Object(const Json& json, std::string title) : json_(json), title_(std::move(title))
    {
        if (!json.is_object()) {
            throw Fault(title_ + " must be an object");
        }
    }

    [[nodiscard]] const std::string& title() const { return title_; }

    [[nodiscard]] const Json* value(const std::string& key) const
    {
        for (auto entry = json_.begin(); entry != json_.end(); ++entry) {
            if (lowered(entry.key()) == key && !entry->is_null()) {
                return &*entry;
            }
        }
        return nullptr;
    }

    [[nodiscard]] std::string text(const std::string& key, bool isRequired = false) const
    {
        const Json* found = value(key);
        if (found != nullptr ? !found->is_string() : isRequired) {
            throw Fault(fmt::format("{} needs a string as its \"{}\"", title_, key));
        }
        return found != nullptr ? found->get<std::string>() : "";
    }

    [[nodiscard]] const Json& list(const std::string& key, bool isRequired = false) const
    {
        static const Json none = Json::array();
        const Json* found = value(key);
        if (found != nullptr ? !found->is_array() : isRequired) {
            throw Fault(fmt::format("{} needs an array as its \"{}\"", title_, key));
        }
        return found != nullptr ? *found : none;
    }

private:
    const Json& json_;
    std::string title_;
};

class Reader {
public:
    TraceMap read(const Json& json)
    {
        const Object root(json, "the map");
        if (lowered(root.text("format")) != formatName) {
            throw Fault(fmt::format(R"(it is no trace map, which has "format": "{}")", formatName));
        }
        if (const Json* version = root.value("version"); version == nullptr || *version != formatVersion) {
            throw Fault(
                version != nullptr && version->is_number() && *version > formatVersion
                    ? fmt::format("it has version {}, and this Warpline reads {}", version->dump(), formatVersion)
                    : fmt::format("it needs \"version\": {}", formatVersion));
        }
        map_.model = root.text("model");
        map_.generator = root.text("generator");
        readElements(root.list("elements", true));
        for (const Json& step : root.list("steps")) {
            readStep({step, fmt::format("step {}", map_.steps.size() + 1)});
        }
        for (std::size_t number = 0; const Json& symbol : root.list("symbols")) {
            readSymbol({symbol, fmt::format("symbol {}", ++number)});
        }
        if (const Json* attach = root.value("attach")) {
            readAttach(*attach);
        }
        if (const ElementIndex element = map_.cycleOfLinks(); element != noElement) {
            throw Fault("the trace has a cycle: " + map_.describe(element) + " is made from itself");
        }
        return std::move(map_);
    }

private:
    [[nodiscard]] ElementIndex resolve(const Json& id, const std::string& user) const
    {
        if (!id.is_string()) {
            throw Fault(user + " must name elements by their ids, as strings");
        }
        const ElementIndex element = map_.find(id.get<std::string>());
        if (element == noElement) {
            throw Fault(fmt::format("{} refers to \"{}\", which is no element's id", user, id.get<std::string>()));
        }
        return element;
    }

    [[nodiscard]] ElementList resolveAll(const Json& ids, const std::string& user) const
    {
        ElementList elements;
        for (const Json& id : ids) {
            elements.push_back(resolve(id, user));
        }
        return elements;
    }

    void addElement(const Json& json)
    {
        const std::size_t index = map_.elements().size();
        const std::string id = Object(json, fmt::format("element {}", index + 1)).text("id", true);
        const Object object(json, fmt::format("element \"{}\"", id));
        const Json* line = object.value("line");
        if (line != nullptr && (!line->is_number() || *line < 1 || *line > INT32_MAX || *line != line->get<int>())) {
            throw Fault(object.title() + " needs a whole number from 1 as its \"line\"");
        }
        const auto* role = std::ranges::find(roleNames, lowered(object.text("role")));
        if (map_.add({.id = id,
                      .type = object.text("type", true),
                      .name = object.value("name") != nullptr ? object.text("name") : id,
                      .detail = object.text("detail"),
                      .file = object.text("file"),
                      .line = line != nullptr ? line->get<int>() : 0,
                      .role = role != roleNames.end() ? static_cast<Role>(role - roleNames.begin()) : Role::None}) !=
            index) {
            throw Fault(fmt::format("two elements have the id \"{}\"", id));
        }
    }

    void readElements(const Json& elements)
    {
        for (const Json& element : elements) {
            addElement(element);
        }
        for (ElementIndex index = 0; index < elements.size(); ++index) {
            const Object object(elements[index], map_.describe(index));
            if (const Json* parent = object.value("parent")) {
                map_[index].parent = resolve(*parent, object.title());
            }
            map_[index].ends = resolveAll(object.list("ends"), object.title());
        }
        if (const ElementIndex element = map_.cycleOfParents(); element != noElement) {
            throw Fault("the parents have a cycle: " + map_.describe(element) + " is its own ancestor");
        }
        for (ElementIndex index = 0; index < elements.size(); ++index) {
            std::size_t depth = 0;
            for (ElementIndex above = map_[index].parent; above != noElement; above = map_[above].parent) {
                if (++depth > deepestElement) {
                    throw Fault(fmt::format("{} has more than {} ancestors", map_.describe(index), deepestElement));
                }
            }
        }
    }

    void readStep(const Object& step)
    {
        map_.steps.push_back(step.value("name") != nullptr ? step.text("name") : step.title());
        const std::string title = fmt::format("a link of step \"{}\"", map_.steps.back());
        for (const Json& json : step.list("links", true)) {
            const Object link(json, title);
            map_.link(map_.steps.size() - 1, resolveAll(link.list("from", true), title),
                      resolveAll(link.list("to", true), title));
        }
    }

    void readSymbol(const Object& symbol)
    {
        const ElementIndex element = resolve(symbol.text("element", true), symbol.title());
        if (symbol.text("name").empty() && symbol.text("uid").empty()) {
            throw Fault(fmt::format(R"(the symbol of {} needs a "name" or a "uid")", map_.describe(element)));
        }
        for (const bool isUid : {false, true}) {
            if (const std::string text = symbol.text(isUid ? "uid" : "name"); !text.empty()) {
                map_.addSymbol({element, text, isUid});
            }
        }
    }

    void readAttach(const Json& json)
    {
        const Object attach(json, "\"attach\"");
        for (auto entry = json.begin(); entry != json.end(); ++entry) {
            const std::string what = lowered(entry.key());
            for (const Json& type : attach.list(what)) {
                if (!type.is_string()) {
                    throw Fault(fmt::format(R"("attach" needs types, as strings, for "{}")", what));
                }
                map_.attach[what].push_back(type.get<std::string>());
            }
        }
    }

    TraceMap map_;
};

std::string quoted(const std::string& text)
{
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string idsOf(const TraceMap& map, const ElementList& elements)
{
    std::vector<std::string> ids;
    std::ranges::transform(elements, std::back_inserter(ids), [&map](auto one) { return quoted(map[one].id); });
    return fmt::format("[{}]", fmt::join(ids, ", "));
}

std::string jsonOf(const TraceMap& map, const Element& element)
{
    std::string text = fmt::format(R"({{"id": {}, "type": {}, "name": {})", quoted(element.id), quoted(element.type),
                                   quoted(element.name));
    const auto add = [&text](const char* key, const std::string& value) {
        text += value.empty() ? "" : fmt::format(", \"{}\": {}", key, quoted(value));
    };
    add("detail", element.detail);
    add("parent", element.parent != noElement ? map[element.parent].id : "");
    add("role", std::string(roleNames.at(static_cast<std::size_t>(element.role))));
    text += element.ends.empty() ? "" : ", \"ends\": " + idsOf(map, element.ends);
    add("file", element.file);
    return text + (element.line > 0 ? fmt::format(", \"line\": {}}}", element.line) : "}");
}

/// An item a line, so that two versions of a map compare well.
std::string listOf(const std::vector<std::string>& items, const std::string& indent)
{
    return items.empty() ? "[]" : fmt::format("[\n{0}  {1}\n{0}]", indent, fmt::join(items, ",\n  " + indent));
}

} // namespace

Result<TraceMap> parseTraceMap(std::string_view text)
{
    // What stands above the first line that opens the object is blanked, so that errors keep their lines.
    std::string body(text);
    const std::size_t first = body.find_first_not_of(" \t\r\n");
    if (const std::size_t start = body.find("\n{");
        first != std::string::npos && body[first] != '{' && body[first] != '[' && start != std::string::npos) {
        std::replace_if(
            body.begin(), body.begin() + static_cast<std::ptrdiff_t>(start), [](char letter) { return letter != '\n'; },
            ' ');
    }
    try {
        return Reader().read(Json::parse(body, nullptr, true, true));
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what();
        return Error{fmt::format("it is not JSON: {:.300}", cause.substr(cause.find("] ") + 2))};
    } catch (const Fault& fault) {
        return Error{fault.what()};
    }
}

std::string toJson(const TraceMap& map)
{
    std::vector<std::string> elements;
    for (const Element& element : map.elements()) {
        elements.push_back(jsonOf(map, element));
    }
    std::vector<std::vector<std::string>> links(map.steps.size());
    for (const Link& link : map.links()) {
        links.at(link.step).push_back(
            fmt::format(R"({{"from": {}, "to": {}}})", idsOf(map, link.from), idsOf(map, link.to)));
    }
    std::vector<std::string> steps;
    steps.reserve(links.size());
    for (std::size_t step = 0; step < links.size(); ++step) {
        steps.push_back(
            fmt::format(R"({{"name": {}, "links": {}}})", quoted(map.steps[step]), listOf(links[step], "    ")));
    }
    std::vector<std::string> symbols;
    for (const Symbol& symbol : map.symbols()) {
        symbols.push_back(fmt::format(R"({{"element": {}, "{}": {}}})", quoted(map[symbol.element].id),
                                      symbol.isUid ? "uid" : "name", quoted(symbol.text)));
    }
    return fmt::format(
        "{{\n  \"format\": \"{}\", \"version\": {}, \"model\": {}, \"generator\": {},\n  \"elements\": {},\n"
        "  \"steps\": {},\n  \"symbols\": {},\n  \"attach\": {}\n}}\n",
        formatName, formatVersion, quoted(map.model), quoted(map.generator), listOf(elements, "  "),
        listOf(steps, "  "), listOf(symbols, "  "), Json(map.attach).dump());
}

} // namespace warpline
