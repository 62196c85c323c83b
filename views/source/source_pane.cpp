#include "views/source/source_pane.h"

#include "views/common/text.h"
#include "views/source/code_view.h"

#include <QLabel>
#include <QVBoxLayout>

namespace warpline {

SourcePane::SourcePane(Selection& selection, SourceText Trace::* which) : remark_(new QLabel), code_(new CodeView)
{
    remark_->setObjectName("remark");
    remark_->setTextFormat(Qt::PlainText);
    remark_->setWordWrap(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(remark_);
    layout->addWidget(code_, 1);
    display({});
    connect(&selection, &Selection::changed, this, [this, &selection, which] { display(selection.trace().*which); });
    connect(code_, &CodeView::lineClicked, this,
            [this, &selection](RowId file, int line) { selection.select(Subject::sourceLine(file, line), this); });
}

void SourcePane::display(const SourceText& source)
{
    remark_->setText(label(source.remark));
    remark_->setAlignment(source.text ? Qt::AlignLeft : Qt::AlignCenter);
    remark_->setHidden(source.text && source.remark.empty());
    code_->setHidden(!source.text);
    layout()->activate();
    if (source.text) {
        code_->display(source);
    }
    setWindowTitle(source.file != 0 ? label(Path(source.title).filename().string()) : QString());
}

} // namespace warpline
