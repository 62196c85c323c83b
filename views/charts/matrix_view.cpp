#include "views/charts/matrix_view.h"

#include "views/common/text.h"
#include "views/common/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>
#include <cmath>

namespace warpline {
namespace {

constexpr int mostSquares = 128;
constexpr int largestSquare = 44;
constexpr int legendWidth = 110;

/// By the square root, so that small messages still show beside large ones.
QColor shadeOf(double share)
{
    return blend(theme().accent, theme().base, static_cast<float>(0.14 + (0.86 * std::sqrt(share))));
}

} // namespace

void MatrixView::display(const std::vector<Entry>& entries, Words words)
{
    const auto bounded = [](std::int64_t member) {
        return static_cast<int>(std::clamp<std::int64_t>(member, -1, INT32_MAX / 2));
    };
    Matrix matrix;
    for (const Entry& entry : entries) {
        matrix.members = std::max({matrix.members, bounded(entry.from) + 1, bounded(entry.to) + 1});
    }
    matrix.membersPerSquare = std::max((matrix.members + mostSquares - 1) / mostSquares, 1);
    for (const Entry& entry : entries) {
        if (entry.from >= 0 && entry.to >= 0) {
            auto& [count, bytes] = matrix.squares[{bounded(entry.from) / matrix.membersPerSquare,
                                                   bounded(entry.to) / matrix.membersPerSquare}];
            count += entry.count;
            bytes += std::max<std::int64_t>(entry.bytes, 0);
            matrix.mostBytes = std::max(matrix.mostBytes, bytes);
        }
    }
    matrix_ = std::move(matrix);
    words_ = std::move(words);
    update();
}

QRect MatrixView::area() const
{
    const int left = fontMetrics().horizontalAdvance(words_.from) + fontMetrics().horizontalAdvance("00000") + 16;
    const int top = (2 * fontMetrics().height()) + 6;
    const int side = std::clamp(std::min(width() - left - legendWidth, height() - top - 8), 1,
                                largestSquare * std::max(matrix_ ? matrix_->side() : 1, 1));
    return {left + std::max((width() - left - legendWidth - side) / 2, 0), top, side, side};
}

QString MatrixView::describe(QPoint point) const
{
    if (!matrix_ || !area().contains(point)) {
        return {};
    }
    point -= area().topLeft();
    const auto found = matrix_->squares.find(
        {point.y() * matrix_->side() / area().height(), point.x() * matrix_->side() / area().width()});
    const auto members = [each = matrix_->membersPerSquare](int square) {
        return each == 1 ? QString::number(square) : QString("%1–%2").arg(square * each).arg(((square + 1) * each) - 1);
    };
    return found == matrix_->squares.end()
               ? QString()
               : words_.tooltip.arg(members(found->first.first), members(found->first.second),
                                    countText(found->second.first), label(formatBytes(found->second.second)));
}

void MatrixView::paintAxes(QPainter& painter) const
{
    const QRectF whole = area();
    const Matrix& matrix = matrix_.value();
    const double size = whole.width() / matrix.side();
    const double line = fontMetrics().height();
    const double digits = fontMetrics().horizontalAdvance(QString::number(matrix.members)) + 6;
    painter.setPen(theme().faintText);
    painter.drawText(QRectF(whole.center().x() - 100, 2, 200, line), Qt::AlignCenter, words_.to);
    painter.drawText(QRectF(0, whole.top(), whole.left() - digits - 10, whole.height()),
                     Qt::AlignRight | Qt::AlignVCenter, words_.from);
    for (int square = 0; square < matrix.side(); square += static_cast<int>(std::ceil(std::max(digits, line) / size))) {
        const QString member = QString::number(square * matrix.membersPerSquare);
        const double middle = (square + 0.5) * size;
        painter.drawText(QRectF(whole.left() + middle - digits, whole.top() - line - 1, 2 * digits, line),
                         Qt::AlignCenter, member);
        painter.drawText(QRectF(0, whole.top() + middle - line, whole.left() - 4, 2 * line),
                         Qt::AlignRight | Qt::AlignVCenter, member);
    }
}

void MatrixView::paintLegend(QPainter& painter) const
{
    const std::int64_t mostBytes = matrix_ ? matrix_->mostBytes : 0;
    QRect box(area().right() + 18, area().top(), 12, 12);
    for (const int divisor : {1, 4, 16, 100}) {
        painter.fillRect(box, shadeOf(1.0 / divisor));
        painter.drawText(box.adjusted(18, -4, legendWidth, 4), Qt::AlignVCenter,
                         label(formatBytes(mostBytes / divisor)));
        box.translate(0, fontMetrics().height() + 3);
    }
}

void MatrixView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().base);
    if (!matrix_ || matrix_->squares.empty()) {
        painter.setPen(theme().faintText);
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, matrix_ ? words_.whenEmpty : tr("Reading…"));
        return;
    }
    const QRectF whole = area();
    const double size = whole.width() / matrix_->side();
    const double gap = size > 6 ? 1 : 0;
    for (const auto& [place, sums] : matrix_->squares) {
        painter.fillRect(QRectF(whole.left() + (place.second * size) + gap, whole.top() + (place.first * size) + gap,
                                size - gap, size - gap),
                         shadeOf(static_cast<double>(sums.second) /
                                 static_cast<double>(std::max<std::int64_t>(matrix_->mostBytes, 1))));
    }
    painter.setPen(theme().border);
    painter.drawRect(whole);
    paintAxes(painter);
    paintLegend(painter);
}

bool MatrixView::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), describe(help->pos()), this);
    return true;
}

} // namespace warpline
