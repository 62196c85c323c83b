// A flame graph that hangs from its root. A click chooses a frame, a double click zooms to it, and Esc zooms out.
#pragma once

#include "views/callpaths/linked_trees.h"

#include <QAbstractScrollArea>

namespace warpline {

class Document;

class FlameView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit FlameView(const Document& document);

    void display(std::shared_ptr<const BrowsedPaths> paths, Flame root, Unit unit, const QString& whenEmpty);

    /// Frames whose names have it stand out.
    void highlight(const QString& text);

    struct Box {
        QRectF rect;
        const Flame* flame;
    };

    /// Those that are wide enough to see, in the viewport's coordinates.
    [[nodiscard]] std::vector<Box> boxes() const;
    [[nodiscard]] QString titleOf(const Flame& flame) const;

signals:
    void pathChosen(std::size_t path);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    using Trail = std::vector<const Flame*>; ///< From the root down.

    [[nodiscard]] int rowHeight() const { return fontMetrics().height() + 4; }
    [[nodiscard]] Trail trailAt(QPointF point) const;
    [[nodiscard]] QColor colourOf(const Flame& flame) const;
    void choose(Trail trail);
    void zoomTo(Trail trail);

    const Document& document_;
    std::shared_ptr<const BrowsedPaths> paths_;
    Flame root_;
    Unit unit_ = Unit::Duration;
    QString whenEmpty_;
    QString highlighted_;
    Trail zoomed_{&root_};
    Trail chosen_;
};

} // namespace warpline
