// Finds a model's application, and reads its components: ports, parts, connectors and bodies.
#include "model/uml/marte.h"

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <set>

namespace warpline::uml {
namespace {

constexpr std::size_t deepestHierarchy = 64;
constexpr std::size_t largestBody = std::size_t{1} << 20U;

bool isClass(const Node* node)
{
    return node != nullptr && (node->type == "Class" || node->type == "Component");
}

/// Of a literal or an opaque expression.
std::string textOf(const Node* value)
{
    if (value == nullptr) {
        return "";
    }
    const std::string text = value->value("body") + value->value("value");
    return text.empty() && (value->type == "LiteralReal" || value->type == "LiteralInteger") ? "0" : text;
}

class Reader {
public:
    Reader(const Xmi& xmi, bool readsBodies) : xmi_(xmi), readsBodies_(readsBodies)
    {
        for (const Node* element : xmi.elements()) {
            if (element->type == "Manifestation") {
                const Node* used = xmi.reference(*element, "utilizedElement");
                artifacts_[used != nullptr ? used : xmi.reference(*element, "supplier")] = element->parent;
            }
            for (const Node* target :
                 element->type == "Constraint" ? xmi.references(*element, "constrainedElement") : Nodes()) {
                constraints_[target] = element;
            }
            for (const Node* client :
                 xmi.stereotype(*element, "Allocate") != nullptr ? xmi.references(*element, "client") : Nodes()) {
                allocated_.insert(client);
            }
        }
    }

    std::list<Component> read()
    {
        component(findApplication());
        return std::move(components_);
    }

private:
    struct Survey {
        bool isFinished = false;
        bool isHardware = false;
        bool isAllocated = false; ///< Itself or something in it.
        std::size_t height = 0;
        Nodes tasks;
    };

    /// Null unless the feature is a part.
    [[nodiscard]] const Node* classOfPart(const Node& feature) const
    {
        const Node* type = feature.type == "Property" ? xmi_.reference(feature, "type") : nullptr;
        const bool onlyRefers = !feature.value("association").empty() && feature.value("aggregation") != "composite";
        return isClass(type) && !onlyRefers ? type : nullptr;
    }

    const Survey& survey(const Node& type, std::size_t depth)
    {
        const auto [entry, isNew] = surveys_.try_emplace(&type);
        Survey& found = entry->second;
        if (!isNew && !found.isFinished) {
            xmi_.fail(type, "contains itself, through its parts: that is a cycle");
        }
        bool hasHardware = false;
        for (const Node* feature : isNew&& depth <= deepestHierarchy ? type.children : Nodes()) {
            if (const Node* inner = classOfPart(*feature)) {
                used_.insert(inner);
                const Survey& within = survey(*inner, depth + 1);
                const bool isHardware = within.isHardware || hardwareStereotype(xmi_, *feature) != nullptr;
                hasHardware = hasHardware || isHardware;
                found.tasks.insert(found.tasks.end(), isHardware ? 0 : 1, feature);
                found.isAllocated = found.isAllocated || within.isAllocated || allocated_.contains(feature);
                found.height = std::max(found.height, within.height + 1);
            }
        }
        if (depth + found.height > deepestHierarchy) {
            xmi_.fail(type, fmt::format("is in a hierarchy more than {} parts deep", deepestHierarchy));
        }
        if (isNew) {
            found.isHardware = hardwareStereotype(xmi_, type) != nullptr || (hasHardware && found.tasks.empty());
            found.isAllocated = found.isAllocated || allocated_.contains(&type);
            found.isFinished = true;
        }
        return found;
    }

    const Node& findApplication()
    {
        Nodes roots;
        std::ranges::copy_if(xmi_.elements(), std::back_inserter(roots), [this](const Node* one) {
            return isClass(one) && !survey(*one, 0).isHardware && !surveys_[one].tasks.empty();
        });
        std::erase_if(roots, [this](const Node* one) { return used_.contains(one); });
        if (std::ranges::any_of(roots, [this](const Node* one) { return surveys_[one].isAllocated; })) {
            std::erase_if(roots, [this](const Node* one) { return !surveys_[one].isAllocated; });
        }
        if (roots.empty()) {
            xmi_.fail(xmi_.model(), "has no application: a class whose parts are tasks, and which is no part itself");
        }
        if (roots.size() > 1) {
            xmi_.fail(*roots[1], fmt::format("and {} could each be the application. Keep one in the model, or make "
                                             "both parts of a third",
                                             roots[0]->describe()));
        }
        // A system that only puts an application beside its hardware.
        const Nodes& tasks = surveys_[roots[0]].tasks;
        const Node* only = classOfPart(*tasks[0]);
        const bool isSystem = tasks.size() == 1 && !surveys_[only].tasks.empty() && !allocated_.contains(tasks[0]) &&
                              shapeOf(*tasks[0]).empty() &&
                              std::ranges::count(roots[0]->children, "Port", &Node::type) == 0;
        return isSystem ? *only : *roots[0];
    }

