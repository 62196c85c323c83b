#include "views/timeline/timeline_view.h"

#include "views/common/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <cmath>

namespace warpline {
namespace {

constexpr double zoomStep = 1.5;

/// How long a frame waits for its items before it is drawn with the ones that it has.
constexpr int patienceMs = 2;

} // namespace

TimelineView::TimelineView(Document& document) : document_(document), lookUp_(document.pointerWorker())
{
    setObjectName("timeline");
    setAccessibleName(tr("Timeline"));
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    verticalScrollBar()->setSingleStep(fontMetrics().height());
    const auto repaint = [this] { viewport()->update(); };
    latePaint_.setSingleShot(true);
    latePaint_.setTimerType(Qt::PreciseTimer);
    latePaint_.callOnTimeout(repaint);
    connect(&content_, &TimelineContent::arrived, this, repaint);
    connect(&document.notebook(), &Notebook::changed, this, repaint);
    connect(&document.selection(), &Selection::rangeChanged, this, repaint);
    connect(&document.selection(), &Selection::timeWanted, this, &TimelineView::bringIntoView);
    connect(&document.selection(), &Selection::changed, this, [this](const QObject* origin) {
        // A kernel or line that the user has chosen stands out; a single event is outlined instead.
        if (const Trace& trace = document_.selection().trace(); origin != &document_.selection()) {
            spotlit_ = trace.subject.kind != Subject::Kind::Event && origin != &document_ ? trace.kernel : 0;
        }
        if (origin != this && origin != &document_.selection() && origin != &document_) {
            revealSelection();
        }
        viewport()->update();
    });
    connect(&document, &Document::changed, this, &TimelineView::followDocument);
    followDocument();
}

void TimelineView::followDocument()
{
    const auto before = std::exchange(outline_, document_.outline()); // The rows point into it until they are rebuilt.
    const TimelineLayout& layout = outline_->layout;
    geometry_.setDuration(layout.durationNs);
    content_.forget();
    rebuildRows();
    if (followsRun_) {
        frame({layout.work.fromNs, document_.isLive() ? layout.durationNs : layout.work.toNs}, 0.96);
        followsRun_ = true;
    }
}

void TimelineView::rebuildRows()
{
    auto rows = tree_.rowsOf(outline_->layout, fontMetrics().height());
    const int titleWidth = titleWidthFor(rows, fontMetrics());
    geometry_.setRows(std::move(rows), fontMetrics().height() + 8, titleWidth);
    fitScrollBar();
}

void TimelineView::fitScrollBar()
{
    geometry_.setViewport(viewport()->size(), verticalScrollBar()->value());
    const int room = viewport()->height() - geometry_.scrollTop();
    verticalScrollBar()->setPageStep(room);
    verticalScrollBar()->setRange(0, std::max(geometry_.contentHeight() - room, 0));
    viewChanged();
}

void TimelineView::viewChanged()
{
    geometry_.setViewport(viewport()->size(), verticalScrollBar()->value());
    if (isVisible()) {
        content_.fetch();
        if (!latePaint_.isActive()) {
            latePaint_.start(patienceMs);
        }
    }
}

void TimelineView::setWindow(TimeWindow window)
{
    followsRun_ = false;
    geometry_.setWindow(window);
    viewChanged();
}

void TimelineView::zoomBy(double factor, double aroundX)
{
    geometry_.zoom(factor, aroundX);
    setWindow(geometry_.window());
}

void TimelineView::panBy(double pixels)
{
    geometry_.pan(pixels);
    setWindow(geometry_.window());
}

/// Keys zoom around the pointer while it is over the events, and else around the middle.
double TimelineView::pointerX() const
{
    return pointer_ && pointer_->x() >= geometry_.eventArea().left() ? pointer_->x()
                                                                     : geometry_.eventArea().center().x();
}

void TimelineView::zoomIn()
{
    zoomBy(zoomStep, pointerX());
}

void TimelineView::zoomOut()
{
    zoomBy(1 / zoomStep, pointerX());
}

void TimelineView::zoomToRun()
{
    frame({0, outline_->layout.durationNs}, 0.9);
    followsRun_ = document_.isLive();
}

void TimelineView::frame(TimeWindow window, double shareOfWidth)
{
    const Nanoseconds lengthNs = window.lengthNs() > 0 ? window.lengthNs() : 1000;
    const Nanoseconds marginNs = std::llround(static_cast<double>(lengthNs) * ((1 / shareOfWidth) - 1) / 2);
    setWindow({window.fromNs - marginNs, window.fromNs + lengthNs + marginNs});
}

void TimelineView::zoomToSelection()
{
    const Trace& trace = document_.selection().trace();
    if (const auto range = document_.selection().range(); range && trace.subject.kind != Subject::Kind::Event) {
        frame(*range, 0.9);
    } else if (trace.event) {
        // The call is brought into view too, unless it is so far back that the event would shrink to nothing.
        const Nanoseconds lengthNs = trace.event->endNs - trace.event->startNs;
        const bool callIsNear = trace.call && trace.event->startNs - trace.call->startNs < 20 * lengthNs;
        frame({callIsNear ? trace.call->startNs : trace.event->startNs, trace.event->endNs}, 0.2);
    }
}

void TimelineView::bringIntoView(TimeWindow window)
{
    const TimeWindow shown = geometry_.window();
    if (window.lengthNs() > shown.lengthNs() || (window.lengthNs() > 0 && window.lengthNs() < shown.lengthNs() / 100)) {
        frame(window, 0.5);
    } else if (window.lengthNs() == 0 || window.fromNs < shown.fromNs || window.toNs > shown.toNs) {
        const Nanoseconds fromNs = window.fromNs + ((window.lengthNs() - shown.lengthNs()) / 2);
        setWindow({fromNs, fromNs + shown.lengthNs()});
    }
}

void TimelineView::scrollTo(const TimelineRow& row)
{
    QScrollBar* bar = verticalScrollBar();
    if (!row.isPinned) {
        bar->setValue(std::min(std::max(bar->value(), row.top + (2 * row.height) - bar->pageStep()), row.top - 3));
    }
}

void TimelineView::revealSelection()
{
    const Trace& trace = document_.selection().trace();
    if (!trace.event) {
        return;
    }
    const TimelineRow* row = geometry_.rowOfLane(trace.event->lane);
    const bool isEvent = trace.subject.kind == Subject::Kind::Event;
    if (isEvent && (row == nullptr || row->isFolded) && tree_.reveal(outline_->layout.roots, trace.event->lane)) {
        rebuildRows();
        row = geometry_.rowOfLane(trace.event->lane);
    }
    if (row != nullptr) {
        scrollTo(*row);
    }
    const double width = geometry_.xOf(trace.event->endNs) - geometry_.xOf(trace.event->startNs);
    if (isEvent && (width < 8 || width > geometry_.eventArea().width())) {
        zoomToSelection();
    } else if (isEvent) {
        bringIntoView({trace.event->startNs, trace.event->endNs});
    }
}

void TimelineView::selectVisibleRange()
{
    document_.selection().setRange(geometry_.window());
}

void TimelineView::bookmark(Nanoseconds timeNs)
{
    const auto number = std::ranges::count_if(document_.notebook().notes(), &Note::isBookmark) + 1;
    document_.notebook().put({.fromNs = timeNs, .text = tr("Bookmark %1").arg(number).toStdString()});
}

void TimelineView::addBookmark()
{
    bookmark(geometry_.timeAt(pointerX()));
}

void TimelineView::stepToBookmark(bool backwards)
{
    std::vector<Nanoseconds> times;
    for (const Note& note : document_.notebook().notes()) {
        if (note.isBookmark() && note.fromNs) {
            times.push_back(*note.fromNs);
        }
    }
    if (times.empty()) {
        return;
    }
    backwards ? std::ranges::sort(times, std::greater()) : std::ranges::sort(times);
    // Near the ends of the run a bookmark cannot be centred, so the first that moves the window is the next.
    const TimeWindow before = geometry_.window();
    const Nanoseconds middleNs = before.fromNs + (before.lengthNs() / 2);
    for (const Nanoseconds timeNs : times) {
        if (backwards ? timeNs < middleNs : timeNs > middleNs) {
            bringIntoView({timeNs, timeNs});
            if (geometry_.window() != before) {
                return;
            }
        }
    }
    bringIntoView({times.front(), times.front()});
}

void TimelineView::foldAll(bool folded)
{
    tree_.foldAll(outline_->layout, folded);
    rebuildRows();
}

void TimelineView::setLaneFilter(const QString& words)
{
    tree_.setFilter(words);
    currentRow_ = -1;
    rebuildRows();
}

void TimelineView::setFound(NameSet names)
{
    found_ = std::move(names);
    viewport()->update();
}

bool TimelineView::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        showTooltip(help->pos(), help->globalPos());
        return true;
    }
    if (event->type() == QEvent::Show) {
        viewChanged();
    } else if (event->type() == QEvent::Leave) {
        pointer_.reset();
        viewport()->update();
    }
    return QAbstractScrollArea::viewportEvent(event);
}

void TimelineView::paintEvent(QPaintEvent* /*event*/)
{
    latePaint_.stop();
    QPainter painter(viewport());
    if (geometry_.rows().empty()) {
        const QString noEvents =
            document_.isLive() ? tr("Waiting for the program's first OpenCL or CUDA call…")
                               : tr("This recording has no events. The Overview says why, and Record makes another.");
        painter.fillRect(viewport()->rect(), theme().base);
        painter.setPen(theme().faintText);
        painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         outline_->layout.roots.empty() ? noEvents : tr("No lane has these words. Clear the filter."));
    } else {
        paintTimeline(painter, eventPainter_,
                      {document_, geometry_, content_, found_,
                       drag_ && drag_->range ? drag_->range : document_.selection().range(), spotlit_,
                       pointer_ ? geometry_.rowAt(pointer_->y()) : nullptr, hasFocus() ? currentRow() : nullptr});
    }
    emit painted(content_.isCurrent());
}

void TimelineView::resizeEvent(QResizeEvent* /*event*/)
{
    fitScrollBar();
}

void TimelineView::scrollContentsBy(int /*dx*/, int /*dy*/)
{
    viewChanged();
}

} // namespace warpline
