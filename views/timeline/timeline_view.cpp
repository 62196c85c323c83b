#include "views/timeline/timeline_view.h"

#include "model/core/function_name.h"
#include "model/core/units.h"
#include "views/common/text.h"
#include "views/common/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>
#include <cmath>

namespace warpline {
namespace {

constexpr double zoomStep = 1.5;
constexpr double wheelNotch = 120;
constexpr int dragThreshold = 4;
constexpr double reach = 3;

int titleWidthFor(const TimelineLayout& layout, const QFontMetrics& metrics)
{
    int widest = 0;
    for (const TrackGroup& group : layout.groups) {
        for (const Track& track : group.tracks) {
            widest = std::max(widest, metrics.horizontalAdvance(QString::fromStdString(track.title)));
        }
    }
    return widest + 36;
}

TimelineItems itemsOf(const Recording& recording, const std::vector<TimelineRow>& rows, TimeWindow window, int pixels)
{
    TimelineItems items;
    for (const TimelineRow& row : rows) {
        for (const Slice& item : items.byLane[row.lane] = laneItems(recording, row.lane, row.kind, window, pixels)) {
            if (!items.names.contains(item.name)) {
                const std::string name = recording.name(item.name);
                items.names[item.name] = label(row.kind == EventKind::Launch ? shortName(name) : name);
            }
        }
    }
    return items;
}

} // namespace

TimelineView::TimelineView(Document& document)
    : document_(document),
      geometry_(document.layout(), fontMetrics().height(), titleWidthFor(document.layout(), fontMetrics())),
      job_(document.pointerWorker())
{
    setObjectName("timeline");
    setAccessibleName(tr("Timeline"));
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalScrollBar()->setSingleStep(fontMetrics().height());
    frame(document.layout().firstWorkNs, document.layout().lastWorkNs, 0.96);
    connect(&document.selection(), &Selection::changed, this, [this](const QObject* origin) {
        if (origin != this && origin != &document_.selection()) {
            revealSelection();
        }
        viewport()->update();
    });
}

void TimelineView::viewChanged()
{
    geometry_.setViewport(viewport()->size(), verticalScrollBar()->value());
    viewport()->update();
    if (isVisible()) {
        fetch();
    }
}

/// A request is not cancelled by the next, or nothing would arrive during a drag.
void TimelineView::fetch()
{
    fetchAgain_ = std::exchange(fetching_, true);
    if (fetchAgain_) {
        return;
    }
    std::vector<TimelineRow> rows;
    std::ranges::copy_if(geometry_.visibleRows(), std::back_inserter(rows),
                         [](const TimelineRow& row) { return row.lane != 0; });
    job_.run([rows, window = geometry_.window(), pixels = geometry_.eventArea().width()](
                 const Recording& recording) { return itemsOf(recording, rows, window, pixels); },
             [this](TimelineItems items) {
                 items_ = std::move(items);
                 fetching_ = false;
                 viewport()->update();
                 if (fetchAgain_) {
                     fetch();
                 }
             });
}

void TimelineView::zoomBy(double factor, double aroundX)
{
    geometry_.zoom(factor, aroundX);
    viewChanged();
}

void TimelineView::panBy(double pixels)
{
    geometry_.pan(pixels);
    viewChanged();
}

void TimelineView::zoomIn()
{
    zoomBy(zoomStep, geometry_.eventArea().center().x());
}

void TimelineView::zoomOut()
{
    zoomBy(1 / zoomStep, geometry_.eventArea().center().x());
}

void TimelineView::zoomToRun()
{
    frame(0, document_.layout().durationNs, 0.9);
}

void TimelineView::frame(Nanoseconds startNs, Nanoseconds endNs, double shareOfWidth)
{
    const Nanoseconds lengthNs = endNs > startNs ? endNs - startNs : 1000;
    const Nanoseconds marginNs = std::llround(static_cast<double>(lengthNs) * ((1 / shareOfWidth) - 1) / 2);
    geometry_.setWindow({startNs - marginNs, startNs + lengthNs + marginNs});
    viewChanged();
}

void TimelineView::zoomToSelection()
{
    const Trace& trace = document_.selection().trace();
    if (!trace.event) {
        return;
    }
    // The call is brought into view too, unless it is so far back that the event would shrink to nothing.
    const Nanoseconds lengthNs = trace.event->endNs - trace.event->startNs;
    const bool callIsNear = trace.call && trace.event->startNs - trace.call->startNs < 20 * lengthNs;
    frame(callIsNear ? trace.call->startNs : trace.event->startNs, trace.event->endNs, 0.2);
}

void TimelineView::revealSelection()
{
    const Trace& trace = document_.selection().trace();
    const TimelineRow* row = trace.event ? geometry_.rowOfLane(trace.event->lane) : nullptr;
    if (!trace.event || row == nullptr) {
        return;
    }
    const QRect area = geometry_.eventArea();
    if (const int y = geometry_.yOf(*row); y < area.top() || y + row->height > area.bottom()) {
        verticalScrollBar()->setValue(row->top + (2 * row->height) - area.height());
    }
    if (trace.subject.kind != Subject::Kind::Event) {
        return;
    }
    const double left = geometry_.xOf(trace.event->startNs);
    const double width = geometry_.xOf(trace.event->endNs) - left;
    if (width < 8 || width > area.width()) {
        zoomToSelection();
    } else if (left < area.left() || left + width > area.right()) {
        panBy(left + (width / 2) - area.center().x());
    }
}

const Slice* TimelineView::itemAt(QPoint point) const
{
    const TimelineRow* row = geometry_.rowAt(point.y());
    const auto lane =
        row != nullptr && geometry_.eventArea().contains(point) ? items_.byLane.find(row->lane) : items_.byLane.end();
    if (lane == items_.byLane.end()) {
        return nullptr;
    }
    const Slice* nearest = nullptr;
    double nearestDistance = reach;
    for (const Slice& item : lane->second) {
        const QRectF rect = geometry_.rectOf(*row, item.startNs, item.endNs);
        if (const double distance = std::max({rect.left() - point.x(), point.x() + 1 - rect.right(), 0.0});
            distance <= nearestDistance) {
            nearest = &item;
            nearestDistance = distance;
        }
    }
    return nearest;
}

QString TimelineView::tooltipAt(QPoint point) const
{
    const Slice* item = itemAt(point);
    if (item == nullptr) {
        return {};
    }
    const QString name = items_.names.at(item->name);
    const QString time = item->busyNs > 0 ? label(formatDuration(item->busyNs)) : tr("no duration");
    return plainTooltip(
        item->count == 1
            ? name + '\n' + time
            : tr("%1 events, %2 in all\nThe longest: %3").arg(label(formatCount(item->count)), time, name));
}

bool TimelineView::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), tooltipAt(help->pos()), this);
        return true;
    }
    if (event->type() == QEvent::Show) {
        fetch();
    }
    return QAbstractScrollArea::viewportEvent(event);
}

