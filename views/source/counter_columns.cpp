#include "views/source/counter_columns.h"

#include "model/analysis/counters/annotated_source.h"
#include "model/core/units.h"
#include "views/common/text.h"
#include "views/common/theme.h"

#include <QPainter>

namespace warpline {
namespace {

constexpr int padding = 8;
constexpr double notableDivergence = 0.25;
constexpr double notableCoalescing = 0.7;

/// "7.8M", and nothing for 0.
QString brief(std::int64_t count)
{
    auto value = static_cast<double>(count);
    std::string_view prefixes = " kMGTPE";
    for (; value >= 999.5; prefixes.remove_prefix(1)) {
        value /= 1000;
    }
    const bool isPlain = prefixes.front() == ' ';
    return count == 0 ? QString()
                      : label(formatReal(value, !isPlain && value < 9.95 ? 1 : 0) +
                              (isPlain ? "" : std::string(1, prefixes.front())));
}

QString percentText(double share)
{
    return label(formatPercent(std::round(100 * share) / 100));
}

} // namespace

CounterColumns::CounterColumns(const Recording& recording, RowId file, RowId kernel, TimeRange range)
{
    if (!recording.database().integer("SELECT 1 FROM line_count WHERE file = ? LIMIT 1", file)) {
        return;
    }
    const std::vector<CountedKernel> kernels = countedKernels(recording, {.range = range});
    for (const CountedKernel& one : kernels) {
        const double hottest =
            one.lines.empty() ? 0 : std::ranges::max(one.lines, {}, &CountedLine::timeShare).timeShare;
        for (const CountedLine& counted : one.lines) {
            if (counted.file != file ||
                (one.name != kernel && (has(counted.line) || heaviestOn(kernels, file, counted.line).first != &one))) {
                continue;
            }
            const Counts& counts = counted.counts;
            const double divergent = counts.divergentShare(one.warpWidth);
            const auto coalescing = counts.coalescing();
            Line& line = lines_[counted.line] = {.heat = hottest > 0 ? counted.timeShare / hottest : 0};
            line.texts = {counted.timeShare >= 0.005 ? percentText(counted.timeShare) : QString(),
                          counts[Counter::Executions] > 0 ? brief(counts[Counter::Executions]) : "0",
                          brief(counts[Counter::GlobalLoads]),
                          brief(counts[Counter::GlobalStores]),
                          brief(counts.flops()),
                          counts[Counter::Divergent] > 0
                              ? (counts.divergentIsEstimate ? "≈" : "") + brief(counts[Counter::Divergent])
                              : QString(),
                          coalescing ? percentText(*coalescing) : QString()};
            line.isBad[Divergence] = divergent >= notableDivergence;
            line.isBad[Coalescing] = coalescing.value_or(1) <= notableCoalescing;
            line.tooltip = label(formatCell(recording.name(one.name), Unit::Kernel));
            for (const std::string& sentence : describeLine(one, counted)) {
                line.tooltip += '\n' + label(sentence);
            }
            coalescingIsExact_ = coalescingIsExact_ && one.isMachineCode;
            timeIsMeasured_ = timeIsMeasured_ && one.timeIsMeasured();
        }
    }
}

QString CounterColumns::titleOf(std::size_t column) const
{
    const std::array titles{timeIsMeasured_ ? tr("Time") : tr("Time≈"),
                            tr("Runs"),
                            tr("Loads"),
                            tr("Stores"),
                            tr("FLOPs"),
                            tr("Div.", "divergent branches"),
                            coalescingIsExact_ ? tr("Coal.", "coalescing") : tr("Coal≈", "coalescing")};
    return titles.at(column);
}

int CounterColumns::layOut(const QFontMetrics& metrics, int mostWidth)
{
    const auto anyIsBad = [this](Column column) {
        return std::ranges::any_of(lines_, [column](const auto& line) { return line.second.isBad.at(column); });
    };
    std::array order{Time, Executions, Loads, Stores, Flops, Coalescing, Divergence};
    std::stable_partition(order.begin() + 1, order.end(), anyIsBad);
    int total = 0;
    for (const Column column : order) {
        int width = 0;
        for (const auto& [number, line] : lines_) {
            width = std::max(width, metrics.horizontalAdvance(line.texts.at(column)));
        }
        width = width > 0 ? std::max(width, metrics.horizontalAdvance(titleOf(column)) * 6 / 7) + padding : 0;
        total += widths_.at(column) = total + width <= mostWidth || column == Time ? width : 0;
    }
    return total > 0 ? total + (padding / 2) : 0;
}

void CounterColumns::paintTitles(QPainter& painter, const QRectF& row) const
{
    painter.save();
    QFont font = painter.font();
    font.setPointSizeF(font.pointSizeF() * 6 / 7);
    painter.setFont(font);
    painter.setPen(theme().faintText);
    for (double left = 0; const std::size_t column : {Time, Executions, Loads, Stores, Flops, Divergence, Coalescing}) {
        if (widths_.at(column) > 0) {
            painter.drawText(QRectF(left, row.top(), widths_.at(column), row.height()),
                             Qt::AlignRight | Qt::AlignVCenter, titleOf(column));
            left += widths_.at(column);
        }
    }
    painter.restore();
}

void CounterColumns::paintLine(QPainter& painter, const QRectF& row, int number) const
{
    const auto found = lines_.find(number);
    if (found == lines_.end()) {
        return;
    }
    const Line& line = found->second;
    QColor heat(0xe8743b);
    heat.setAlphaF(0.06F + (0.5F * static_cast<float>(line.heat)));
    painter.fillRect(QRectF(0, row.top(), widths_[Time] + (padding / 2.0), row.height()), heat);
    double left = 0;
    for (std::size_t column = 0; column < ColumnCount; left += widths_.at(column++)) {
        if (widths_.at(column) > 0) {
            painter.setPen(line.isBad.at(column) ? theme().warning
                                                 : blend(theme().text, theme().base, column == Time ? 1.0F : 0.75F));
            painter.drawText(QRectF(left, row.top(), widths_.at(column), row.height()),
                             Qt::AlignRight | Qt::AlignVCenter, line.texts.at(column));
        }
    }
}

QString CounterColumns::tooltipOf(int number) const
{
    return has(number) ? plainTooltip(lines_.at(number).tooltip) : QString();
}

} // namespace warpline
