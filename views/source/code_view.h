// Read-only source with line numbers, one marked line, a heat gutter, and remarks between the lines.
#pragma once

#include "model/analysis/source_text.h"
#include "views/source/counter_columns.h"

#include <QPlainTextEdit>

namespace warpline {

class Highlighter;

/// Advice or a note, on a row of its own below its line.
struct Annotation {
    int line;
    QString text;
    bool isNote;
    int index; ///< Among the advice, or among the notes.

    bool operator==(const Annotation&) const = default;
};

class CodeView : public QPlainTextEdit {
    Q_OBJECT

public:
    CodeView();

    void display(const SourceText& source, std::vector<Annotation> annotations);
    void setTotals(LineTotals totals, CounterColumns counters = {});

    [[nodiscard]] int markedLine() const { return source_.line; }
    [[nodiscard]] const LineTotals& totals() const { return totals_; }
    [[nodiscard]] const CounterColumns& counters() const { return counters_; }
    [[nodiscard]] QTextBlock blockOfLine(int line) const;

    /// An annotation's row counts as its line.
    [[nodiscard]] int lineAt(int y) const;

signals:
    /// Only for lines that launched or copied something, or have counters.
    void lineChosen(int line);
    void annotationChosen(const warpline::Annotation& annotation);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    /// The line, and the annotation where the block is one.
    [[nodiscard]] std::pair<int, const Annotation*> contentOf(int block) const;

    void fill();
    void markLine();
    void layOutGutter();
    void paintGutter();
    void paintHeat(QPainter& painter, const QRectF& row, const LineTotal& total, Nanoseconds hottestNs) const;
    void choose(int block);
    [[nodiscard]] QString tooltipAt(int y) const;

    SourceText source_;
    std::vector<Annotation> annotations_; ///< By line.
    LineTotals totals_;
    CounterColumns counters_;
    int titleHeight_ = 0; ///< Of the row that names the counters, which does not scroll.
    int heatWidth_ = 0;
    int countWidth_ = 0;
    QWidget* gutter_;
    Highlighter* highlighter_;
};

} // namespace warpline
