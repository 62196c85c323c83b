// The open recording beside earlier runs: what got slower, faster, new or gone.
#pragma once

#include "views/common/document.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace warpline {

class ElidedLabel;
class TableView;

class ComparePane : public QWidget {
    Q_OBJECT

public:
    /// The files that it is compared with, and further runs of its own side.
    struct Runs {
        QStringList before;
        QStringList after;
    };

    explicit ComparePane(Document& document);

    void setRuns(Runs runs);
    [[nodiscard]] const Runs& runs() const { return runs_; }
    void chooseRuns(QStringList Runs::* side);

private:
    void showInstead(const QString& remark);
    void display(Table table);

    Document& document_;
    Runs runs_;
    Job job_;
    TableView* view_;
    QLabel* remark_;
    QLabel* note_;
    ElidedLabel* files_;
    QPushButton* more_;
    QWidget* export_ = nullptr;
};

} // namespace warpline
