// The loop tree, with the chosen loop's summary, its source, and its machine code beside that.
#pragma once

#include "model/analysis/source_text.h"
#include "views/common/refresher.h"

#include <QWidget>

class QLabel;
class QSplitter;

namespace warpline {

class CodeView;
class LoopTree;
class TableView;

class LoopsPane : public QWidget {
    Q_OBJECT

public:
    explicit LoopsPane(Document& document);

private:
    void compute();
    void showChosen();
    void showLine(const Subject& line);

    Document& document_;
    LoopTree* tree_;
    QLabel* summary_;
    CodeView* source_;
    TableView* code_;
    QSplitter* content_;
    QLabel* remark_;
    SourceText text_;
    Refresher refresher_;
    Job codeJob_;
};

} // namespace warpline
