// The zoomable timeline of threads and streams. timeline_input.cpp has its mouse and keys, and timeline_tooltips.cpp
// what it says of a point.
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
    void setWindow(TimeWindow window);

    void selectVisibleRange();
    void addBookmark();
    void stepToBookmark(bool backwards);
    void foldAll(bool folded);
    void setLaneFilter(const QString& words);

    /// Dims the events that have none of these names.
    void setFound(NameSet names);

    [[nodiscard]] const TimelineContent& content() const { return content_; }
    [[nodiscard]] const TimelineGeometry& timeGeometry() const { return geometry_; }

signals:
    /// Unless `isExact`, it shows older items at the new zoom, and another frame will follow.
    void painted(bool isExact);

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
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Drag {
        QPoint start;
        TimeWindow window;
        int scroll;
        std::optional<Nanoseconds> rangeFromNs; ///< Set when it selects a range, and does not pan.
        std::optional<TimeWindow> range;
        bool moved = false;
    };
    struct Hit {
        EventKind kind;
        Slice item;
    };

    void followDocument();
    void rebuildRows();
    void fitScrollBar();
    void viewChanged();
    void zoomBy(double factor, double aroundX);
    void panBy(double pixels);
    void frame(TimeWindow window, double shareOfWidth);
    void bringIntoView(TimeWindow window);
    void scrollTo(const TimelineRow& row);
    void revealSelection();

    void click(QPoint point);
    bool handleRowKey(int key);
    void makeCurrent(std::ptrdiff_t index);
    void stepOnLane(bool backwards);
    void bookmark(Nanoseconds timeNs);
    [[nodiscard]] const TimelineRow* currentRow() const;
    [[nodiscard]] double pointerX() const;
    [[nodiscard]] std::optional<Nanoseconds> farEndOfRangeAt(QPoint point) const;

    [[nodiscard]] std::optional<Hit> hitAt(QPoint point) const;
    [[nodiscard]] const Stay* stayAt(QPoint point) const;
    [[nodiscard]] const Note* noteAt(QPoint point) const;
    [[nodiscard]] QString describe(QPoint point) const;
    void showTooltip(QPoint point, QPoint onScreen);

    Document& document_;
    std::shared_ptr<const Document::Outline> outline_;
    LaneTree tree_;
    TimelineGeometry geometry_;
    TimelineContent content_{document_, geometry_};
    EventPainter eventPainter_;
    Job lookUp_;
    QTimer latePaint_;
    NameSet found_;
    RowId spotlit_ = 0;
    std::optional<Drag> drag_;
    std::optional<QPoint> pointer_;
    std::ptrdiff_t currentRow_ = -1;
    bool followsRun_ = true; ///< Until the user moves, the window keeps to the work of a recording that grows.
};

} // namespace warpline
