// What a newcomer sees first: where the run's time went, the top kernels, the top advice, and what was lost.
#pragma once

#include "views/common/refresher.h"

#include <QScrollArea>

class QLabel;

namespace warpline {

class ElidedLabel;
class EntryList;
class SplitBar;

class OverviewPane : public QScrollArea {
    Q_OBJECT

public:
    explicit OverviewPane(Document& document);

signals:
    void adviceWanted(int index);
    void timelineWanted();
    void callTreeWanted();

private:
    void compute();
    void showRun(const Table& summary);
    void showSplit(const Table& split);
    void showKernels(const Table& kernels);
    void showCallPaths(const Table& paths);
    void showAdvice();

    Document& document_;
    ElidedLabel* command_;
    QLabel* figures_;
    QLabel* loss_;
    SplitBar* bar_;
    QLabel* splitHeading_;
    EntryList* parts_;
    EntryList* kernels_;
    EntryList* advice_;
    Refresher refresher_;
};

} // namespace warpline
