// A `warpline record`, `tune` or `apply` that the window has started, with its program's output.
#pragma once

#include "app/gui/launch_settings.h"

#include <QProcess>
#include <QStringDecoder>
#include <QTemporaryFile>
#include <QTimer>

namespace warpline {

class RecorderProcess : public QObject {
    Q_OBJECT

public:
    RecorderProcess(LaunchSettings settings, const RecorderCommand& command);
    ~RecorderProcess() override;

    [[nodiscard]] const LaunchSettings& settings() const { return settings_; }
    [[nodiscard]] const QString& recordingPath() const { return recordingPath_; }
    [[nodiscard]] bool isRunning() const { return process_.state() != QProcess::NotRunning; }
    [[nodiscard]] bool changesModel() const { return process_.arguments().value(0) == "apply"; }
    [[nodiscard]] bool wasStopped() const { return wasStopped_; }

    /// Its end, where it is long.
    [[nodiscard]] const QString& output() const { return output_; }

    /// Asks the program to end. A second call kills it.
    void stop();

signals:
    void printed(const QString& text);
    void lingers(); ///< It was asked to stop a while ago.
    void ended(int status);

private:
    void readOutput();
    void append(const QString& text);

    LaunchSettings settings_;
    QString recordingPath_;
    QTemporaryFile outputFile_; ///< Not a pipe, which would stall the program whenever the window is busy.
    qint64 readBytes_ = 0;
    QProcess process_;
    QStringDecoder decoder_{QStringDecoder::Utf8};
    QTimer reading_;
    QString output_;
    bool wasStopped_ = false;
};

} // namespace warpline
