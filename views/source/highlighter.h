// Colours C, C++, CUDA, OpenCL C, Fortran and Python.
#pragma once

#include <QSyntaxHighlighter>

namespace warpline {

struct Grammar;

class Highlighter : public QSyntaxHighlighter {
public:
    explicit Highlighter(QTextDocument* document);

    /// Chooses the language by the file's ending. Anything unknown is taken for the C family.
    void setFileName(const QString& name);

protected:
    void highlightBlock(const QString& text) override;

private:
    /// Colours a comment or string that may span lines, from `start`. Returns where it ends.
    qsizetype colourLongSpan(const QString& text, qsizetype start, qsizetype searchFrom);

    const Grammar* grammar_;
};

} // namespace warpline
