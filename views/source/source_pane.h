// The host's or the kernel's source for what is selected, or the reason why there is none.
#pragma once

#include "views/common/document.h"

#include <QWidget>

class QLabel;

namespace warpline {

class CodeView;

class SourcePane : public QWidget {
    Q_OBJECT

public:
    /// `which` is &Trace::hostSource or &Trace::kernelSource.
    SourcePane(Selection& selection, SourceText Trace::* which);

private:
    void display(const SourceText& source);

    QLabel* remark_;
    CodeView* code_;
};

} // namespace warpline
