// Draws the inside of one element of a design, coloured by time, and lets the user pick its parts.
#pragma once

#include "views/traceability/diagram_layout.h"

#include <QAbstractScrollArea>

namespace warpline {

class DesignDiagram : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit DesignDiagram(const ShownDesign& shown);

    /// `scope` may be `noElement`, for the roots.
    void display(ElementIndex scope);

    /// Outlines the element, and more faintly those on its chain.
    void setCurrent(ElementIndex element);

    /// In the viewport. Null for an element that is not drawn.
    [[nodiscard]] QRect rectOf(ElementIndex element) const;

signals:
    void chosen(warpline::ElementIndex element);
    void opened(warpline::ElementIndex element);
    void closed();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    [[nodiscard]] QTransform toViewport() const;
    [[nodiscard]] ElementIndex elementAt(QPointF point) const;
    void paintLine(QPainter& painter, const Diagram::Line& line) const;
    void paintBox(QPainter& painter, const Diagram::Box& box) const;

    const ShownDesign& shown_;
    Diagram diagram_;
    double scale_ = 1;
    ElementIndex scope_ = noElement;
    ElementIndex current_ = noElement;
    ElementList related_; ///< Sorted.
};

/// A disc with the number of hints, around `centre`.
void paintBadge(QPainter& painter, QPointF centre, std::size_t count);

} // namespace warpline
