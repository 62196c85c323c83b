// A chart of bars, lines, bands and dots that can be clicked. Only its source includes QCustomPlot's heavy header.
#pragma once

#include "model/core/table.h"

#include <QWidget>

class QCustomPlot;

namespace warpline {

struct ChartPoint {
    double x = 0;
    double y = 0;
    double other = 0; ///< A bar's right edge, or a band's lower one.
    Subject subject;  ///< What a click selects.
    QString tooltip;
    QString caption; ///< Written beside it, where there is room.
};

struct ChartSeries {
    enum class Shape : std::uint8_t { Bars, Line, Band, Dots };

    Shape shape;
    QColor colour;
    QString name; ///< For the legend, which only series with a name are in.
    std::vector<ChartPoint> points;
};

struct ChartAxis {
    QString title;
    Unit unit = Unit::Count;
    bool isLogarithmic = false;
};

struct ChartContent {
    ChartAxis x;
    ChartAxis y;
    std::vector<ChartSeries> series;
};

class Chart : public QWidget {
    Q_OBJECT

public:
    Chart(const char* name, const QString& title);

    void display(ChartContent content);

    [[nodiscard]] const ChartContent& content() const { return content_; }
    [[nodiscard]] QPoint positionOf(const ChartPoint& point) const;

signals:
    /// By a click, or by the arrow keys, which step through the last series.
    void chosen(const warpline::Subject& subject);

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void redraw();
    void addCaptions();
    [[nodiscard]] const ChartPoint* pointAt(QPoint position) const;

    QCustomPlot* plot_;
    ChartContent content_;
    std::ptrdiff_t step_ = -1;
};

} // namespace warpline
