#include "views/callpaths/flame_view.h"

#include "model/timeline/palette.h"
#include "views/common/document.h"
#include "views/common/text.h"
#include "views/common/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace warpline {
namespace {

constexpr double margin = 6;

void addBoxes(std::vector<FlameView::Box>& boxes, const Flame& flame, QRectF rect)
{
    boxes.push_back({rect, &flame});
    const double scale = rect.width() / static_cast<double>(std::max<std::int64_t>(flame.value, 1));
    rect.translate(0, rect.height());
    for (const Flame& child : flame.children) {
        rect.setWidth(scale * static_cast<double>(child.value));
        if (rect.width() < 1) {
            break;
        }
        addBoxes(boxes, child, rect);
        rect.moveLeft(rect.right());
    }
}

} // namespace

FlameView::FlameView(const Document& document) : document_(document)
{
    setObjectName("flames");
    setAccessibleName(tr("Flame graph"));
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void FlameView::display(std::shared_ptr<const BrowsedPaths> paths, Flame root, Unit unit, const QString& whenEmpty)
{
    paths_ = std::move(paths);
    root_ = std::move(root);
    unit_ = unit;
    whenEmpty_ = whenEmpty;
    chosen_.clear();
    zoomTo({&root_});
}

void FlameView::highlight(const QString& text)
{
    highlighted_ = text;
    viewport()->update();
}

QString FlameView::titleOf(const Flame& flame) const
{
    return flame.path != 0 ? label(paths_->tree.paths[flame.path].label())
                           : tr("All: %1").arg(label(formatCell(flame.value, unit_)));
}

std::vector<FlameView::Box> FlameView::boxes() const
{
    std::vector<Box> all;
    QRectF rect(margin, margin - verticalScrollBar()->value(), viewport()->width() - (2 * margin), rowHeight());
    for (const Flame* flame : std::span(zoomed_).first(zoomed_.size() - 1)) {
        all.push_back({rect, flame});
        rect.translate(0, rowHeight());
    }
    addBoxes(all, *zoomed_.back(), rect);
    return all;
}

FlameView::Trail FlameView::trailAt(QPointF point) const
{
    Trail trail;
    bool isHit = false;
    for (const Box& box : boxes()) {
        if (box.rect.left() <= point.x() && point.x() < box.rect.right() && box.rect.top() <= point.y()) {
            trail.push_back(box.flame);
            isHit = box.rect.contains(point);
        }
    }
    return isHit ? trail : Trail();
}

QColor FlameView::colourOf(const Flame& flame) const
{
    const CallPath& path = paths_->tree.paths[flame.path];
    if (flame.path == 0) {
        return document_.colourOf(EventKind::Range, 1);
    }
    if (path.isDirective || path.kind != WalkedKind::Range) {
        return document_.colourOf(path.isDirective ? EventKind::Construct : static_cast<EventKind>(path.kind),
                                  path.name);
    }
    return {colourOfFunction(static_cast<std::size_t>(path.name))};
}

void FlameView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme().base);
    if (root_.value == 0) {
        painter.setPen(theme().faintText);
        painter.drawText(viewport()->rect().adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap, whenEmpty_);
        return;
    }
    for (const auto& [rect, flame] : boxes()) {
        if (rect.bottom() < 0 || rect.top() > viewport()->height()) {
            continue;
        }
        const QString title = titleOf(*flame);
        const bool isFaint = !highlighted_.isEmpty() && !title.contains(highlighted_, Qt::CaseInsensitive);
        const QRectF inner = rect.adjusted(0, 0, rect.width() > 3 ? -1 : 0, -1);
        painter.fillRect(inner, isFaint ? blend(colourOf(*flame), theme().base, 0.25F) : colourOf(*flame));
        if (rect.width() > 24) {
            painter.setPen(isFaint ? theme().faintText : QColor(0x16191f));
            painter.drawText(inner.adjusted(4, 0, -2, 0), Qt::AlignVCenter,
                             fontMetrics().elidedText(title, Qt::ElideRight, static_cast<int>(rect.width()) - 7));
        }
        if (!chosen_.empty() && flame == chosen_.back()) {
            painter.setPen(QPen(theme().text, 2));
            painter.drawRect(inner.adjusted(1, 1, -1, -1));
        }
    }
}

void FlameView::zoomTo(Trail trail)
{
    zoomed_ = std::move(trail);
    double bottom = 0;
    for (const Box& box : boxes()) {
        bottom = std::max(bottom, box.rect.bottom() + verticalScrollBar()->value() + margin);
    }
    verticalScrollBar()->setRange(0, std::max(static_cast<int>(bottom) - viewport()->height(), 0));
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setSingleStep(rowHeight());
    viewport()->update();
}

void FlameView::choose(Trail trail)
{
    chosen_ = std::move(trail);
    viewport()->update();
    if (chosen_.size() > 1) {
        emit pathChosen(chosen_.back()->path);
    }
}

void FlameView::resizeEvent(QResizeEvent* /*event*/)
{
    zoomTo(zoomed_);
}

void FlameView::mousePressEvent(QMouseEvent* event)
{
    choose(trailAt(event->position()));
}

void FlameView::mouseDoubleClickEvent(QMouseEvent* event)
{
    const Trail trail = trailAt(event->position());
    zoomTo(trail.empty() ? Trail{&root_} : trail);
}

void FlameView::keyPressEvent(QKeyEvent* event)
{
    Trail trail = chosen_.empty() ? zoomed_ : chosen_;
    const int key = event->key();
    if (key == Qt::Key_Escape || key == Qt::Key_Return || key == Qt::Key_Enter) {
        zoomTo(key == Qt::Key_Escape ? Trail{&root_} : trail);
    } else if (key == Qt::Key_Down && !trail.back()->children.empty()) {
        trail.push_back(&trail.back()->children.front());
    } else if (key == Qt::Key_Up && trail.size() > 1) {
        trail.pop_back();
    } else if ((key == Qt::Key_Left || key == Qt::Key_Right) && trail.size() > 1) {
        const auto& siblings = trail[trail.size() - 2]->children;
        const auto place = trail.back() - siblings.data() + (key == Qt::Key_Left ? -1 : 1);
        trail.back() = &siblings[std::clamp<std::ptrdiff_t>(place, 0, std::ssize(siblings) - 1)];
    } else {
        QAbstractScrollArea::keyPressEvent(event);
        return;
    }
    choose(trail);
}

bool FlameView::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip) {
        return QAbstractScrollArea::viewportEvent(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    if (const Trail trail = trailAt(help->pos()); trail.size() > 1) {
        const Flame& flame = *trail.back();
        const double share = static_cast<double>(flame.value) / static_cast<double>(root_.value);
        QToolTip::showText(help->globalPos(),
                           plainTooltip(label(paths_->tree.paths[flame.path].title) + '\n' +
                                        label(formatCell(flame.value, unit_) + " · " + formatPercent(share))),
                           this);
    } else {
        QToolTip::hideText();
    }
    return true;
}

} // namespace warpline
