#include "views/traceability/diagram_layout.h"

#include "views/common/text.h"

#include <cmath>
#include <numeric>
#include <set>

namespace warpline {
namespace {

using Box = Diagram::Box;

constexpr double margin = 14;
constexpr double columnGap = 34;
constexpr double rowGap = 12;
constexpr double portSize = 7;
constexpr double widestText = 190;
constexpr std::size_t mostNodes = 4000;

QSizeF sizeFor(const QStringList& lines, const QFontMetricsF& metrics, double padding)
{
    double width = 0;
    for (const QString& line : lines) {
        width = std::max(width, metrics.horizontalAdvance(line));
    }
    return {std::ceil(std::min(width * 1.06, widestText)) + 20,
            (static_cast<double>(lines.size()) * metrics.height()) + padding};
}

void curveTo(QPainterPath& path, QPointF end, bool isLevel)
{
    const QPointF start = path.currentPosition();
    const QPointF half = isLevel ? QPointF((end.x() - start.x()) / 2, 0) : QPointF(0, (end.y() - start.y()) / 2);
    path.cubicTo(start + half, end - half, end);
}

/// Layers by the longest path. A connector that skips layers gets a lane through each, shared with those from its port.
class TaskLayout {
public:
    TaskLayout(const ShownDesign& shown, ElementIndex scope, const QFontMetricsF& metrics)
        : shown_(shown), map_(shown.design.map), scope_(scope), metrics_(metrics)
    {}

    Diagram run()
    {
        findNodes();
        findLayers();
        addLanes();
        placeNodes();
        std::ranges::for_each(edges_, [this](const Edge& edge) { draw(edge); });
        addHardware();
        QRectF all;
        for (const Box& box : diagram_.boxes) {
            all |= box.rect;
        }
        diagram_.size = {all.right() + margin, all.bottom() + margin};
        return std::move(diagram_);
    }

private:
    struct Node {
        Box box;
        ElementList inputs;
        ElementList outputs;
        std::vector<std::size_t> sources;
        int layer = 0;
    };
    struct Edge {
        ElementIndex connector;
        std::size_t from;
        std::size_t to;
        std::vector<std::size_t> lanes;
    };

    void addNode(ElementIndex element)
    {
        const bool isTask = map_[element].role == Role::Task;
        QStringList lines{shown_.nameOf(element)};
        if (isTask) {
            lines << label(map_[element].detail) << shown_.timeOf(element);
            lines.removeAll(QString());
        }
        nodeOf_[element] = nodes_.size();
        nodes_.push_back({{isTask ? Box::Kind::Task : Box::Kind::Pill,
                           element,
                           {{}, sizeFor(lines, metrics_, isTask ? 12 : 4)},
                           lines}});
    }

    void findNodes()
    {
        for (ElementIndex element = 0; element < map_.elements().size() && nodes_.size() < mostNodes; ++element) {
            const Role role = map_[element].role;
            if (map_[element].parent == scope_ && (role == Role::Task || role == Role::Input || role == Role::Output ||
                                                   (role == Role::Memory && scope_ != noElement))) {
                addNode(element);
            }
        }
        for (ElementIndex element = 0; element < map_.elements().size(); ++element) {
            const Element& port = map_[element];
            if (const auto owner = nodeOf_.find(port.parent); owner != nodeOf_.end() &&
                                                              (port.role == Role::Input || port.role == Role::Output) &&
                                                              port.parent == nodes_[owner->second].box.element) {
                Node& node = nodes_[nodeOf_[element] = owner->second];
                ElementList& side = port.role == Role::Input ? node.inputs : node.outputs;
                side.push_back(element);
                node.box.rect.setHeight(
                    std::max(node.box.rect.height(), static_cast<double>(side.size() + 1) * (portSize + 4)));
            }
        }
        for (ElementIndex element = 0; element < map_.elements().size(); ++element) {
            const ElementList& ends = map_[element].ends;
            const bool isInside = map_[element].parent == scope_ || map_[element].parent == noElement;
            if (map_[element].role == Role::Connector && isInside && ends.size() > 1 &&
                nodeOf_.contains(ends.front()) && nodeOf_.contains(ends.back())) {
                edges_.push_back({element, nodeOf_[ends.front()], nodeOf_[ends.back()]});
            }
        }
    }

