// The matrices of messages between ranks, and of the memory that threads share.
#pragma once

#include "model/core/table.h"
#include "views/charts/matrix_view.h"
#include "views/common/refresher.h"

class QComboBox;
class QLineEdit;

namespace warpline {

class MatrixPane : public MatrixView {
    Q_OBJECT

public:
    explicit MatrixPane(Document& document);

private:
    Refresher refresher_;
};

class SharingPane : public QWidget {
    Q_OBJECT

public:
    explicit SharingPane(Document& document);

private:
    void compute(Document& document);
    void display();

    MatrixView* view_;
    QComboBox* level_;
    QComboBox* kind_;
    QLineEdit* machine_;
    QString chosenMachine_;
    QString advisedMachine_;
    QString problem_; ///< With the machine.
    Table table_;
    Refresher refresher_;
};

} // namespace warpline
