#include "views/common/icons.h"

#include "views/common/theme.h"

#include <QIconEngine>
#include <QPainter>
#include <QPainterPath>
#include <QSvgRenderer>
#include <QTextStream>
#include <array>

namespace warpline {
namespace {

// On a grid of 16, in the order of Icon. M moves, L draws a line, Z closes, O is a circle (centre and radius), A an arc
// (the same, then its first angle and its sweep), and F fills the whole.
constexpr std::array outlines{
    "F O 8 8 4",
    "A 8 8 5 50 290 M 11.5 1.5 L 11.5 4.5 L 8.5 4.5",
    "M 2 3.5 L 6 3.5 L 7.5 5.5 L 14 5.5 L 14 12.5 L 2 12.5 Z",
    "M 3 3 L 11 3 L 13 5 L 13 13 L 3 13 Z M 5.5 13 L 5.5 9 L 10.5 9 L 10.5 13 M 6 5.5 L 9 5.5",
    "F M 4.5 4 L 6 4 L 6 12 L 4.5 12 Z M 10 4 L 11.5 4 L 11.5 12 L 10 12 Z",
    "F M 5 3.5 L 12 8 L 5 12.5 Z",
    "F M 4.5 4.5 L 11.5 4.5 L 11.5 11.5 L 4.5 11.5 Z",
    "O 7 7 4.2 M 10.2 10.2 L 13.5 13.5",
    "M 10 4 L 6 8 L 10 12",
    "M 6 4 L 10 8 L 6 12",
    "M 4 6 L 8 10 L 12 6",
    "O 7 7 4.8 M 10.6 10.6 L 14 14 M 5 7 L 9 7 M 7 5 L 7 9",
    "O 7 7 4.8 M 10.6 10.6 L 14 14 M 5 7 L 9 7",
    "M 2 4 L 2 12 M 14 4 L 14 12 M 4.5 8 L 11.5 8 M 6.5 6 L 4.5 8 L 6.5 10 M 9.5 6 L 11.5 8 L 9.5 10",
    "M 5.5 2.5 L 10.5 2.5 L 10 7 L 12 9.5 L 4 9.5 L 6 7 Z M 8 9.5 L 8 14",
    "M 4.5 2.5 L 11.5 2.5 L 11.5 13.5 L 8 10.5 L 4.5 13.5 Z",
    "M 2.5 3 L 13.5 3 L 13.5 11 L 8 11 L 5 13.5 L 5 11 L 2.5 11 Z M 5.5 7 L 10.5 7",
    "M 8 3 L 8 13 M 3 8 L 13 8",
    "M 3 4.5 L 13 4.5 M 6 2.5 L 10 2.5 M 4.5 4.5 L 5 13.5 L 11 13.5 L 11.5 4.5",
    "M 6 3 L 3 6 L 6 9 M 3 6 L 9.5 6 A 9.5 9.5 3.5 90 -180 L 7 13",
    "M 10 3 L 13 6 L 10 9 M 13 6 L 6.5 6 A 6.5 9.5 3.5 90 180 L 9 13",
    "M 5.5 5.5 L 13 5.5 L 13 13.5 L 5.5 13.5 Z M 3 10.5 L 3 3 L 10 3",
    "M 8 2.5 L 8 10 M 5 7 L 8 10 L 11 7 M 3 11 L 3 13.5 L 13 13.5 L 13 11",
    "M 7 3.5 L 3 3.5 L 3 13 L 12.5 13 L 12.5 9 M 10 2.5 L 13.5 2.5 L 13.5 6 M 13.5 2.5 L 7.5 8.5",
    "M 4.5 4.5 L 11.5 11.5 M 11.5 4.5 L 4.5 11.5",
    "M 3.5 6.5 L 9.5 6.5 L 9.5 12.5 L 3.5 12.5 Z M 6.5 4 L 12.5 4 L 12.5 10",
    "M 2.5 8 L 8 2.5 L 13.5 8 M 4 7 L 4 13.5 L 12 13.5 L 12 7",
};

QPainterPath pathOf(const char* outline)
{
    QPainterPath path;
    QTextStream words{QByteArray(outline)};
    const auto number = [&words] {
        double value = 0;
        words >> value;
        return value;
    };
    for (QString command; !(words >> command).atEnd() || command == "Z"; command.clear()) {
        if (command == "Z") {
            path.closeSubpath();
        } else if (command != "F") {
            const QPointF point{number(), number()};
            const double radius = command == "O" || command == "A" ? number() : 0;
            const QRectF circle(point - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
            if (command == "O") {
                path.addEllipse(circle);
            } else if (command == "A") {
                const double angle = number();
                path.arcMoveTo(circle, angle);
                path.arcTo(circle, angle, number());
            } else {
                command == "M" ? path.moveTo(point) : path.lineTo(point);
            }
        }
    }
    return path;
}

class Engine : public QIconEngine {
public:
    Engine(Icon icon, bool onAccent) : icon_(icon), onAccent_(onAccent) {}

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const QColor enabled = onAccent_ ? theme().onAccent : blend(theme().text, theme().base, 0.8F);
        paintIcon(*painter, icon_, rect, mode == QIcon::Disabled ? blend(theme().text, theme().base, 0.3F) : enabled);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

    [[nodiscard]] QIconEngine* clone() const override { return new Engine(icon_, onAccent_); }

private:
    Icon icon_;
    bool onAccent_;
};

} // namespace

QIcon iconOf(Icon icon, bool onAccent)
{
    return QIcon(new Engine(icon, onAccent));
}

void paintIcon(QPainter& painter, Icon icon, const QRectF& square, const QColor& colour)
{
    static const auto paths = [] {
        std::array<QPainterPath, outlines.size()> all;
        std::ranges::transform(outlines, all.begin(), pathOf);
        return all;
    }();
    const auto index = static_cast<std::size_t>(icon);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(square.topLeft());
    painter.scale(square.width() / 16, square.height() / 16);
    painter.setPen(QPen(colour, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(outlines.at(index)[0] == 'F' ? QBrush(colour) : QBrush());
    painter.drawPath(paths.at(index));
    painter.restore();
}

QIcon applicationIcon()
{
    QPixmap picture(256, 256);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    QSvgRenderer(QStringLiteral(":/icons/warpline.svg")).render(&painter);
    painter.end();
    return picture;
}

} // namespace warpline
