#include "model/uml/xmi.h"

#include <algorithm>
#include <fmt/core.h>
#include <pugixml.hpp>
#include <sstream>

namespace warpline::uml {
namespace {

constexpr std::size_t deepestNesting = 500;

std::string withoutPrefix(std::string_view name)
{
    return std::string(name.substr(name.find(':') + 1));
}

/// Eclipse leaves out the type of an element whose feature allows only one, or where it is the commonest.
std::string impliedType(const std::string& tag)
{
    static const std::unordered_map<std::string, std::string> types{
        {"ownedAttribute", "Property"}, {"ownedConnector", "Connector"}, {"end", "ConnectorEnd"},
        {"ownedComment", "Comment"},    {"ownedRule", "Constraint"},     {"manifestation", "Manifestation"},
        {"ownedPort", "Port"},          {"ownedOperation", "Operation"}, {"generalization", "Generalization"}};
    const auto found = types.find(tag);
    return found != types.end() ? found->second : tag.find(':') != std::string::npos ? withoutPrefix(tag) : "";
}

void copyInto(Node& node, const pugi::xml_node& source)
{
    node.tag = source.name();
    node.type = impliedType(node.tag);
    node.text = source.text().get();
    node.offset = static_cast<std::size_t>(source.offset_debug()) - 1;
    for (const pugi::xml_attribute& attribute : source.attributes()) {
        const std::string_view name = attribute.name();
        if (name == "xmi:type" || name == "xsi:type") {
            node.type = withoutPrefix(attribute.value());
        } else if (name == "xmi:id") {
            node.id = attribute.value();
        } else {
            node.attributes.emplace_back(name, attribute.value());
        }
    }
}

std::vector<std::string> idsIn(const Node& node, std::string_view feature)
{
    std::vector<std::string> ids;
    const auto take = [&ids](const std::string& list) {
        std::istringstream words(list);
        for (std::string word; words >> word;) {
            const bool isElsewhere = word.starts_with("uml:") || word.find('#', 1) != std::string::npos;
            ids.insert(ids.end(), isElsewhere ? 0 : 1, word.substr(word.starts_with('#') ? 1 : 0));
        }
    };
    for (const auto& [name, value] : node.attributes) {
        take(name == feature ? value : "");
    }
    for (const Node* child : node.children) {
        if (child->tag == feature) {
            take(child->value("href").starts_with('#') ? child->value("href") : child->value("xmi:idref"));
        }
    }
    return ids;
}

} // namespace

std::string Node::value(std::string_view feature) const
{
    for (const auto& [attribute, content] : attributes) {
        if (attribute == feature) {
            return content;
        }
    }
    const Node* own = child(feature);
    return own != nullptr ? own->text : "";
}

const Node* Node::child(std::string_view childTag) const
{
    const auto found = std::ranges::find(children, childTag, &Node::tag);
    return found != children.end() ? *found : nullptr;
}

std::string Node::describe() const
{
    const std::string kind = type.empty() ? tag : type;
    if (!name().empty()) {
        return fmt::format("{} \"{}\"", kind, name());
    }
    const Node* owner = parent;
    while (owner != nullptr && owner->name().empty()) {
        owner = owner->parent;
    }
    return kind + (id.empty() ? "" : ' ' + id) + (owner != nullptr ? " of " + owner->describe() : "");
}

Result<Xmi> Xmi::read(const Path& path)
{
    auto file = readText(path, largestFile);
    return file ? parse(std::move(*file), path) : file.error();
}

Result<Xmi> Xmi::parse(TextFile file, const Path& path)
{
    return guarded([&] {
        Xmi xmi;
        xmi.path_ = path;
        xmi.file_ = std::move(file);
        xmi.readTree();
        xmi.index();
        xmi.checkReferences();
        return xmi;
    });
}

void Xmi::readTree()
{
    const std::string& text = file_.text;
    std::vector<std::size_t> lineEnds;
    for (std::size_t at = 0; (at = text.find_first_of("\r\n", at)) != std::string::npos; ++at) {
        lineEnds.insert(lineEnds.end(), text.compare(at, 2, "\r\n") == 0 ? 0 : 1, at);
    }
    const auto lineAt = [&](std::size_t offset) {
        return static_cast<int>(std::ranges::lower_bound(lineEnds, offset) - lineEnds.begin()) + 1;
    };
    pugi::xml_document document;
    const auto parsed =
        document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_doctype, pugi::encoding_utf8);
    for (const pugi::xml_node& top : document.children()) {
        if (top.type() == pugi::node_doctype && std::string_view(top.value()).find("<!ENTITY") != std::string::npos) {
            throw ModelError(path_.string() + ": its DOCTYPE declares entities, which Warpline never expands or "
                                              "fetches. Write their text out, and remove the DOCTYPE.");
        }
    }