    void findLayers()
    {
        std::vector<int> waiting(nodes_.size());
        std::vector<std::vector<std::size_t>> targets(nodes_.size());
        for (const Edge& edge : edges_) {
            if (edge.from != edge.to) {
                ++waiting[edge.to];
                targets[edge.from].push_back(edge.to);
            }
        }
        // In a cycle, which another generator's map may have, the node that waits for fewest goes first.
        for (std::size_t done = 0; done < nodes_.size(); ++done) {
            const auto next = std::ranges::min_element(waiting);
            *next = INT_MAX;
            const auto index = static_cast<std::size_t>(next - waiting.begin());
            for (const std::size_t target : targets[index]) {
                if (waiting[target] != INT_MAX) {
                    --waiting[target];
                    nodes_[target].layer = std::max(nodes_[target].layer, nodes_[index].layer + 1);
                }
            }
        }
        // An input that only late tasks read stands just before the first of them.
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            int first = INT_MAX;
            for (const Edge& edge : edges_) {
                first = edge.from == index ? std::min(first, nodes_[edge.to].layer) : first;
            }
            if (map_[nodes_[index].box.element].role == Role::Input && first != INT_MAX) {
                nodes_[index].layer = std::max(first - 1, 0);
            }
        }
    }

    void addLanes()
    {
        std::map<std::pair<ElementIndex, int>, std::size_t> lanes;
        for (Edge& edge : edges_) {
            std::size_t previous = edge.from;
            for (int layer = nodes_[edge.from].layer + 1;
                 layer < nodes_[edge.to].layer && nodes_.size() < 4 * mostNodes; ++layer) {
                const auto [lane, isNew] = lanes.try_emplace({map_[edge.connector].ends.front(), layer}, nodes_.size());
                if (isNew) {
                    nodes_.push_back({.box = {Box::Kind::Port, noElement}, .sources = {previous}, .layer = layer});
                }
                edge.lanes.push_back(previous = lane->second);
            }
            if (nodes_[previous].layer < nodes_[edge.to].layer) {
                nodes_[edge.to].sources.push_back(previous);
            }
        }
    }

    /// Each wants to be level with its sources. The column then moves as a whole to come nearest to that.
    void placeColumn(std::vector<Node*>& column, double left, double width)
    {
        std::map<const Node*, double> wishes;
        for (const Node* node : column) {
            for (const std::size_t source : node->sources) {
                wishes[node] += nodes_[source].box.rect.center().y() / static_cast<double>(node->sources.size());
            }
        }
        std::ranges::stable_sort(column, {},
                                 [&wishes](const Node* node) { return node->sources.empty() ? 1e9 : wishes[node]; });
        double top = 0;
        double offset = 0;
        double count = 0;
        for (Node* node : column) {
            QRectF& rect = node->box.rect;
            rect.setWidth(node->box.element == noElement ? width : rect.width());
            rect.moveTo(left + ((width - rect.width()) / 2), top);
            top += rect.height() + rowGap;
            offset += node->sources.empty() ? 0 : wishes[node] - rect.center().y();
            count += node->sources.empty() ? 0 : 1;
        }
        for (Node* node : column) {
            node->box.rect.translate(0, std::round(count > 0 ? offset / count : -top / 2));
        }
    }

    void placeNodes()
    {
        std::map<int, std::vector<Node*>> columns;
        for (Node& node : nodes_) {
            columns[node.layer].push_back(&node);
        }
        double left = margin;
        for (auto& [layer, column] : columns) {
            const double width =
                std::ranges::max(column, {}, [](const Node* one) { return one->box.rect.width(); })->box.rect.width();
            placeColumn(column, left, width);
            left += width + columnGap;
        }
        double top = INFINITY;
        for (const Node& node : nodes_) {
            top = std::min(top, node.box.rect.top());
        }
        for (const Edge& edge : edges_) {
            top = edge.from == edge.to ? std::min(top, nodes_[edge.from].box.rect.top() - 24) : top;
        }
        for (Node& node : nodes_) {
            node.box.rect.translate(0, margin - top);
            bottom_ = std::max(bottom_, node.box.rect.bottom());
            diagram_.boxes.insert(diagram_.boxes.end(), node.box.element != noElement ? 1 : 0, node.box);
            for (const ElementList* side : {&node.inputs, &node.outputs}) {
                for (const ElementIndex port : *side) {
                    const QPointF corner =
                        anchor(node, port, side == &node.outputs) - QPointF(portSize / 2, portSize / 2);
                    diagram_.boxes.push_back({Box::Kind::Port, port, {corner, QSizeF(portSize, portSize)}});
                }
            }
        }
    }

