#include "views/source/code_view.h"

#include "views/common/text.h"
#include "views/common/theme.h"
#include "views/source/highlighter.h"

#include <QPainter>
#include <QScrollBar>
#include <QTextBlock>
#include <QToolTip>

namespace warpline {
namespace {

constexpr int padding = 6;
/// Generated programs can be megabytes, and colouring them would hold up the window.
constexpr std::size_t largestColouredText = 400'000;
constexpr qsizetype longestLine = 2000;

QString countOf(const LineTotal& total)
{
    return !total.usesDevice() ? QString("CPU") : countText(total.launches + total.transfers) + "×";
}

} // namespace

CodeView::CodeView() : gutter_(new QWidget(this)), highlighter_(new Highlighter(document()))
{
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setTabChangesFocus(true);
    setFrameShape(QFrame::NoFrame);
    setLineWrapMode(QPlainTextEdit::NoWrap);
    setFont(codeFont());
    setTabStopDistance(4 * fontMetrics().horizontalAdvance(' '));
    gutter_->installEventFilter(this);
    connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
}

void CodeView::display(const SourceText& source, std::vector<Annotation> annotations)
{
    std::ranges::stable_sort(annotations, {}, &Annotation::line);
    const bool isNewText = source.text != source_.text || source.title != source_.title;
    const bool isNewLine = source.line != source_.line;
    int scroll = verticalScrollBar()->value();
    const int blockBefore = blockOfLine(source.line).blockNumber();
    source_ = source;
    if (const auto before = std::exchange(annotations_, std::move(annotations)); isNewText || before != annotations_) {
        fill();
        setTextCursor(QTextCursor(blockOfLine(std::max(source.line, 1))));
        scroll += blockOfLine(source.line).blockNumber() - blockBefore; // The marked line keeps its place.
        verticalScrollBar()->setValue(scroll);
    }
    layOutGutter();
    markLine();
    const int block = blockOfLine(source.line).blockNumber();
    const int visibleLines = viewport()->height() / fontMetrics().lineSpacing();
    if (isNewText || (isNewLine && (block < scroll || block + 1 >= scroll + visibleLines))) {
        setTextCursor(QTextCursor(blockOfLine(std::max(source.line, 1))));
        verticalScrollBar()->setValue(block - (visibleLines / (source.file != 0 ? 3 : 6)));
    }
}

/// An annotation's row is empty, and is painted over, so that copying takes only the source.
void CodeView::fill()
{
    QString text;
    auto annotation = annotations_.begin();
    const QString whole = QString::fromStdString(source_.text.value_or("")).remove('\r').replace(u'\u2029', ' ');
    for (int number = 1; const QStringView line : whole.tokenize(u'\n')) {
        text += line.left(longestLine);
        text += line.size() > longestLine ? "…\n" : "\n";
        for (; annotation != annotations_.end() && annotation->line <= number; ++annotation) {
            text += '\n';
        }
        ++number;
    }
    text.chop(1);
    highlighter_->setDocument(nullptr);
    highlighter_->setFileName(QString::fromStdString(source_.title));
    setPlainText(text);
    highlighter_->setDocument(source_.text.value_or("").size() <= largestColouredText ? document() : nullptr);
}

void CodeView::setTotals(LineTotals totals, CounterColumns counters)
{
    counters_ = std::move(counters);
    totals_ = std::move(totals);
    layOutGutter();
    gutter_->update();
}

QTextBlock CodeView::blockOfLine(int line) const
{
    const auto above = std::ranges::lower_bound(annotations_, line, {}, &Annotation::line) - annotations_.begin();
    return document()->findBlockByNumber(line - 1 + static_cast<int>(above));
}

std::pair<int, const Annotation*> CodeView::contentOf(int block) const
{
    int above = 0;
    for (const Annotation& annotation : annotations_) {
        if (annotation.line + above == block) {
            return {annotation.line, &annotation};
        }
        above += annotation.line + above < block ? 1 : 0;
    }
    return {block + 1 - above, nullptr};
}

int CodeView::lineAt(int y) const
{
    return contentOf(cursorForPosition({0, y}).blockNumber()).first;
}

void CodeView::markLine()
{
    QList<QTextEdit::ExtraSelection> marks;
    if (const QTextBlock block = blockOfLine(source_.line); source_.line > 0 && block.isValid()) {
        QTextEdit::ExtraSelection mark{.cursor = QTextCursor(block)};
        mark.format.setBackground(theme().selected);
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
        marks.append(mark);
    }
    setExtraSelections(marks);
    gutter_->update();
}

void CodeView::layOutGutter()
{
    countWidth_ = 0;
    for (const auto& [line, total] : totals_) {
        countWidth_ = std::max(countWidth_, fontMetrics().horizontalAdvance(countOf(total)) + padding);
    }
    heatWidth_ = totals_.empty() ? 0 : fontMetrics().horizontalAdvance("00.0 ms") + countWidth_ + (2 * padding);
    heatWidth_ += counters_.layOut(fontMetrics(), contentsRect().width() * 9 / 20);
    titleHeight_ = counters_.isEmpty() ? 0 : fontMetrics().height();
    const int width =
        heatWidth_ + fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 99))) + (2 * padding);
    setViewportMargins(width, titleHeight_, 0, 0);
    gutter_->setGeometry(contentsRect().left(), 0, width, viewport()->height() + titleHeight_);
}

