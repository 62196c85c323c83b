// The zoomable timeline of threads and streams.
#pragma once

#include "views/timeline/timeline_painter.h"

#include <QAbstractScrollArea>

namespace warpline {

class TimelineView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit TimelineView(Document& document);

    void zoomIn();
    void zoomOut();
    void zoomToRun();
    void zoomToSelection();

    [[nodiscard]] const TimelineGeometry& timeGeometry() const { return geometry_; }

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Drag {
        QPoint start;
        TimeWindow window;
        int scroll;
        bool moved = false;
    };

    void viewChanged();
    void fetch();
    void zoomBy(double factor, double aroundX);
    void panBy(double pixels);
    void frame(Nanoseconds startNs, Nanoseconds endNs, double shareOfWidth);
    void revealSelection();
    [[nodiscard]] const Slice* itemAt(QPoint point) const;
    [[nodiscard]] QString tooltipAt(QPoint point) const;

    Document& document_;
    TimelineGeometry geometry_;
    TimelineItems items_;
    Job job_;
    bool fetching_ = false;
    bool fetchAgain_ = false;
    std::optional<Drag> drag_;
};

} // namespace warpline
