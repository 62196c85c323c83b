// The communication matrix: a square for each pair of ranks, darker for more bytes.
#pragma once

#include "views/common/refresher.h"

#include <QWidget>

namespace warpline {

class MatrixPane : public QWidget {
    Q_OBJECT

public:
    explicit MatrixPane(Document& document);

    /// Empty where there is no square.
    [[nodiscard]] QString describe(QPoint point) const;
    [[nodiscard]] QRect area() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    /// With many ranks, a square stands for several.
    struct Matrix {
        int ranks = 0;
        int ranksPerSquare = 1;
        std::int64_t mostBytes = 0;
        std::map<std::pair<int, int>, std::pair<std::int64_t, std::int64_t>> squares; ///< Their messages and bytes.

        [[nodiscard]] int side() const { return (ranks + ranksPerSquare - 1) / ranksPerSquare; }
    };

    static Matrix matrixOf(const Recording& recording, TimeRange range);
    void paintAxes(QPainter& painter) const;
    void paintLegend(QPainter& painter) const;

    std::optional<Matrix> matrix_;
    Refresher refresher_;
};

} // namespace warpline