    [[nodiscard]] Shape shapeOf(const Node& element) const
    {
        const Node* shaped = xmi_.stereotype(element, "Shaped");
        const std::string text = shaped != nullptr ? shaped->value("shape") : textOf(element.child("upperValue"));
        const auto shape = parseShape(shaped == nullptr && text == "1" ? "" : text);
        if (!shape || std::ranges::any_of(*shape, [](std::int64_t side) { return side < 1; }) ||
            volumeOf(*shape) > largestCount) {
            xmi_.fail(element, fmt::format("has the shape \"{}\". A shape is up to {} whole numbers from 1, such as "
                                           "{{16,256}}, whose product is at most {}",
                                           text.substr(0, 80), mostDimensions, largestCount));
        }
        return *shape;
    }

    [[nodiscard]] std::string typeOf(const Node& port) const
    {
        static const std::map<std::string, std::string> types{
            {"double", "double"}, {"real", "double"},   {"edouble", "double"},
            {"float", "float"},   {"efloat", "float"},  {"int", "int"},
            {"integer", "int"},   {"eint", "int"},      {"uint", "uint"},
            {"long", "long"},     {"elong", "long"},    {"ulong", "ulong"},
            {"short", "short"},   {"ushort", "ushort"}, {"uchar", "uchar"},
            {"byte", "uchar"},    {"boolean", "int"},   {"unlimitednatural", "uint"}};
        const Node* own = xmi_.reference(port, "type");
        const std::string link = port.child("type") != nullptr ? port.child("type")->value("href") : "";
        const std::string name = own != nullptr ? own->name() : link.substr(link.find_last_of("#/") + 1);
        const auto found = types.find(lowered(name));
        if (found == types.end()) {
            xmi_.fail(port, (name.empty() ? "has no type" : "has the type \"" + name + '"') +
                                ". Give it double, float, int, uint, long, ulong, short, ushort or uchar");
        }
        return found->second;
    }

    [[nodiscard]] Port port(const Node& node) const
    {
        const Node* flow = xmi_.stereotype(node, "FlowPort");
        const std::string direction = flow != nullptr ? lowered(flow->value("direction")) : "";
        if (node.type == "Port" && direction != "in" && direction != "out") {
            xmi_.fail(node, "of " + node.parent->describe() + " must be a FlowPort whose direction is in or out");
        }
        const Shape shape = shapeOf(node);
        return {&node,
                node.type != "Port" ? Port::Kind::Array
                : direction == "in" ? Port::Kind::Input
                                    : Port::Kind::Output,
                typeOf(node), shape.empty() ? Shape{1} : shape, textOf(node.child("defaultValue"))};
    }

    /// Each of the three is an attribute of the stereotype, or a field of its `tiler`.
    [[nodiscard]] Tiler tiler(const Node& connector, const Node& applied) const
    {
        const auto field = [&](const std::string& name) {
            std::string text = applied.value(name);
            const std::string all = applied.value("tiler");
            if (const std::size_t start = all.find('{', all.find(name)); text.empty() && start != std::string::npos) {
                const std::string rest = all.substr(start, all.find('=', start) - start);
                text = rest.substr(0, rest.rfind('}') + 1);
            }
            auto matrix = parseMatrix(text);
            if (!matrix || (name == "origin" && matrix->size() > 1)) {
                xmi_.fail(connector,
                          fmt::format("has a tiler whose {} is \"{}\". Write whole numbers up to {}, as in {}", name,
                                      text.substr(0, 80), largestCount, name == "origin" ? "{0,0}" : "{{1,0},{0,1}}"));
            }
            return *matrix;
        };
        const Matrix origin = field("origin");
        return {&applied, origin.empty() ? Shape() : origin.front(), field("paving"), field("fitting")};
    }

    [[nodiscard]] End end(const Component& owner, const Node& connector, const Node& node) const
    {
        const Node* partNode = xmi_.reference(node, "partWithPort");
        const auto part = std::ranges::find(owner.parts, partNode, &Part::node);
        const std::list<Port>& ports = part != owner.parts.end() ? part->component->ports : owner.ports;
        const auto role = std::ranges::find(ports, xmi_.reference(node, "role"), &Port::node);
        if (role == ports.end() ||
            (partNode != nullptr && (part == owner.parts.end() || role->kind == Port::Kind::Array))) {
            xmi_.fail(connector, "has an end that is no port or array of " + owner.node->describe() +
                                     ", and no port of one of its parts");
        }
        return {partNode != nullptr ? &*part : nullptr, &*role};
    }

