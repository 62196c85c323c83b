// Asks what a report is to have, and writes it in the background.
#pragma once

#include "app/report/report.h"
#include "views/common/document.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;

namespace warpline {

class ReportDialog : public QDialog {
    Q_OBJECT

public:
    ReportDialog(QWidget* parent, Document& document);

private:
    [[nodiscard]] report::Options chosen() const;
    void chooseFile();
    void write(const QString& path);

    Document& document_;
    Job job_;
    QLineEdit* title_;
    QComboBox* format_;
    QComboBox* range_;
    QCheckBox* paths_;
    std::vector<QCheckBox*> sections_; ///< Each is named by its key.
    QLabel* outcome_;
    QPushButton* save_;
    QPushButton* open_;
    QString written_;
};

} // namespace warpline
