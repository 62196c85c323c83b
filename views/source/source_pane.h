// The host's or the kernel's source for what is selected, or the reason why there is none.
#pragma once

#include "views/common/refresher.h"
#include "views/source/code_view.h"

class QLabel;

namespace warpline {

class MachineCodeView;

class SourcePane : public QWidget {
    Q_OBJECT

public:
    /// `which` is &Trace::hostSource or &Trace::kernelSource.
    SourcePane(Document& document, SourceText Trace::* which, const QString& name);

    /// Also for when the user has changed where sources are.
    void followSelection();

signals:
    void adviceWanted(int index);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] std::vector<Annotation> annotations() const;
    void display();
    void showMachineCode();
    void readTotals();
    void showMenu(QPoint point);
    void edit(int line);
    void locate(const std::function<void()>& then);

    Document& document_;
    SourceText Trace::* which_;
    SourceText source_;
    RowId kernel_ = 0; ///< Whose counters the lines of shared functions show.
    QLabel* remark_;
    CodeView* code_;
    MachineCodeView* machineCode_;
    QWidget* locate_;
    QWidget* edit_;
    Job fileJob_;
    Refresher refresher_;
};

} // namespace warpline
