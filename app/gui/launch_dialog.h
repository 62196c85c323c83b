// Asks what to record, and starts `warpline record` on it. It shows the output until there is a recording to open.
#pragma once

#include "app/gui/launch_settings.h"

#include <QDialog>
#include <QMap>
#include <QTimer>

class QCheckBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace warpline {

class OutputView;
class RecorderProcess;

class LaunchDialog : public QDialog {
    Q_OBJECT

public:
    explicit LaunchDialog(QWidget* parent);

    /// With nothing it keeps its fields. With `tunedKernels`, it tunes and does not only record.
    void propose(const std::optional<LaunchSettings>& settings);

    void start();
    [[nodiscard]] bool isRecording() const { return recorder_ != nullptr; }

    /// Asks the program to end. A second call kills it.
    void stop();

    void reject() override;

signals:
    /// Its recording can be opened, though it may still be growing.
    void recorded(const std::shared_ptr<warpline::RecorderProcess>& recorder);
    void configurationSaved();

private:
    QLineEdit* addField(QFormLayout* form, const QString& title, const char* name, const QString& hint,
                        const std::function<QString()>& browse = {});
    QWidget* makeForm();
    QWidget* makeCollectorBoxes();
    [[nodiscard]] LaunchSettings settings() const;
    void setTuning(const std::optional<QString>& kernels);
    void saveConfiguration();
    void handOver(bool closes);
    void finish(int status);
    void setRecording(bool recording);

    QWidget* form_ = nullptr;
    QLineEdit* name_ = nullptr;
    QLineEdit* program_ = nullptr;
    QLineEdit* arguments_ = nullptr;
    QLineEdit* folder_ = nullptr;
    QLineEdit* outputFile_ = nullptr;
    QPlainTextEdit* environment_ = nullptr;
    QMap<QString, QCheckBox*> collectors_;
    QCheckBox* callStacks_ = nullptr;
    QCheckBox* allCalls_ = nullptr;
    QCheckBox* samples_ = nullptr;
    QCheckBox* counters_ = nullptr;
    QCheckBox* loops_ = nullptr;
    QCheckBox* memory_ = nullptr;
    QLineEdit* functions_ = nullptr;
    QLineEdit* probes_ = nullptr;
    QCheckBox* profile_ = nullptr;
    QLineEdit* host_ = nullptr;
    QLineEdit* filter_ = nullptr;
    QWidget* collectorRow_ = nullptr;
    QLineEdit* kernels_ = nullptr;
    QLabel* tuningNote_ = nullptr;
    bool tunes_ = false;
    OutputView* output_;
    QLabel* problem_;
    QPushButton* record_;
    QPushButton* stop_;

    std::shared_ptr<RecorderProcess> recorder_;
    QTimer watch_;
};

} // namespace warpline
