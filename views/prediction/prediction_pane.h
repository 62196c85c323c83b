// What the recording would do with changes, or what a model predicts, following the sliders at once.
#pragma once

#include "model/prediction/language/model.h"
#include "views/common/refresher.h"

#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;
class QListWidget;
class QPlainTextEdit;

namespace warpline {

namespace prediction {
struct ModelFile;
struct RunGraph;
} // namespace prediction
class Chart;
class PageSwitcher;
class ParameterRows;
class TableView;

class PredictionPane : public QWidget {
    Q_OBJECT

public:
    explicit PredictionPane(Document& document);

    /// Lua, or C source, whose model then goes into the editor.
    void openModel(const QString& path);
    void openHardware(const QString& path);

    /// For a document that has no run to replay.
    void keepToModels();

signals:
    void modelNamed(const QString& name);

private:
    struct Answer;

    QWidget* makeEditor();
    void addTools();
    void askForFile(const QString& title, const QString& kinds, void (PredictionPane::*use)(const QString&));
    void read(const prediction::ModelFile& file);
    void askHowToRead(const prediction::ModelFile& source, const QString& problem);
    void setModelPath(const Path& path);
    void showSubject();
    void browse();
    void evaluate();
    void display(const Answer& answer);
    void save();

    QComboBox* subjects_; ///< The recording, and then the model.
    ParameterRows* parameters_;
    PageSwitcher* pages_;
    TableView* table_;
    Chart* curve_;
    QListWidget* outline_;
    QPlainTextEdit* editor_;
    QLabel* verdict_;

    Path modelPath_ = "model.lua";
    Path hardwarePath_;
    std::shared_ptr<const prediction::RunGraph> graph_;
    QTimer typing_;
    Job fileJob_;
    Job job_;
    Refresher refresher_;
};

} // namespace warpline