    [[nodiscard]] Connector connector(const Component& owner, const Node& node) const
    {
        Nodes ends = node.children;
        std::erase_if(ends, [](const Node* one) { return one->tag != "end"; });
        if (ends.size() != 2) {
            xmi_.fail(node, fmt::format("has {} ends, and needs 2", ends.size()));
        }
        if (xmi_.stereotype(node, "Reshape") != nullptr) {
            xmi_.fail(node, "is a Reshape. Put an array between the two tasks, with a Tiler on each side");
        }
        Connector made{&node, end(owner, node, *ends[0]), end(owner, node, *ends[1])};
        const auto flow = [](const End& one) {
            return one.port->kind == Port::Kind::Array                              ? 0
                   : (one.port->kind == Port::Kind::Input) == (one.part == nullptr) ? -1
                                                                                    : 1;
        };
        if (flow(made.from) == flow(made.to)) {
            xmi_.fail(node, fmt::format("joins {} and {}, but data can flow from neither to the other",
                                        made.from.name(), made.to.name()));
        }
        if (flow(made.from) > flow(made.to)) {
            std::swap(made.from, made.to);
        }
        for (const Node* bearer : {&node, ends[0], ends[1]}) {
            if (const Node* applied = xmi_.stereotype(*bearer, "Tiler")) {
                made.tiler = tiler(node, *applied);
            }
        }
        made.isCarry = xmi_.stereotype(node, "InterRepetition") != nullptr;
        return made;
    }

    void makeLoop(Component& owner, const Connector& carry) const
    {
        const std::string text = xmi_.stereotype(*carry.node, "InterRepetition")->value("repetitionShapeDependence");
        const auto distance = parseShape(text.empty() ? "-1" : text);
        const auto part = std::ranges::find(owner.parts, carry.from.part, [](const Part& one) { return &one; });
        if (part == owner.parts.end() || carry.to.part != &*part || part->shape.size() != 1 ||
            (distance != Shape{-1} && distance != Shape{1})) {
            xmi_.fail(*carry.node, "is an InterRepetition, so it must lead from a part's output to its own input, at a "
                                   "distance of {-1}, and that part's shape must be its most rounds, such as {100}");
        }
        part->isLoop = true;
        if (const auto constraint = constraints_.find(part->node); constraint != constraints_.end()) {
            part->condition = textOf(constraint->second->child("specification"));
        }
    }

    void readBody(Component& made) const
    {
        namespace fs = std::filesystem;
        const auto artifact = artifacts_.find(made.node);
        if (artifact == artifacts_.end()) {
            made.body = textOf(made.node->child("ownedBehavior"));
            if (made.body.empty()) {
                xmi_.fail(*made.node, "has neither parts nor a body. Add an Artifact whose fileName is its source "
                                      "file, with a Manifestation of the class");
            }
            return;
        }
        const Node& node = *artifact->second;
        made.bodyFile = node.value("fileName").empty() ? node.name() : node.value("fileName");
        std::ranges::replace(made.bodyFile, '\\', '/');
        std::error_code ignored;
        const Path folder = fs::weakly_canonical(fs::absolute(xmi_.path()), ignored).parent_path();
        const Path inside = fs::weakly_canonical(folder / made.bodyFile, ignored).lexically_relative(folder);
        if (inside.empty() || *inside.begin() == "..") {
            xmi_.fail(node, "names the file \"" + made.bodyFile + "\", which is not in the model's folder or below it");
        }
        const auto body = readText(folder / inside, largestBody);
        if (!body) {
            const std::string& cause = body.error().message;
            xmi_.fail(node, "has no body: " + cause.substr(0, cause.find_last_not_of('.') + 1));
        }
        made.body = body->text;
    }

    const Component& component(const Node& node)
    {
        if (const auto known = made_.find(&node); known != made_.end()) {
            return *known->second;
        }
        Component made{&node};
        const Nodes& tasks = surveys_[&node].tasks;
        for (const Node* task : tasks) {
            made.parts.push_back({task, &component(*classOfPart(*task)), shapeOf(*task)});
        }
        std::set<const Node*> roles;
        Nodes connectors;
        for (const Node* feature : node.children) {
            bool isHardware = false;
            for (const Node* one : feature->type == "Connector" ? feature->children : Nodes()) {
                const Node* part = xmi_.reference(*one, "partWithPort");
                isHardware = isHardware || (part != nullptr && classOfPart(*part) != nullptr &&
                                            surveys_[classOfPart(*part)].isHardware);
                roles.insert(xmi_.reference(*one, "role"));
            }
            connectors.insert(connectors.end(), feature->type == "Connector" && !isHardware ? 1 : 0, feature);
        }
        for (const Node* feature : node.children) {
            if (feature->type == "Port" || (roles.contains(feature) && classOfPart(*feature) == nullptr)) {
                made.ports.push_back(port(*feature));
            }
        }
        for (const Node* one : connectors) {
            if (made.connectors.emplace_back(connector(made, *one)).isCarry) {
                makeLoop(made, made.connectors.back());
            }
        }
        if (tasks.empty() && readsBodies_) {
            readBody(made);
        }
        return *(made_[&node] = &components_.emplace_back(std::move(made)));
    }

    const Xmi& xmi_;
    bool readsBodies_;
    std::map<const Node*, const Node*> artifacts_;
    std::map<const Node*, const Node*> constraints_;
    std::set<const Node*> allocated_;
    std::set<const Node*> used_;
    std::map<const Node*, Survey> surveys_;
    std::map<const Node*, const Component*> made_;
    std::list<Component> components_;
};

} // namespace

std::list<Component> applicationOf(const Xmi& xmi, bool readsBodies)
{
    return Reader(xmi, readsBodies).read();
}

} // namespace warpline::uml