    static QPointF anchor(const Node& node, ElementIndex port, bool isOutput)
    {
        const ElementList& side = isOutput ? node.outputs : node.inputs;
        const auto place = std::ranges::find(side, port);
        const double fraction =
            place == side.end() ? 0.5
                                : static_cast<double>(place - side.begin() + 1) / static_cast<double>(side.size() + 1);
        const QRectF& rect = node.box.rect;
        return {isOutput ? rect.right() : rect.left(), rect.top() + (fraction * rect.height())};
    }

    void draw(const Edge& edge)
    {
        const ElementList& ends = map_[edge.connector].ends;
        const Node& target = nodes_[edge.to];
        const QPointF start = anchor(nodes_[edge.from], ends.front(), true);
        const QPointF end = anchor(target, ends.back(), false) - QPointF(target.inputs.empty() ? 0 : portSize / 2, 0);
        QPainterPath path(start);
        if (edge.from == edge.to) {
            const double above = target.box.rect.top() - 8 - (std::min(end.y() - target.box.rect.top(), 80.0) / 5);
            const double reach = target.box.rect.top() - above + 8;
            path.cubicTo(start + QPointF(reach, 0), {start.x() + reach, above}, {start.x(), above});
            path.lineTo(end.x(), above);
            path.cubicTo({end.x() - reach, above}, end - QPointF(reach, 0), end);
        } else {
            for (const std::size_t lane : edge.lanes) {
                curveTo(path, nodes_[lane].box.rect.topLeft(), true);
                path.lineTo(nodes_[lane].box.rect.topRight());
            }
            curveTo(path, end - QPointF(6, 0), true);
            path.lineTo(end);
        }
        diagram_.lines.push_back({edge.connector, path});
    }

    /// The nodes that hold an allocation's sources. One for the whole scope has all tasks.
    [[nodiscard]] std::set<std::size_t> clientsOf(const Element& allocation) const
    {
        std::set<std::size_t> clients;
        const ElementList above = scope_ != noElement ? map_.withAncestors({scope_}) : ElementList();
        for (const ElementIndex source : std::span(allocation.ends).first(allocation.ends.size() - 1)) {
            for (const ElementIndex one : map_.withAncestors({source})) {
                if (const auto node = nodeOf_.find(one); node != nodeOf_.end()) {
                    clients.insert(node->second);
                }
            }
            for (std::size_t index = 0; std::ranges::count(above, source) > 0 && index < nodes_.size(); ++index) {
                const Box& box = nodes_[index].box;
                if (box.kind == Box::Kind::Task &&
                    std::ranges::count(map_.behind({box.element}), map_.find(allocation.id)) > 0) {
                    clients.insert(index);
                }
            }
        }
        return clients;
    }

    /// Each as near as it can be to the middle that its rectangle has now.
    static void placeRow(std::vector<Box>& row, double top)
    {
        std::ranges::stable_sort(row, {}, [](const Box& box) { return box.rect.center().x(); });
        double left = margin;
        for (Box& box : row) {
            box.rect.moveTo(std::round(std::max(left, box.rect.left())), top);
            left = box.rect.right() + rowGap;
        }
    }

