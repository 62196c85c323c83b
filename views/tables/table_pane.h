// One analysis as a sortable table that follows, and changes, the selection.
#pragma once

#include "model/analysis/analysis.h"
#include "views/common/document.h"

#include <QWidget>

class QLabel;
class QTableView;

namespace warpline {

class TableModel;

/// It computes its table when it is first shown. The table of launches keeps to the selected kernel.
class TablePane : public QWidget {
    Q_OBJECT

public:
    TablePane(Document& document, std::string_view analysis);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void compute();
    void display(Table table);
    void fitColumns();
    void followSelection();
    void markSelectedRow();

    Document& document_;
    const Analysis& analysis_;
    Job job_;
    Filter filter_;
    TableModel* model_;
    QTableView* view_;
    QLabel* remark_;
    bool isCurrent_ = false;
    bool following_ = false;
};

} // namespace warpline
