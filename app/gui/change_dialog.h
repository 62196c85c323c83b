// Shows what applying or undoing a change will edit and run, and only then has `warpline apply` do it.
#pragma once

#include "advisor/advice.h"
#include "views/common/document.h"

#include <QDialog>

class QLabel;
class QPushButton;

namespace warpline {

class OutputView;
class RecorderProcess;
struct ChangePlan;

class ChangeDialog : public QDialog {
    Q_OBJECT

public:
    /// With no request, it undoes the change that led to this recording.
    ChangeDialog(QWidget* parent, Document& document, std::optional<ChangeRequest> request);

    void reject() override;

signals:
    void recorded(const std::shared_ptr<warpline::RecorderProcess>& recorder);

private:
    void present(const Result<ChangePlan>& plan);
    void start();
    void conclude(int status);

    Path recording_;
    std::optional<ChangeRequest> request_;
    QStringList command_;
    QString folder_;
    Job job_;
    std::shared_ptr<RecorderProcess> recorder_;
    QLabel* summary_;
    QLabel* steps_;
    OutputView* output_;
    QPushButton* start_;
    QPushButton* cancel_;
};

} // namespace warpline
