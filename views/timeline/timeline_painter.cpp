#include "views/timeline/timeline_painter.h"

#include "views/common/icons.h"
#include "views/common/text.h"
#include "views/common/theme.h"
#include "views/timeline/curve_painter.h"

#include <QPainter>
#include <QPainterPath>
#include <QPixmapCache>

namespace warpline {
namespace {

constexpr int indentWidth = 12;
constexpr int iconSize = 14;
constexpr int widestTitles = 280;
constexpr std::size_t mostArrows = 64;

QColor withAlpha(QColor colour, int alpha)
{
    colour.setAlpha(alpha);
    return colour;
}

int titleLeftOf(const TimelineRow& row)
{
    return 8 + iconSize + (row.indent * indentWidth);
}

/// 1, 2 or 5 times a power of ten, and wide enough for its label.
Nanoseconds tickStep(const TimelineGeometry& geometry, const QFontMetrics& metrics)
{
    const TimeWindow window = geometry.window();
    for (Nanoseconds power = 1;; power *= 10) {
        for (const Nanoseconds stepNs : {power, 2 * power, 5 * power}) {
            const double pixels = geometry.xOf(window.fromNs + stepNs) - geometry.xOf(window.fromNs);
            if (stepNs >= window.lengthNs() ||
                (pixels >= 90 && pixels >= metrics.horizontalAdvance(label(formatTime(window.toNs, stepNs))) + 24)) {
                return stepNs;
            }
        }
    }
}

void paintRuler(QPainter& painter, const TimelineGeometry& geometry)
{
    const Nanoseconds stepNs = tickStep(geometry, painter.fontMetrics());
    const TimeWindow window = geometry.window();
    painter.setPen(theme().faintText);
    for (Nanoseconds timeNs = (window.fromNs + stepNs - 1) / stepNs * stepNs; timeNs <= window.toNs; timeNs += stepNs) {
        const int x = static_cast<int>(geometry.xOf(timeNs));
        painter.fillRect(x, 5, 1, geometry.viewportSize().height(), blend(theme().border, theme().base, 0.45F));
        const QString text = label(formatTime(timeNs, stepNs));
        if (x + 6 + painter.fontMetrics().horizontalAdvance(text) < geometry.viewportSize().width()) {
            painter.drawText(QRect(x + 6, 0, 300, geometry.rulerHeight()), Qt::AlignVCenter, text);
        }
    }
    painter.drawText(QRect(0, 0, geometry.eventArea().left() - 10, geometry.rulerHeight()),
                     Qt::AlignRight | Qt::AlignVCenter, QObject::tr("%1 shown").arg(durationText(window.lengthNs())));
}

/// Shaping the text of every title anew would take a tenth of a frame.
QPixmap titlePicture(const QPainter& like, const TimelineRow& row, QSize size, const QColor& ground)
{
    const double ratio = like.device()->devicePixelRatioF();
    const QColor ink = row.node != nullptr || row.isPinned ? theme().text : theme().faintText;
    const QString key = QString::number(qHashMulti(0, row.title, row.detail, row.indent, row.isHeading(), size, ratio,
                                                   like.font(), ground.rgb(), ink.rgb()));
    QPixmap picture;
    if (QPixmapCache::find(key, &picture)) {
        return picture;
    }
    picture = QPixmap(size * ratio);
    picture.setDevicePixelRatio(ratio);
    picture.fill(ground);
    QPainter painter(&picture);
    QFont font = like.font();
    painter.setFont(font);
    QRect area = QRect({}, size).adjusted(titleLeftOf(row), 0, -(iconSize + 8), 0);
    if (!row.detail.isEmpty()) {
        QRect taken;
        painter.setPen(theme().faintText);
        painter.drawText(area, Qt::AlignRight | Qt::AlignVCenter, row.detail, &taken);
        area.setRight(taken.left() - 8);
    }
    font.setWeight(row.isHeading() ? QFont::DemiBold : font.weight());
    painter.setFont(font);
    painter.setPen(ink);
    painter.drawText(area, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(row.title, Qt::ElideMiddle, area.width()));
    painter.end();
    QPixmapCache::insert(key, picture);
    return picture;
}

void paintTitle(QPainter& painter, const TimelineScene& scene, const TimelineRow& row)
{
    const TimelineGeometry& geometry = scene.geometry;
    const QRect band(0, geometry.yOf(row),
                     row.isHeading() ? geometry.viewportSize().width() : geometry.eventArea().left(), row.height);
    const QColor ground = row.isHeading() ? theme().raised : theme().base;
    painter.drawPixmap(band.topLeft(),
                       titlePicture(painter, row, band.size(), &row == scene.current ? theme().selected : ground));
    if (row.canFold) {
        paintIcon(painter, row.isFolded ? Icon::Next : Icon::Unfolded,
                  QRect(titleLeftOf(row) - iconSize - 2, band.center().y() - 6, iconSize, iconSize), theme().faintText);
    }
    const bool startsTrack = row.track != nullptr && !(row.title.isEmpty() && row.detail.isEmpty());
    if (startsTrack && (row.isPinned || &row == scene.hovered)) {
        paintIcon(painter, Icon::Pin, pinRectOf(geometry, row), row.isPinned ? theme().accent : theme().faintText);
    }
}

void paintLanes(QPainter& painter, EventPainter& events, const TimelineScene& scene, const TimelineRow& row)
{
    const TimelineItems& items = scene.content.items();
    const Nanoseconds namedNs = scene.geometry.window().lengthNs() / scene.geometry.eventArea().width() * 20;
    struct Look {
        std::int64_t name = -1;
        QRgb colour;
        bool dimmed;
    };
    events.begin(painter, scene.geometry, row);
    for (const Lane& lane : row.lanes) {
        const auto found = items.byLane.find(lane.id);
        std::array<Look, 64> looks;
        for (const Slice& item : found != items.byLane.end() ? std::span(found->second) : std::span<const Slice>()) {
            Look& look = looks[item.name % looks.size()];
            if (look.name != item.name) {
                look = {item.name, scene.document.colourOf(lane.kind, item.name).rgb(),
                        scene.found
                            ? !scene.found->contains(item.name)
                            : lane.kind == EventKind::Launch && scene.spotlit != 0 && item.name != scene.spotlit};
            }
            const Nanoseconds lengthNs = item.endNs - item.startNs;
            const auto name =
                lengthNs >= namedNs && row.lanes.size() == 1 ? items.names.find(item.name) : items.names.end();
            const float fullness =
                item.busyNs < lengthNs ? static_cast<float>(item.busyNs) / static_cast<float>(lengthNs) : 1;
            events.add(item.startNs, item.endNs, look.colour, fullness,
                       name != items.names.end() ? &name->second : nullptr, look.dimmed);
        }
    }
    events.end();
}

void paintResidency(QPainter& painter, EventPainter& events, const TimelineScene& scene, const TimelineRow& row)
{
    const Residency& residency = scene.content.residency();
    const TimeWindow window = scene.geometry.window();
    if (residency.scope.fromNs > window.fromNs || residency.scope.toNs < window.toNs) {
        painter.setPen(theme().faintText);
        painter.drawText(scene.geometry.rectOf(row, window.fromNs, window.toNs).adjusted(6, 0, 0, 0), Qt::AlignVCenter,
                         QObject::tr("Zoom in to see where this buffer is"));
        return;
    }
    const auto found = residency.byBuffer.find(row.track->buffer);
    if (found == residency.byBuffer.end()) {
        return;
    }
    const auto& stays = found->second;
    std::map<Location, QString> names;
    events.begin(painter, scene.geometry, row);
    for (auto stay = std::ranges::lower_bound(stays, window.fromNs, {}, &Stay::untilNs);
         stay != stays.end() && stay->fromNs <= window.toNs; ++stay) {
        const Location& place = stay->location;
        if (place.onDevice || place.onHost) {
            const auto [name, isNew] = names.try_emplace(place);
            name->second = isNew ? label(formatCell(place.cell(), Unit::Term)) : name->second;
            constexpr std::array<QRgb, 3> colours{0x7fb8a6, 0xb3b9c6, 0xd9cd84};
            events.add(stay->fromNs, stay->untilNs, colours.at(place.onHost ? 1 + int{place.onDevice} : 0), 1,
                       &name->second, false);
        }
    }
    events.end();
}

void paintRow(QPainter& painter, EventPainter& events, const TimelineScene& scene, const TimelineRow& row)
{
    if (!row.lanes.empty()) {
        paintLanes(painter, events, scene, row);
    } else if (row.track == nullptr) {
        return;
    } else if (row.track->type == Track::Type::Residency) {
        paintResidency(painter, events, scene, row);
    } else if (const auto& all = scene.content.items().utilisation; all.contains(row.track->key)) {
        paintUtilisation(painter, scene.geometry, row, all.at(row.track->key));
    } else if (const MemoryCurve* memory = scene.content.memoryOf(*row.track)) {
        paintMemory(painter, scene.geometry, row, *memory);
    }
}

void paintArrow(QPainter& painter, const QRectF& from, const QRectF& to, const QColor& colour, double width)
{
    if (from.isNull() || to.isNull()) {
        return;
    }
    const double down = to.top() > from.top() ? 1 : -1;
    const QPointF start(from.left() + std::min(from.width() / 2, 6.0), down > 0 ? from.bottom() : from.top());
    const QPointF tip(to.left() + std::min(to.width() / 2, 6.0), down > 0 ? to.top() : to.bottom());
    const QPointF neck = tip - QPointF(0, 6 * down);
    const double middle = (start.y() + neck.y()) / 2;
    QPainterPath curve(start);
    curve.cubicTo({start.x(), middle}, {neck.x(), middle}, neck);
    painter.strokePath(curve, QPen(colour, width));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({tip, neck - QPointF(3.5, 0), neck + QPointF(3.5, 0)}));
}

/// Straight, so that its slope shows how long it was on its way.
void paintMessage(QPainter& painter, const QLineF& line)
{
    const QColor colour = withAlpha(theme().text, 170);
    const QLineF unit = line.unitVector();
    const QPointF along(unit.dx(), unit.dy());
    const QPointF across(-unit.dy(), unit.dx());
    painter.setPen(QPen(colour, 1));
    painter.drawLine(line);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(
        QPolygonF({line.p2(), line.p2() - (7 * along) + (2.6 * across), line.p2() - (7 * along) - (2.6 * across)}));
}

void paintSelection(QPainter& painter, const TimelineScene& scene)
{
    const auto rectOf = [&scene](RowId lane, Nanoseconds startNs, Nanoseconds endNs) {
        const TimelineRow* row = scene.geometry.rowOfLane(lane);
        const bool isUnderPinned = row != nullptr && !row->isPinned &&
                                   scene.geometry.yOf(*row) < scene.geometry.scrollTop() &&
                                   scene.geometry.scrollTop() > scene.geometry.rulerHeight();
        return row != nullptr && !isUnderPinned ? scene.geometry.rectOf(*row, startNs, endNs) : QRectF();
    };
    for (const TimelineItems::Arrow& arrow : scene.content.items().arrows) {
        if (arrow.callNs >= scene.geometry.window().fromNs) {
            paintArrow(painter, rectOf(arrow.callLane, arrow.callNs, arrow.callNs),
                       rectOf(arrow.workLane, arrow.workNs, arrow.workNs), withAlpha(theme().faintText, 150), 0);
        }
    }
    for (const TimelineItems::Arrow& message : scene.content.items().messages) {
        const TimelineRow* from = scene.geometry.rowOfLane(message.callLane);
        const TimelineRow* to = scene.geometry.rowOfLane(message.workLane);
        if (from != nullptr && to != nullptr && (from != to || message.workNs > message.callNs)) {
            const auto pointOf = [&scene](const TimelineRow& row, Nanoseconds timeNs) {
                return QPointF(std::clamp(scene.geometry.xOf(timeNs), -1e6, 1e6),
                               scene.geometry.rectOf(row, timeNs, timeNs).center().y());
            };
            paintMessage(painter, {pointOf(*from, message.callNs), pointOf(*to, message.workNs)});
        }
    }
    const auto outline = [&](const PlacedEvent& event) {
        const QRectF rect = rectOf(event.lane, event.startNs, event.endNs);
        painter.setPen(QPen(theme().text, 1.6));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(rect.adjusted(-0.5, 0, 0, 0), 2, 2);
        return rect;
    };
    const Trace& selected = scene.document.selection().trace();
    if (!selected.event || selected.subject.kind != Subject::Kind::Event) {
        return;
    }
    const QRectF own = outline(*selected.event);
    if (selected.event->kind == EventKind::Call) {
        for (const PlacedEvent& work : std::span(selected.work).first(std::min(selected.work.size(), mostArrows))) {
            paintArrow(painter, own, outline(work), theme().text, 1.3);
        }
    } else if (selected.call) {
        paintArrow(painter, outline(*selected.call), own, theme().text, 1.3);
    }
}

/// A band over all rows, with its text on the ruler.
void paintBand(QPainter& painter, const TimelineGeometry& geometry, TimeWindow band, const QColor& colour,
               const QString& text)
{
    const QRectF span = geometry.rectOf({}, band.fromNs, band.toNs);
    const QRect rect(static_cast<int>(span.left()), 0, static_cast<int>(span.width()),
                     geometry.viewportSize().height());
    const QRect shown = rect & geometry.eventArea();
    if (shown.isEmpty()) {
        return;
    }
    painter.fillRect(rect, withAlpha(colour, 34));
    painter.fillRect(rect.left(), 0, 1, rect.height(), colour);
    painter.fillRect(rect.right(), 0, 1, rect.height(), colour);
    QRect pill(0, 2, painter.fontMetrics().horizontalAdvance(text) + 12, geometry.rulerHeight() - 4);
    pill.moveLeft(
        std::max(std::min(shown.center().x() - (pill.width() / 2), geometry.viewportSize().width() - pill.width()),
                 geometry.eventArea().left()));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(pill, 4, 4);
    painter.setPen(theme().onAccent);
    painter.drawText(pill, Qt::AlignCenter, text);
}

void paintNotes(QPainter& painter, const TimelineScene& scene)
{
    const TimelineGeometry& geometry = scene.geometry;
    const TimeWindow window = geometry.window();
    for (const Note& note : scene.document.notebook().notes()) {
        if (!note.fromNs || *note.fromNs > window.toNs || note.toNs.value_or(*note.fromNs) < window.fromNs) {
            continue;
        }
        const QRectF span = geometry.rectOf({}, *note.fromNs, note.toNs.value_or(*note.fromNs));
        painter.fillRect(QRectF(span.left(), geometry.rulerHeight() - 2, span.width(), 2), theme().warning);
        if (note.isBookmark()) {
            painter.fillRect(QRectF(span.left(), geometry.rulerHeight(), 1, geometry.eventArea().height()),
                             theme().warning);
        }
        const QRectF badge(std::max(span.left() - (iconSize / 2.0), 1.0 * geometry.eventArea().left()),
                           geometry.rulerHeight() - iconSize - 3, iconSize, iconSize);
        painter.fillRect(badge, theme().base);
        paintIcon(painter, note.isBookmark() ? Icon::Bookmark : Icon::Note, badge, theme().warning);
    }
}

} // namespace

