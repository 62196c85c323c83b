// The first page: recent recordings, saved launch configurations and the examples.
#pragma once

#include "app/gui/launch_settings.h"

#include <QFrame>

namespace warpline {

class EntryList;

/// The latest first.
QStringList recentRecordings();
void setRecentRecordings(QStringList paths);

class WelcomePage : public QFrame {
    Q_OBJECT

public:
    WelcomePage();

    /// Reads the lists again.
    void refresh();

signals:
    void recordWanted();
    void chooseFileWanted();
    void calculatorWanted();
    void modelWanted();
    void openWanted(const QString& path);
    void launchWanted(const warpline::LaunchSettings& settings);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void listExamples();

    EntryList* recent_;
    EntryList* saved_;
    EntryList* examples_;
};

} // namespace warpline
