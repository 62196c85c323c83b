#include "views/timeline/timeline_painter.h"

#include "model/core/units.h"
#include "views/common/theme.h"

#include <QPainter>
#include <QPainterPath>

namespace warpline {
namespace {

constexpr int narrowestTick = 110;
constexpr double narrowestLabel = 24;
constexpr std::size_t mostArrows = 64;
constexpr QRgb inkOnEvents = 0x12161c;

/// 1, 2 or 5 times a power of ten.
Nanoseconds tickStep(const TimelineGeometry& geometry)
{
    const Nanoseconds leastNs =
        geometry.window().lengthNs() / std::max(geometry.eventArea().width() / narrowestTick, 1);
    for (Nanoseconds power = 1;; power *= 10) {
        for (const Nanoseconds multiple : {1, 2, 5}) {
            if (power * multiple >= leastNs) {
                return power * multiple;
            }
        }
    }
}

void paintRuler(QPainter& painter, const TimelineGeometry& geometry)
{
    const Nanoseconds stepNs = tickStep(geometry);
    const TimeWindow window = geometry.window();
    QColor gridColour = theme().border;
    gridColour.setAlpha(110);
    for (Nanoseconds timeNs = (window.fromNs + stepNs - 1) / stepNs * stepNs; timeNs <= window.toNs; timeNs += stepNs) {
        const int x = static_cast<int>(geometry.xOf(timeNs));
        painter.fillRect(x, 6, 1, geometry.viewportSize().height(), gridColour);
        const QString text = QString::fromStdString(formatTime(timeNs, stepNs));
        if (x + 6 + painter.fontMetrics().horizontalAdvance(text) < geometry.viewportSize().width()) {
            painter.setPen(theme().faintText);
            painter.drawText(QRect(x + 6, 0, 2 * narrowestTick, geometry.rulerHeight()), Qt::AlignVCenter, text);
        }
    }
}

void paintTitle(QPainter& painter, const TimelineGeometry& geometry, const TimelineRow& row)
{
    const bool isHeading = row.lane == 0;
    const QRect band(0, geometry.yOf(row), isHeading ? geometry.viewportSize().width() : geometry.eventArea().left(),
                     row.height);
    if (isHeading) {
        painter.fillRect(band, theme().raised);
    }
    QFont font = painter.font();
    font.setWeight(isHeading ? QFont::DemiBold : QFont::Normal);
    painter.setFont(font);
    painter.setPen(isHeading ? theme().text : theme().faintText);
    const QRect area = band.adjusted(isHeading ? 10 : 20, 0, -6, 0);
    painter.drawText(area, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(row.title, Qt::ElideMiddle, area.width()));
}

QColor blend(const QColor& colour, const QColor& background, float strength)
{
    const auto mixed = [strength](float front, float back) { return (front * strength) + (back * (1 - strength)); };
    return QColor::fromRgbF(mixed(colour.redF(), background.redF()), mixed(colour.greenF(), background.greenF()),
                            mixed(colour.blueF(), background.blueF()));
}

void paintItem(QPainter& painter, QRectF rect, const QColor& colour, const QString& name, bool dimmed)
{
    const QColor fill = dimmed ? blend(colour, theme().base, 0.35F) : colour;
    if (rect.width() < 5) {
        painter.fillRect(rect, fill);
        return;
    }
    rect.adjust(0, 0, -1, 0);
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    painter.drawRoundedRect(rect, 2, 2);
    rect.setLeft(std::max(rect.left(), painter.clipBoundingRect().left()));
    if (rect.width() >= narrowestLabel) {
        rect.adjust(4, 0, -2, 0);
        const QString text = painter.fontMetrics().elidedText(name, Qt::ElideRight, static_cast<int>(rect.width()));
        painter.setPen(dimmed ? theme().text : QColor(inkOnEvents));
        painter.drawText(rect, Qt::AlignVCenter, text.size() > 2 || text == name ? text : QString());
    }
}

void paintArrow(QPainter& painter, const QRectF& from, const QRectF& to)
{
    const QPointF start(from.left() + std::min(from.width() / 2, 6.0), from.bottom() + 1);
    const QPointF tip(to.left() + std::min(to.width() / 2, 6.0), to.top() - 1);
    const QPointF neck = tip - QPointF(0, 6);
    const double middle = (start.y() + neck.y()) / 2;
    QPainterPath curve(start);
    curve.cubicTo({start.x(), middle}, {neck.x(), middle}, neck);
    painter.strokePath(curve, QPen(theme().text, 1.3));
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().text);
    painter.drawPolygon(QPolygonF({tip, neck - QPointF(3.5, 0), neck + QPointF(3.5, 0)}));
}

void paintSelection(QPainter& painter, const TimelineGeometry& geometry, const Trace& selected)
{
    const auto outline = [&](const PlacedEvent& event) {
        const TimelineRow* row = geometry.rowOfLane(event.lane);
        const QRectF rect = row != nullptr ? geometry.rectOf(*row, event.startNs, event.endNs) : QRectF();
        painter.setPen(QPen(theme().text, 1.6));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(rect.adjusted(-0.5, 0, 0, 0), 2, 2);
        return rect;
    };
    if (!selected.event || selected.subject.kind != Subject::Kind::Event) {
        return;
    }
    const QRectF own = outline(*selected.event);
    if (selected.event->kind == EventKind::Call) {
        for (const PlacedEvent& work : std::span(selected.work).first(std::min(selected.work.size(), mostArrows))) {
            paintArrow(painter, own, outline(work));
        }
    } else if (selected.call) {
        paintArrow(painter, outline(*selected.call), own);
    }
}

} // namespace

void paintTimeline(QPainter& painter, const TimelineGeometry& geometry, const TimelineItems& items,
                   const Document& document, const Trace& selected)
{
    const QRect area = geometry.eventArea();
    painter.fillRect(QRect({}, geometry.viewportSize()), theme().base);
    paintRuler(painter, geometry);
    const QFont plain = painter.font();
    painter.setClipRect(area.adjusted(-area.left(), 0, 0, 0));
    for (const TimelineRow& row : geometry.visibleRows()) {
        paintTitle(painter, geometry, row);
    }

    painter.setFont(plain);
    painter.setClipRect(area);
    painter.setRenderHint(QPainter::Antialiasing);
    // A selected kernel or line stands out among the other kernels; a single event is outlined instead.
    const RowId spotlit = selected.subject.kind != Subject::Kind::Event ? selected.kernel : 0;
    for (const TimelineRow& row : geometry.visibleRows()) {
        const auto lane = items.byLane.find(row.lane);
        for (const Slice& item : lane != items.byLane.end() ? std::span(lane->second) : std::span<const Slice>()) {
            paintItem(painter, geometry.rectOf(row, item.startNs, item.endNs), document.colourOf(row.kind, item.name),
                      items.names.at(item.name), row.kind == EventKind::Launch && spotlit != 0 && item.name != spotlit);
        }
    }
    paintSelection(painter, geometry, selected);
}

} // namespace warpline
