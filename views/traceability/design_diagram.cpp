#include "views/traceability/design_diagram.h"

#include "views/common/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>
#include <ranges>

namespace warpline {
namespace {

using Kind = Diagram::Box::Kind;

constexpr double smallestScale = 0.8; // Below it the text is hard to read, so the diagram scrolls.

} // namespace

void paintBadge(QPainter& painter, QPointF centre, std::size_t count)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().warning);
    painter.drawEllipse(centre, 7.5, 7.5);
    QFont font = painter.font();
    font.setPixelSize(10);
    font.setBold(true);
    painter.setFont(font);
    painter.setPen(theme().base);
    painter.drawText(QRectF(centre - QPointF(8, 8), QSizeF(16, 16)), Qt::AlignCenter,
                     count > 9 ? "9+" : QString::number(count));
    painter.restore();
}

DesignDiagram::DesignDiagram(const ShownDesign& shown) : shown_(shown)
{
    setObjectName("designDiagram");
    setAccessibleName(tr("Design diagram"));
    setAccessibleDescription(tr("Left and Right choose an element, Enter opens it, and Backspace goes back out."));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
}

void DesignDiagram::display(ElementIndex scope)
{
    scope_ = scope;
    const QFontMetricsF metrics(font());
    const QSizeF room = maximumViewportSize() - QSize(10, 10);
    diagram_ = shown_.hasTasks ? layOutTasks(shown_, scope, metrics) : layOutBars(shown_, scope, metrics, room.width());
    const double fitting = std::min(room.width() / diagram_.size.width(), room.height() / diagram_.size.height());
    scale_ = shown_.hasTasks ? std::clamp(fitting, smallestScale, 1.0) : 1;
    const QSize beyond = (diagram_.size * scale_ - room).toSize();
    for (const auto& [bar, most] :
         {std::pair(horizontalScrollBar(), beyond.width()), std::pair(verticalScrollBar(), beyond.height())}) {
        bar->setRange(0, std::max(most, 0));
        bar->setSingleStep(24);
    }
    horizontalScrollBar()->setPageStep(viewport()->width());
    verticalScrollBar()->setPageStep(viewport()->height());
    viewport()->update();
}

void DesignDiagram::setCurrent(ElementIndex element)
{
    const TraceMap& map = shown_.design.map;
    current_ = element;
    related_ = element != noElement ? map.withAncestors(map.behind(map.ahead({element}))) : ElementList();
    std::ranges::sort(related_);
    if (const QRect rect = element != noElement ? rectOf(shown_.nearestListed(element)) : QRect();
        !rect.isNull() && !viewport()->rect().intersects(rect)) {
        horizontalScrollBar()->setValue(horizontalScrollBar()->value() + rect.center().x() - (viewport()->width() / 2));
        verticalScrollBar()->setValue(verticalScrollBar()->value() + rect.center().y() - (viewport()->height() / 2));
    }
    viewport()->update();
}

QTransform DesignDiagram::toViewport() const
{
    const QSizeF spare = ((QSizeF(viewport()->size()) - diagram_.size * scale_) / 2).expandedTo({0, 0});
    return QTransform::fromTranslate(std::round(spare.width()) - horizontalScrollBar()->value(),
                                     (shown_.hasTasks ? std::round(spare.height()) : 0) - verticalScrollBar()->value())
        .scale(scale_, scale_);
}

QRect DesignDiagram::rectOf(ElementIndex element) const
{
    const auto box = std::ranges::find(diagram_.boxes, element, &Diagram::Box::element);
    return box != diagram_.boxes.end() ? toViewport().mapRect(box->rect).toRect() : QRect();
}

ElementIndex DesignDiagram::elementAt(QPointF point) const
{
    point = toViewport().inverted().map(point);
    for (const Diagram::Box& box : std::views::reverse(diagram_.boxes)) {
        if (box.rect.adjusted(-1, -1, 1, 1).contains(point)) {
            return box.element;
        }
    }
    QPainterPathStroker stroker;
    stroker.setWidth(7);
    for (const Diagram::Line& line : diagram_.lines) {
        if (line.path.controlPointRect().adjusted(-4, -4, 4, 4).contains(point) &&
            stroker.createStroke(line.path).contains(point)) {
            return line.element;
        }
    }
    return noElement;
}