    // What was read before a fault is still there, and the last of it tells where the fault is.
    std::vector<std::tuple<pugi::xml_node, Node*, std::size_t>> waiting;
    waiting.insert(waiting.end(), document.document_element().empty() ? 0 : 1,
                   {document.document_element(), nullptr, 0});
    while (!waiting.empty()) {
        const auto [source, parent, depth] = waiting.back();
        waiting.pop_back();
        Node& node = *nodes_.emplace_back(std::make_unique<Node>());
        copyInto(node, source);
        node.line = lineAt(node.offset);
        node.parent = parent;
        if (parent != nullptr) {
            parent->children.push_back(&node);
        }
        if (depth > deepestNesting) {
            fail(node, fmt::format("is nested more than {} deep", deepestNesting));
        }
        for (pugi::xml_node child = source.last_child(); !child.empty(); child = child.previous_sibling()) {
            waiting.insert(waiting.end(), child.type() == pugi::node_element ? 1 : 0, {child, &node, depth + 1});
        }
    }
    if (!parsed) {
        throw ModelError(fmt::format(
            "{}:{}: malformed XML{}: {}.", path_.string(), lineAt(static_cast<std::size_t>(parsed.offset)),
            nodes_.empty() ? "" : " in or after " + nodes_.back()->describe(), lowered(parsed.description())));
    }
}

void Xmi::index()
{
    const Node& root = *nodes_.front();
    const auto isPackage = [](const Node* node) { return node->type == "Model" || node->type == "Package"; };
    const Nodes tops = root.type == "XMI" ? root.children : Nodes{&root};
    const auto model = std::ranges::find_if(tops, isPackage);
    if (model == tops.end()) {
        throw ModelError(fmt::format("{} has no uml:Model. Give the .uml file of a Papyrus project, not its .di or "
                                     ".notation.",
                                     path_.string()));
    }
    model_ = *model;
    bool isUml = false;
    for (const auto& node : nodes_) {
        const bool isTop = root.type == "XMI" ? node->parent == &root : node.get() == &root;
        isUml = isTop ? isPackage(node.get()) || node->tag.starts_with("uml:") : isUml;
        if (const auto [other, isNew] = byId_.try_emplace(node->id, node.get()); !isNew && !node->id.empty()) {
            fail(*node, fmt::format("has the id {}, as {} has", node->id, other->second->describe()));
        }
        if (isUml && !node->id.empty()) {
            elements_.push_back(node.get());
        } else if (isTop && !isUml && !node->tag.starts_with("xmi:")) {
            applications_.push_back(node.get());
        }
    }
    byId_.erase("");
    for (const Node* application : applications_) {
        std::vector<std::string> features;
        std::ranges::transform(application->attributes, std::back_inserter(features),
                               [](auto& one) { return one.first; });
        std::ranges::transform(application->children, std::back_inserter(features), &Node::tag);
        for (const std::string& feature : features) {
            for (const Node* base : feature.starts_with("base_") ? references(*application, feature) : Nodes()) {
                stereotypes_[base].push_back(application);
            }
        }
    }
}

void Xmi::checkReferences() const
{
    for (const Node* element : elements_) {
        for (const char* feature : {"type", "role", "partWithPort", "client", "supplier", "general", "utilizedElement",
                                    "constrainedElement"}) {
            static_cast<void>(references(*element, feature));
        }
    }
}

const Node* Xmi::find(const std::string& id) const
{
    const auto found = byId_.find(id);
    return found != byId_.end() ? found->second : nullptr;
}

Nodes Xmi::references(const Node& node, std::string_view feature) const
{
    Nodes found;
    for (const std::string& id : idsIn(node, feature)) {
        found.push_back(find(id));
        if (found.back() == nullptr) {
            fail(node, fmt::format("has a dangling reference: its {} is {}, and no element has that id", feature, id));
        }
    }
    return found;
}

const Node* Xmi::reference(const Node& node, std::string_view feature) const
{
    const Nodes found = references(node, feature);
    return found.empty() ? nullptr : found.front();
}

const Nodes& Xmi::stereotypesOf(const Node& element) const
{
    static const Nodes none;
    const auto found = stereotypes_.find(&element);
    return found != stereotypes_.end() ? found->second : none;
}

const Node* Xmi::stereotype(const Node& element, std::string_view name) const
{
    const Nodes& applied = stereotypesOf(element);
    const auto found = std::ranges::find(applied, name, &Node::type);
    return found != applied.end() ? *found : nullptr;
}

void Xmi::fail(const Node& node, const std::string& problem) const
{
    throw ModelError(fmt::format("{}:{}: {} {}.", path_.string(), node.line, node.describe(), problem));
}

} // namespace warpline::uml
