// The counters of a kernel's lines, as columns in the source pane's gutter.
#pragma once

#include "model/recording/recording.h"
#include "model/recording/segments.h"

#include <QCoreApplication>
#include <QRectF>
#include <map>

class QFontMetrics;
class QPainter;

namespace warpline {

class CounterColumns {
    Q_DECLARE_TR_FUNCTIONS(CounterColumns)

public:
    CounterColumns() = default;

    /// A line that several kernels run shows `kernel` if that is one of them, and else the one with most work there.
    CounterColumns(const Recording& recording, RowId file, RowId kernel, TimeRange range);

    [[nodiscard]] bool isEmpty() const { return lines_.empty(); }
    [[nodiscard]] bool has(int line) const { return lines_.contains(line); }

    /// Chooses the columns that fit, the most telling first. Returns their width.
    int layOut(const QFontMetrics& metrics, int mostWidth);

    void paintTitles(QPainter& painter, const QRectF& row) const;
    void paintLine(QPainter& painter, const QRectF& row, int number) const;

    /// All the line's counters.
    [[nodiscard]] QString tooltipOf(int number) const;

private:
    enum Column : std::uint8_t { Time, Executions, Loads, Stores, Flops, Divergence, Coalescing, ColumnCount };

    struct Line {
        double heat = 0;
        std::array<QString, ColumnCount> texts;
        std::array<bool, ColumnCount> isBad{};
        QString tooltip;
    };

    [[nodiscard]] QString titleOf(std::size_t column) const;

    std::map<int, Line> lines_;
    std::array<int, ColumnCount> widths_{};
    bool timeIsMeasured_ = true;
    bool coalescingIsExact_ = true;
};

} // namespace warpline
