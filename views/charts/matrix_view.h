// A square for each pair of ranks or threads, darker for more bytes.
#pragma once

#include <QWidget>
#include <map>
#include <optional>

namespace warpline {

class MatrixView : public QWidget {
    Q_OBJECT

public:
    struct Entry {
        std::int64_t from;
        std::int64_t to;
        std::int64_t count;
        std::int64_t bytes;
    };

    /// `tooltip` has places for the two sides, the count and the bytes.
    struct Words {
        QString from;
        QString to;
        QString tooltip;
        QString whenEmpty;
    };

    void display(const std::vector<Entry>& entries, Words words);

    /// Empty where there is no square.
    [[nodiscard]] QString describe(QPoint point) const;
    [[nodiscard]] QRect area() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    /// With many members, a square stands for several.
    struct Matrix {
        int members = 0;
        int membersPerSquare = 1;
        std::int64_t mostBytes = 0;
        std::map<std::pair<int, int>, std::pair<std::int64_t, std::int64_t>> squares; ///< Their count and bytes.

        [[nodiscard]] int side() const { return (members + membersPerSquare - 1) / membersPerSquare; }
    };

    void paintAxes(QPainter& painter) const;
    void paintLegend(QPainter& painter) const;

    std::optional<Matrix> matrix_;
    Words words_;
};

} // namespace warpline