QRect pinRectOf(const TimelineGeometry& geometry, const TimelineRow& row)
{
    return {geometry.eventArea().left() - iconSize - 4, geometry.yOf(row) + ((row.height - iconSize) / 2), iconSize,
            iconSize};
}

int titleWidthFor(std::span<const TimelineRow> rows, const QFontMetrics& metrics)
{
    int widest = 120;
    for (const TimelineRow& row : rows.first(std::min<std::size_t>(rows.size(), 200))) {
        const int texts = metrics.horizontalAdvance(row.title.left(60)) + metrics.horizontalAdvance(row.detail);
        widest = std::max(widest, row.isHeading() ? 0 : titleLeftOf(row) + texts + (row.detail.isEmpty() ? 2 : 14));
    }
    return std::min(widest + iconSize + 8, widestTitles);
}

void paintTimeline(QPainter& painter, EventPainter& events, const TimelineScene& scene)
{
    const TimelineGeometry& geometry = scene.geometry;
    const QRect whole({}, geometry.viewportSize());
    const QRect area = geometry.eventArea();
    painter.fillRect(whole, theme().base);
    paintRuler(painter, geometry);
    const int divide = geometry.scrollTop();
    for (const bool pinned : {true, false}) {
        painter.setClipRect(pinned ? QRect(0, area.top(), whole.width(), divide - area.top())
                                   : whole.adjusted(0, divide, 0, 0));
        for (const TimelineRow& row : geometry.visibleRows(pinned)) {
            paintTitle(painter, scene, row);
            paintRow(painter, events, scene, row);
        }
    }
    painter.setClipping(false);
    if (divide > area.top()) {
        painter.fillRect(0, divide - 1, whole.width(), 1, theme().faintText);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(area);
    paintSelection(painter, scene);
    painter.setClipRect(area.adjusted(0, -area.top(), 0, 0));
    for (const TimeWindow& pause : scene.document.layout().pauses) {
        paintBand(painter, geometry, pause, theme().faintText, QObject::tr("paused"));
    }
    paintNotes(painter, scene);
    if (scene.range) {
        paintBand(painter, geometry, *scene.range, theme().accent, durationText(scene.range->lengthNs()));
    }
}

} // namespace warpline