    void addHardware()
    {
        std::vector<Box> allocations;
        std::vector<Box> hardware;
        const auto boxAt = [this](Box::Kind kind, ElementIndex element, const QString& second, double middle) {
            QStringList lines{shown_.nameOf(element), second};
            lines.removeAll(QString());
            const QSizeF size = sizeFor(lines, metrics_, 6);
            return Box{kind, element, {QPointF(middle - (size.width() / 2), 0), size}, lines};
        };
        std::map<ElementIndex, std::vector<double>> middles;
        for (ElementIndex element = 0; element < map_.elements().size(); ++element) {
            const bool isAllocation = map_[element].role == Role::Allocation && map_[element].ends.size() > 1;
            const auto clients = isAllocation ? clientsOf(map_[element]) : std::set<std::size_t>();
            double middle = 0;
            for (const std::size_t client : clients) {
                middle += nodes_[client].box.rect.center().x() / static_cast<double>(clients.size());
            }
            if (!clients.empty()) {
                allocations.push_back(boxAt(Box::Kind::Allocation, element, shown_.timeOf(element), middle));
            }
        }
        placeRow(allocations, bottom_ + 30);
        for (const Box& box : allocations) {
            middles[map_[box.element].ends.back()].push_back(box.rect.center().x());
        }
        double unused = margin;
        for (const bool isUsed : {true, false}) {
            for (ElementIndex element = 0; element < map_.elements().size(); ++element) {
                const Element& one = map_[element];
                const bool isHardware =
                    one.role == Role::Processor ||
                    (one.role == Role::Memory && (one.parent == noElement || map_[one.parent].role != Role::Task));
                if (const auto own = middles.find(element);
                    isUsed ? own != middles.end() : isHardware && own == middles.end()) {
                    const double middle = isUsed ? std::reduce(own->second.begin(), own->second.end()) /
                                                       static_cast<double>(own->second.size())
                                                 : unused;
                    unused = std::max(unused, middle) + 1;
                    hardware.push_back(boxAt(Box::Kind::Hardware, element, label(one.detail), middle));
                }
            }
        }
        placeRow(hardware, bottom_ + 30 + (2 * metrics_.height()) + 36);
        for (const Box& box : allocations) {
            connect(box, *std::ranges::find(hardware, map_[box.element].ends.back(), &Box::element));
        }
        std::ranges::copy(allocations, std::back_inserter(diagram_.boxes));
        std::ranges::copy(hardware, std::back_inserter(diagram_.boxes));
    }

    void connect(const Box& allocation, const Box& target)
    {
        const auto below = [](const QRectF& rect) { return QPointF(rect.center().x(), rect.bottom()); };
        for (const std::size_t client : clientsOf(map_[allocation.element])) {
            QPainterPath path(below(nodes_[client].box.rect));
            path.lineTo(path.currentPosition().x(), bottom_ + 2);
            curveTo(path, {allocation.rect.center().x(), allocation.rect.top()}, false);
            diagram_.lines.push_back({allocation.element, path, true, false});
        }
        QPainterPath path(below(allocation.rect));
        const QPointF end(std::clamp(allocation.rect.center().x(), target.rect.left() + 8, target.rect.right() - 8),
                          target.rect.top());
        curveTo(path, end - QPointF(0, 6), false);
        path.lineTo(end);
        diagram_.lines.push_back({allocation.element, path, true});
    }

    const ShownDesign& shown_;
    const TraceMap& map_;
    ElementIndex scope_;
    const QFontMetricsF& metrics_;
    std::vector<Node> nodes_;
    std::map<ElementIndex, std::size_t> nodeOf_; ///< Also for a task's ports.
    std::vector<Edge> edges_;
    double bottom_ = 0;
    Diagram diagram_;
};

} // namespace

Diagram layOutTasks(const ShownDesign& shown, ElementIndex scope, const QFontMetricsF& metrics)
{
    return TaskLayout(shown, scope, metrics).run();
}

Diagram layOutBars(const ShownDesign& shown, ElementIndex scope, const QFontMetricsF& metrics, double width)
{
    struct Span {
        ElementIndex parent;
        double left;
        double width;
        double top;
    };
    const double height = std::ceil(2 * metrics.height()) + 8;
    const auto timeOf = [&shown](ElementIndex one) {
        return static_cast<double>(shown.design.measureOf(one).totalNs());
    };
    Diagram diagram{.size = {width, 0}};
    for (std::vector<Span> waiting{{scope, margin, width - (2 * margin), margin}}; !waiting.empty();) {
        Span span = waiting.back();
        waiting.pop_back();
        // Siblings may share their time, and then add up to more than their parent.
        double whole = 0;
        for (const ElementIndex child : shown.childrenOf(span.parent)) {
            whole += timeOf(child);
        }
        whole = std::max({whole, span.parent != noElement ? timeOf(span.parent) : 0, 1.0});
        for (const ElementIndex child : shown.childrenOf(span.parent)) {
            if (const double own = span.width * timeOf(child) / whole; own >= 3) {
                diagram.boxes.push_back({Box::Kind::Bar,
                                         child,
                                         {span.left, span.top, own - 2, height},
                                         {shown.nameOf(child), shown.timeOf(child)}});
                diagram.size.setHeight(std::max(diagram.size.height(), span.top + height + margin));
                waiting.push_back({child, span.left, own, span.top + height + 2});
                span.left += own;
            }
        }
    }
    return diagram;
}

} // namespace warpline
