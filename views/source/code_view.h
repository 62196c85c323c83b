// Read-only source with line numbers, one marked line, and each line's time on the device in the gutter.
#pragma once

#include "model/analysis/source_text.h"

#include <QPlainTextEdit>

namespace warpline {

class Highlighter;

class CodeView : public QPlainTextEdit {
    Q_OBJECT

public:
    CodeView();

    void display(const SourceText& source);
    [[nodiscard]] int markedLine() const { return source_.line; }

signals:
    /// Only for lines that launched or copied something.
    void lineClicked(RowId file, int line);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void markLine();
    void layOutGutter();
    void paintGutter();
    void clickAt(int y);
    [[nodiscard]] int timeWidth() const;

    SourceText source_;
    QWidget* gutter_;
    Highlighter* highlighter_;
};

} // namespace warpline
