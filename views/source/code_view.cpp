#include "views/source/code_view.h"

#include "model/core/units.h"
#include "views/common/theme.h"
#include "views/source/highlighter.h"

#include <QPainter>
#include <QScrollBar>
#include <QTextBlock>

namespace warpline {
namespace {

constexpr int padding = 8;
/// Generated programs can be megabytes, and colouring them would hold up the window.
constexpr std::size_t largestColouredText = 400'000;

} // namespace

CodeView::CodeView() : gutter_(new QWidget(this)), highlighter_(new Highlighter(document()))
{
    setReadOnly(true);
    setFrameShape(QFrame::NoFrame);
    setLineWrapMode(QPlainTextEdit::NoWrap);
    setFont(codeFont());
    setTabStopDistance(4 * fontMetrics().horizontalAdvance(' '));
    gutter_->installEventFilter(this);
    connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
}

void CodeView::display(const SourceText& source)
{
    const bool isNewText = source.text != source_.text || source.title != source_.title;
    source_ = source;
    if (isNewText) {
        const std::string text = source.text.value_or("");
        highlighter_->setDocument(nullptr);
        highlighter_->setFileName(QString::fromStdString(source.title));
        setPlainText(QString::fromStdString(text));
        highlighter_->setDocument(text.size() <= largestColouredText ? document() : nullptr);
    }
    layOutGutter();
    markLine();
    const int firstVisible = verticalScrollBar()->value();
    const int visibleLines = viewport()->height() / fontMetrics().lineSpacing();
    if (isNewText || source.line <= firstVisible || source.line >= firstVisible + visibleLines) {
        verticalScrollBar()->setValue(source.line - 1 - (visibleLines / (source.file != 0 ? 3 : 6)));
    }
}

void CodeView::markLine()
{
    QList<QTextEdit::ExtraSelection> marks;
    if (const QTextBlock block = document()->findBlockByNumber(source_.line - 1); source_.line > 0 && block.isValid()) {
        QTextEdit::ExtraSelection mark{.cursor = QTextCursor(block)};
        mark.format.setBackground(theme().selected);
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
        marks.append(mark);
    }
    setExtraSelections(marks);
    gutter_->update();
}

int CodeView::timeWidth() const
{
    return source_.totals.empty() ? 0 : fontMetrics().horizontalAdvance("00.0 ms") + (2 * padding);
}

void CodeView::layOutGutter()
{
    const int width =
        timeWidth() + fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 99))) + (2 * padding);
    setViewportMargins(width, 0, 0, 0);
    gutter_->setGeometry(0, 0, width, viewport()->height());
}

void CodeView::paintGutter()
{
    QPainter painter(gutter_);
    painter.fillRect(gutter_->rect(), theme().base);
    painter.setFont(font());
    Nanoseconds hottestNs = 1;
    for (const auto& [line, total] : source_.totals) {
        hottestNs = std::max(hottestNs, total.deviceNs);
    }
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF bounds = blockBoundingGeometry(block).translated(contentOffset());
        if (bounds.top() > gutter_->height()) {
            break;
        }
        const int line = block.blockNumber() + 1;
        const QRectF row(0, bounds.top(), gutter_->width(), fontMetrics().height());
        if (line == source_.line) {
            painter.fillRect(row, theme().selected);
        }
        if (const auto total = source_.totals.find(line); total != source_.totals.end() && total->second.deviceNs > 0) {
            QColor heat(0xe8743b);
            heat.setAlphaF(0.14F +
                           (0.46F * static_cast<float>(total->second.deviceNs) / static_cast<float>(hottestNs)));
            const QRectF cell(0, row.top(), timeWidth(), row.height());
            painter.fillRect(cell, heat);
            painter.setPen(theme().text);
            painter.drawText(cell.adjusted(0, 0, -padding, 0), Qt::AlignRight | Qt::AlignVCenter,
                             QString::fromStdString(formatDuration(total->second.deviceNs)));
        }
        painter.setPen(line == source_.line ? theme().text : theme().faintText);
        painter.drawText(row.adjusted(0, 0, -padding, 0), Qt::AlignRight | Qt::AlignVCenter, QString::number(line));
    }
}

void CodeView::clickAt(int y)
{
    if (const int line = cursorForPosition({0, y}).blockNumber() + 1; source_.totals.contains(line)) {
        emit lineClicked(source_.file, line);
    }
}

bool CodeView::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == gutter_ && event->type() == QEvent::Paint) {
        paintGutter();
        return true;
    }
    if (watched == gutter_ && event->type() == QEvent::MouseButtonPress) {
        clickAt(static_cast<QMouseEvent*>(event)->pos().y());
        return true;
    }
    return QPlainTextEdit::eventFilter(watched, event);
}

void CodeView::resizeEvent(QResizeEvent* event)
{
    QPlainTextEdit::resizeEvent(event);
    layOutGutter();
}

void CodeView::changeEvent(QEvent* event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        highlighter_->rehighlight();
        markLine();
    }
}

void CodeView::mouseReleaseEvent(QMouseEvent* event)
{
    QPlainTextEdit::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton && !textCursor().hasSelection()) {
        clickAt(event->pos().y());
    }
}

} // namespace warpline