void TimelineView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(viewport());
    if (document_.layout().groups.empty()) {
        painter.fillRect(viewport()->rect(), theme().base);
        painter.setPen(theme().faintText);
        painter.drawText(viewport()->rect(), Qt::AlignCenter, tr("This recording has no events."));
        return;
    }
    paintTimeline(painter, geometry_, items_, document_, document_.selection().trace());
}

void TimelineView::resizeEvent(QResizeEvent* /*event*/)
{
    const int room = viewport()->height() - geometry_.rulerHeight();
    verticalScrollBar()->setPageStep(room);
    verticalScrollBar()->setRange(0, std::max(geometry_.contentHeight() - room, 0));
    viewChanged();
}

void TimelineView::scrollContentsBy(int /*dx*/, int /*dy*/)
{
    viewChanged();
}

void TimelineView::wheelEvent(QWheelEvent* event)
{
    const QPoint turn = event->angleDelta();
    if (event->position().x() < geometry_.eventArea().left()) {
        QAbstractScrollArea::wheelEvent(event);
    } else if (event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(turn.x()) > std::abs(turn.y())) {
        panBy(-(turn.x() + turn.y()));
    } else {
        zoomBy(std::pow(zoomStep, turn.y() / wheelNotch), event->position().x());
    }
}

void TimelineView::mousePressEvent(QMouseEvent* event)
{
    drag_ = Drag{.start = event->pos(), .window = geometry_.window(), .scroll = verticalScrollBar()->value()};
}

void TimelineView::mouseMoveEvent(QMouseEvent* event)
{
    if (!drag_) {
        return;
    }
    const QPoint moved = event->pos() - drag_->start;
    drag_->moved = drag_->moved || moved.manhattanLength() > dragThreshold;
    if (drag_->moved) {
        const int scroll = drag_->scroll - moved.y();
        geometry_.setWindow(drag_->window);
        panBy(-moved.x());
        verticalScrollBar()->setValue(scroll);
    }
}

void TimelineView::mouseReleaseEvent(QMouseEvent* event)
{
    if (const auto drag = std::exchange(drag_, std::nullopt);
        drag && !drag->moved && event->button() == Qt::LeftButton) {
        const Slice* item = itemAt(event->pos());
        document_.selection().select(
            item != nullptr ? Subject::event(geometry_.rowAt(event->pos().y())->kind, item->event) : Subject(), this);
    }
}

void TimelineView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const Slice* item = itemAt(event->pos())) {
        frame(item->startNs, item->endNs, 0.5);
    }
}

void TimelineView::keyPressEvent(QKeyEvent* event)
{
    const double stride = geometry_.eventArea().width() / 8.0;
    switch (event->key()) {
    case Qt::Key_W:
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        zoomIn();
        break;
    case Qt::Key_S:
    case Qt::Key_Minus:
        zoomOut();
        break;
    case Qt::Key_A:
    case Qt::Key_Left:
        panBy(-stride);
        break;
    case Qt::Key_D:
    case Qt::Key_Right:
        panBy(stride);
        break;
    case Qt::Key_Home:
        zoomToRun();
        break;
    case Qt::Key_F:
        zoomToSelection();
        break;
    case Qt::Key_Escape:
        document_.selection().select({}, this);
        break;
    default:
        QAbstractScrollArea::keyPressEvent(event);
    }
}

} // namespace warpline
