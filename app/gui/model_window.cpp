#include "app/gui/model_window.h"

#include "model/formats/common/staging.h"
#include "model/formats/import.h"
#include "views/common/widgets.h"
#include "views/prediction/prediction_pane.h"

#include <QTemporaryDir>

namespace warpline {

Result<Document::Loaded> ModelWindow::loadEmptyDocument()
{
    const QTemporaryDir folder;
    if (!folder.isValid()) {
        return Error{"cannot make a temporary folder: " + folder.errorString().toStdString() + ". Check TMPDIR."};
    }
    const Path path = folder.filePath("empty.warpline").toStdString();
    const auto written = importStaged(path, [](formats::Staging& staging) {
        staging.beginInput("", "prediction");
        staging.input().originNs = 0;
        staging.endInput();
    });
    return written ? Document::load(path) : written.error();
}

ModelWindow::ModelWindow(Document::Loaded empty, QWidget* parent)
    : QWidget(parent, Qt::Window), document_(std::move(empty)), pane_(new PredictionPane(document_))
{
    setWindowTitle(tr("Performance model"));
    makeTightLayout(this);
    layout()->addWidget(pane_);
    resize(1280, 600);
    pane_->keepToModels();
    connect(pane_, &PredictionPane::modelNamed, this,
            [this](const QString& name) { setWindowTitle(name + " – " + tr("Performance model")); });
}

ModelWindow::~ModelWindow()
{
    delete pane_; // Before its document.
}

void ModelWindow::openModel(const QString& path)
{
    pane_->openModel(path);
}

} // namespace warpline
