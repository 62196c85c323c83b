#include "views/charts/chart.h"

#include "model/core/units.h"
#include "views/common/text.h"
#include "views/common/theme.h"

#include <qcustomplot.h>

namespace warpline {
namespace {

constexpr int reach = 9;

QFont smallFont()
{
    QFont font = QApplication::font();
    font.setPointSizeF(font.pointSizeF() - 1.5);
    return font;
}

bool countsBytes(Unit unit)
{
    return unit == Unit::Bytes || unit == Unit::BytesPerSecond;
}

/// Round values, about `wanted` of them at most.
QSharedPointer<QCPAxisTickerText> ticksFor(const ChartAxis& axis, QCPRange range, int wanted)
{
    auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    const double base = countsBytes(axis.unit) ? 2 : 10;
    const auto add = [&](double value, double step) {
        if (axis.unit == Unit::Real) {
            ticker->addTick(value,
                            label(formatReal(value, std::max(0, static_cast<int>(-std::lround(std::log10(step)))))));
            return;
        }
        const bool isTime = axis.unit == Unit::Time || axis.unit == Unit::Duration;
        ticker->addTick(value, label(isTime ? formatTime(std::llround(value), std::llround(step))
                                            : formatCell(std::int64_t{std::llround(value)}, axis.unit)));
    };
    if (axis.isLogarithmic && range.upper > 30 * range.lower) {
        const double first =
            std::ceil(std::log(std::max(range.lower, axis.unit == Unit::Real ? 0.0 : 1.0)) / std::log(base));
        const double last = std::log(range.upper) / std::log(base);
        const int stride = static_cast<int>(std::ceil((last - first + 1) / wanted));
        for (int power = static_cast<int>(first); power <= last; power += stride) {
            add(std::pow(base, power), std::pow(base, power));
        }
        return ticker;
    }
    const double least = std::max(range.size() / wanted, 1.0);
    double step = std::pow(base, std::floor(std::log(least) / std::log(base)));
    for (const double factor : {2.0, 2.5, 2.0}) {
        step *= step < least ? factor : 1;
    }
    for (auto index = static_cast<std::int64_t>(std::ceil(std::max(range.lower, 0.0) / step));
         static_cast<double>(index) * step <= range.upper; ++index) {
        add(static_cast<double>(index) * step, step);
    }
    return ticker;
}

void setUp(QCPAxis& axis, const ChartAxis& wanted, QCPRange range, int ticks)
{
    const bool isLevel = axis.orientation() == Qt::Horizontal;
    const bool isLogarithmic = wanted.isLogarithmic && range.lower > 0 && range.upper > 30 * range.lower;
    const double room =
        std::max(range.size() * (isLevel ? 0.03 : 0.08), range.size() == 0 ? 1 + (range.upper / 4) : 1.0);
    axis.setScaleType(isLogarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    axis.setRange(isLogarithmic ? QCPRange(range.lower / 1.3, range.upper * 1.3)
                                : QCPRange(std::max(range.lower - room, 0.0), range.upper + room));
    // One tick alone gives no scale, so a short axis rather gets more than it asked for.
    for (int count = std::max(ticks, 2); count <= std::max(ticks, 6); ++count) {
        const auto ticker = ticksFor({{}, wanted.unit, isLogarithmic}, axis.range(), count);
        axis.setTicker(ticker);
        if (ticker->ticks().size() >= 2) {
            break;
        }
    }
    axis.setLabel(wanted.title);
    axis.setBasePen(isLevel ? QPen(theme().border) : QPen(Qt::NoPen));
    axis.setTickPen(Qt::NoPen);
    axis.setSubTicks(false);
    axis.setTickLabelColor(theme().faintText);
    axis.setLabelColor(theme().faintText);
    axis.setTickLabelFont(smallFont());
    axis.setLabelFont(smallFont());
    axis.setTickLabelPadding(3);
    axis.setLabelPadding(1);
    axis.setPadding(2);
    axis.grid()->setPen(QPen(theme().border, 0, Qt::DotLine));
    axis.grid()->setZeroLinePen(Qt::NoPen);
}

void addSeries(QCustomPlot& plot, const ChartSeries& series)
{
    using Shape = ChartSeries::Shape;
    QCPGraph* graph = plot.addGraph();
    QColor wash = series.colour;
    wash.setAlpha(series.shape == Shape::Bars ? 170 : 60);
    graph->setPen(series.shape == Shape::Band ? QPen(Qt::NoPen) : QPen(series.colour, 1));
    graph->setName(series.name);
    if (!series.name.isEmpty()) {
        graph->addToLegend();
    }
    for (const ChartPoint& point : series.points) {
        graph->addData(point.x, point.y);
    }
    if (series.shape == Shape::Bars && !series.points.empty()) {
        graph->addData(series.points.back().other, 0);
        graph->setLineStyle(QCPGraph::lsStepLeft);
        graph->setBrush(wash);
    } else if (series.shape == Shape::Band) {
        QCPGraph* lower = plot.addGraph();
        lower->setPen(Qt::NoPen);
        for (const ChartPoint& point : series.points) {
            lower->addData(point.x, point.other);
        }
        graph->setBrush(wash);
        graph->setChannelFillGraph(lower);
    } else if (series.shape == Shape::Dots) {
        // Shapes differ as well as colours, for readers who cannot tell the colours apart.
        constexpr std::array shapes{QCPScatterStyle::ssCircle, QCPScatterStyle::ssTriangle, QCPScatterStyle::ssDiamond};
        const int named = series.name.isEmpty() ? 0 : plot.graphCount() - 1;
        graph->setLineStyle(QCPGraph::lsNone);
        graph->setScatterStyle(QCPScatterStyle(shapes.at(named % shapes.size()), series.colour, series.colour, 6));
    }
}

} // namespace

Chart::Chart(const char* name, const QString& title) : plot_(new QCustomPlot)
{
    setObjectName(name);
    setAccessibleName(title);
    setMinimumSize(120, 80);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(plot_);
    plot_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    plot_->setAttribute(Qt::WA_TransparentForMouseEvents);
    plot_->setFocusPolicy(Qt::NoFocus);
    plot_->setAutoAddPlottableToLegend(false);
    plot_->axisRect()->setMinimumMargins({0, 6, 22, 0});
    // Above the plot, where it hides no dot.
    plot_->plotLayout()->insertRow(0);
    plot_->plotLayout()->addElement(0, 0, plot_->legend);
    plot_->plotLayout()->setRowStretchFactor(0, 0.001);
    plot_->plotLayout()->setRowSpacing(0);
    plot_->legend->setMaximumSize(QWIDGETSIZE_MAX - 1000, 200); // An empty one would else hold the plot to no width.
    plot_->legend->setWrap(2);
    plot_->legend->setFillOrder(QCPLayoutGrid::foColumnsFirst);
    plot_->legend->setBorderPen(Qt::NoPen);
    plot_->legend->setBrush(Qt::NoBrush);
    plot_->legend->setIconSize(12, 10);
    plot_->legend->setRowSpacing(0);
}

void Chart::display(ChartContent content)
{
    content_ = std::move(content);
    step_ = -1;
    redraw();
}

void Chart::redraw()
{
    plot_->clearGraphs();
    plot_->clearItems();
    plot_->setBackground(theme().base);
    plot_->legend->setFont(smallFont());
    plot_->legend->setTextColor(theme().text);
    QCPRange xs;
    QCPRange ys;
    xs.lower = ys.lower = HUGE_VAL;
    for (const ChartSeries& series : content_.series) {
        addSeries(*plot_, series);
        for (const ChartPoint& point : series.points) {
            const bool isBar = series.shape == ChartSeries::Shape::Bars;
            xs.expand(QCPRange(point.x, isBar ? point.other : point.x));
            ys.expand(QCPRange(point.y, series.shape == ChartSeries::Shape::Band ? point.other : point.y));
            ys.expand(isBar ? 0 : point.y);
        }
    }
    for (QCPAxis* axis : {plot_->xAxis, plot_->yAxis}) {
        axis->setVisible(xs.lower <= xs.upper);
        axis->grid()->setVisible(axis->visible());
    }
    if (xs.lower <= xs.upper) {
        setUp(*plot_->xAxis, content_.x, xs, width() / 85);
        setUp(*plot_->yAxis, content_.y, ys, height() / 36);
    }
    plot_->legend->setVisible(plot_->legend->itemCount() > 0);
    plot_->legend->setMargins({12, plot_->legend->visible() ? 6 : 0, 0, 0});
    plot_->replot(QCustomPlot::rpQueuedRefresh);
    addCaptions();
}

/// The earlier point keeps its caption where two would overlap.
void Chart::addCaptions()
{
    const QFontMetrics metrics(smallFont());
    std::vector<QRect> taken;
    for (const ChartSeries& series : content_.series) {
        for (const ChartPoint& point : series.points) {
            const bool isDot = series.shape == ChartSeries::Shape::Dots;
            const QSize size = point.caption.isEmpty() ? QSize() : metrics.size(Qt::TextSingleLine, point.caption);
            const QPoint at = positionOf(point);
            const int middle = -size.height() / 2;
            for (const QPoint offset : {QPoint(7, isDot ? middle : 2), QPoint(-7 - size.width(), isDot ? middle : 2)}) {
                const QRect place(at + offset, size);
                if (size.isValid() && plot_->axisRect()->rect().contains(place) &&
                    std::ranges::none_of(taken, [place](QRect other) { return other.intersects(place); })) {
                    auto* caption = new QCPItemText(plot_);
                    caption->setPositionAlignment(Qt::AlignLeft | Qt::AlignTop);
                    caption->position->setType(QCPItemPosition::ptAbsolute);
                    caption->position->setCoords(place.topLeft());
                    caption->setText(point.caption);
                    caption->setFont(smallFont());
                    caption->setColor(isDot ? theme().text : theme().faintText);
                    taken.push_back(place);
                    break;
                }
            }
        }
    }
    if (!taken.empty()) {
        plot_->replot(QCustomPlot::rpQueuedRefresh);
    }
}

QPoint Chart::positionOf(const ChartPoint& point) const
{
    return QPointF(plot_->xAxis->coordToPixel(point.x), plot_->yAxis->coordToPixel(point.y)).toPoint();
}

const ChartPoint* Chart::pointAt(QPoint position) const
{
    const ChartPoint* nearest = nullptr;
    int nearestDistance = reach;
    const double x = plot_->xAxis->pixelToCoord(position.x());
    for (const ChartSeries& series : content_.series) {
        for (const ChartPoint& point : series.points) {
            const bool isInBar = series.shape == ChartSeries::Shape::Bars && x >= point.x && x < point.other;
            const int distance = isInBar ? 0 : (positionOf(point) - position).manhattanLength();
            if (distance <= nearestDistance && !point.tooltip.isEmpty()) {
                nearest = &point;
                nearestDistance = distance;
            }
        }
    }
    return nearest;
}

bool Chart::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const ChartPoint* point = pointAt(help->pos());
        QToolTip::showText(help->globalPos(), point != nullptr ? plainTooltip(point->tooltip) : QString(), this);
        return true;
    }
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::Resize) {
        redraw();
    }
    return QWidget::event(event);
}

void Chart::mousePressEvent(QMouseEvent* event)
{
    if (const ChartPoint* point = pointAt(event->pos()); point != nullptr && point->subject) {
        emit chosen(point->subject);
    }
}

void Chart::mouseMoveEvent(QMouseEvent* event)
{
    const ChartPoint* point = pointAt(event->pos());
    setCursor(point != nullptr && point->subject ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void Chart::keyPressEvent(QKeyEvent* event)
{
    if ((event->key() != Qt::Key_Left && event->key() != Qt::Key_Right) || content_.series.empty() ||
        content_.series.back().points.empty()) {
        QWidget::keyPressEvent(event);
        return;
    }
    const auto& points = content_.series.back().points;
    step_ = std::clamp<std::ptrdiff_t>(step_ + (event->key() == Qt::Key_Right ? 1 : -1), 0, std::ssize(points) - 1);
    setAccessibleDescription(points[step_].tooltip);
    if (points[step_].subject) {
        emit chosen(points[step_].subject);
    }
}

} // namespace warpline