void CodeView::paintHeat(QPainter& painter, const QRectF& row, const LineTotal& total, Nanoseconds hottestNs) const
{
    QColor heat(0xe8743b);
    heat.setAlphaF(0.12F + (0.44F * static_cast<float>(total.shownNs()) / static_cast<float>(hottestNs)));
    const QRectF cell(0, row.top(), heatWidth_, row.height());
    painter.fillRect(cell, heat);
    painter.setPen(theme().text);
    painter.drawText(cell.adjusted(0, 0, -padding - countWidth_, 0), Qt::AlignRight | Qt::AlignVCenter,
                     total.shownNs() > 0 ? durationText(total.shownNs()) : unknownText);
    painter.setPen(blend(theme().text, theme().base, 0.75F));
    painter.drawText(cell.adjusted(0, 0, -padding, 0), Qt::AlignRight | Qt::AlignVCenter, countOf(total));
}

void CodeView::paintGutter()
{
    QPainter painter(gutter_);
    painter.fillRect(gutter_->rect(), theme().base);
    painter.setFont(font());
    counters_.paintTitles(painter, QRectF(0, 0, gutter_->width(), titleHeight_));
    painter.translate(0, titleHeight_);
    painter.setClipRect(gutter_->rect());
    Nanoseconds hottestNs = 1;
    for (const auto& [line, total] : totals_) {
        hottestNs = std::max(hottestNs, total.shownNs());
    }
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF bounds = blockBoundingGeometry(block).translated(contentOffset());
        if (bounds.top() > gutter_->height()) {
            break;
        }
        const auto [line, annotation] = contentOf(block.blockNumber());
        const QRectF row(0, bounds.top(), gutter_->width(), fontMetrics().height());
        if (annotation != nullptr) {
            continue;
        }
        if (line == source_.line) {
            painter.fillRect(row, theme().selected);
        }
        if (const auto total = totals_.find(line); total != totals_.end()) {
            paintHeat(painter, row, total->second, hottestNs);
        }
        counters_.paintLine(painter, row, line);
        painter.setPen(line == source_.line ? theme().text : theme().faintText);
        painter.drawText(row.adjusted(0, 0, -padding, 0), Qt::AlignRight | Qt::AlignVCenter, QString::number(line));
    }
}

void CodeView::paintEvent(QPaintEvent* event)
{
    QPlainTextEdit::paintEvent(event);
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(QFont(parentWidget()->font().family()));
    for (QTextBlock block = firstVisibleBlock(); !annotations_.empty() && block.isValid(); block = block.next()) {
        const double top = blockBoundingGeometry(block).translated(contentOffset()).top();
        if (top > viewport()->height()) {
            break;
        }
        if (const Annotation* annotation = contentOf(block.blockNumber()).second) {
            const QColor colour = annotation->isNote ? theme().accent : theme().warning;
            const QString text = painter.fontMetrics().elidedText(annotation->text.simplified(), Qt::ElideRight,
                                                                  viewport()->width() - 32);
            const QRectF pill(12, top, painter.fontMetrics().horizontalAdvance(text) + 16, fontMetrics().height());
            painter.setPen(Qt::NoPen);
            painter.setBrush(blend(colour, theme().base, 0.15F));
            painter.drawRoundedRect(pill, 4, 4);
            painter.setPen(colour);
            painter.drawText(pill, Qt::AlignCenter, text);
        }
    }
}

QString CodeView::tooltipAt(int y) const
{
    const auto [line, annotation] = contentOf(cursorForPosition({0, y}).blockNumber());
    if (annotation != nullptr) {
        return plainTooltip(annotation->text);
    }
    const auto total = totals_.find(line);
    if (total != totals_.end() && !total->second.usesDevice()) {
        return tr("About %1 of CPU time, by samples").arg(durationText(total->second.sampledNs));
    }
    return total == totals_.end() ? counters_.tooltipOf(line)
                                  : tr("%1 on the device · launches: %2 · copies: %3")
                                        .arg(durationText(total->second.deviceNs), countText(total->second.launches),
                                             countText(total->second.transfers));
}

void CodeView::choose(int block)
{
    if (const auto [line, annotation] = contentOf(block); annotation != nullptr) {
        emit annotationChosen(Annotation(*annotation));
    } else if (totals_.contains(line) || counters_.has(line)) {
        emit lineChosen(line);
    }
}

bool CodeView::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == gutter_ && event->type() == QEvent::Paint) {
        paintGutter();
    } else if (watched == gutter_ && event->type() == QEvent::MouseButtonPress) {
        choose(cursorForPosition({0, static_cast<QMouseEvent*>(event)->pos().y() - titleHeight_}).blockNumber());
    } else if (watched == gutter_ && event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), tooltipAt(help->y() - titleHeight_), this);
    } else {
        return QPlainTextEdit::eventFilter(watched, event);
    }
    return true;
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

void CodeView::keyPressEvent(QKeyEvent* event)
{
    event->key() == Qt::Key_Return ? choose(textCursor().blockNumber()) : QPlainTextEdit::keyPressEvent(event);
}

void CodeView::mouseReleaseEvent(QMouseEvent* event)
{
    QPlainTextEdit::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton && !textCursor().hasSelection()) {
        choose(cursorForPosition(event->pos()).blockNumber());
    }
}

} // namespace warpline