void DesignDiagram::paintLine(QPainter& painter, const Diagram::Line& line) const
{
    const bool isRelated =
        line.element == current_ || (line.isAllocation && std::ranges::binary_search(related_, line.element));
    const QColor colour =
        isRelated ? theme().accent : blend(theme().faintText, theme().base, line.isAllocation ? 0.55F : 1.0F);
    painter.strokePath(line.path, QPen(colour, 1.2, line.isAllocation ? Qt::DashLine : Qt::SolidLine));
    if (line.hasHead) {
        const QPointF tip = line.path.currentPosition();
        const QPointF back = line.isAllocation ? QPointF(0, -6) : QPointF(-6, 0);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawPolygon(
            QPolygonF({tip, tip + back + (back.transposed() / 2), tip + back - (back.transposed() / 2)}));
    }
}

void DesignDiagram::paintBox(QPainter& painter, const Diagram::Box& box) const
{
    const bool isTimed = box.kind == Kind::Task || box.kind == Kind::Allocation || box.kind == Kind::Bar;
    const bool isRelated = isTimed && std::ranges::binary_search(related_, box.element);
    const QColor edge = box.kind == Kind::Bar ? theme().border : blend(theme().faintText, theme().base, 0.7F);
    painter.setPen(
        QPen(box.element == current_ || isRelated ? theme().accent : edge, box.element == current_ ? 2.2 : 1));
    painter.setBrush(isTimed ? shown_.heatOf(box.element) : box.kind == Kind::Hardware ? theme().raised : theme().base);
    const double radius = box.kind == Kind::Pill || box.kind == Kind::Allocation ? 10
                          : box.kind == Kind::Task                               ? 5
                                                                                 : 1.5;
    painter.drawRoundedRect(box.rect, radius, radius);
    if (box.kind == Kind::Task && !shown_.childrenOf(box.element).empty()) { // A double edge: it can be opened.
        painter.setPen(QPen(edge, 0.8));
        painter.drawRoundedRect(box.rect.adjusted(3, 3, -3, -3), 3, 3);
    }
    const double height = QFontMetricsF(font()).height();
    QRectF line(box.rect.left() + 4, box.rect.center().y() - (static_cast<double>(box.lines.size()) * height / 2),
                box.rect.width() - 8, height);
    for (bool isFirst = true;
         const QString& text : box.kind != Kind::Bar || line.width() > 20 ? box.lines : QStringList()) {
        QFont own = font();
        own.setWeight(std::exchange(isFirst, false) && box.kind != Kind::Pill && box.kind != Kind::Allocation
                          ? QFont::DemiBold
                          : QFont::Normal);
        painter.setFont(own);
        painter.setPen(theme().text);
        painter.drawText(line, Qt::AlignCenter, QFontMetricsF(own).elidedText(text, Qt::ElideRight, line.width()));
        line.translate(0, height);
    }
}

void DesignDiagram::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme().base);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setTransform(toViewport());
    for (const Diagram::Line& line : diagram_.lines) {
        paintLine(painter, line);
    }
    for (const Diagram::Box& box : diagram_.boxes) {
        paintBox(painter, box);
    }
    for (const Diagram::Box& box : diagram_.boxes) {
        if (const auto advice = shown_.adviceOn.find(box.element);
            advice != shown_.adviceOn.end() && box.rect.width() > 20) {
            paintBadge(painter, box.rect.topRight() + (box.kind == Kind::Bar ? QPointF(-10, 10) : QPointF(-2, 1)),
                       advice->second.size());
        }
    }
}

void DesignDiagram::resizeEvent(QResizeEvent* /*event*/)
{
    display(scope_);
}

void DesignDiagram::mousePressEvent(QMouseEvent* event)
{
    if (const ElementIndex element = elementAt(event->position()); element != noElement) {
        emit chosen(element);
    }
}

void DesignDiagram::mouseDoubleClickEvent(QMouseEvent* event)
{
    const ElementIndex element = elementAt(event->position());
    element != noElement ? emit opened(element) : emit closed();
}

void DesignDiagram::keyPressEvent(QKeyEvent* event)
{
    const auto count = std::ssize(diagram_.boxes);
    if ((event->key() == Qt::Key_Left || event->key() == Qt::Key_Right) && count > 0) {
        const auto at = std::ranges::find(diagram_.boxes, current_, &Diagram::Box::element) - diagram_.boxes.begin();
        const auto next = at == count ? 0 : (at + count + (event->key() == Qt::Key_Left ? -1 : 1)) % count;
        emit chosen(diagram_.boxes[next].element);
    } else if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && current_ != noElement) {
        emit opened(current_);
    } else if (event->key() == Qt::Key_Backspace) {
        emit closed();
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

bool DesignDiagram::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip) {
        return QAbstractScrollArea::viewportEvent(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const ElementIndex element = elementAt(help->pos());
    QToolTip::showText(help->globalPos(), element != noElement ? shown_.tooltipOf(element) : QString(), this);
    return true;
}

} // namespace warpline
