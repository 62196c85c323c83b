// A window for a performance model, when there is no recording yet.
#pragma once

#include "views/common/document.h"

#include <QWidget>

namespace warpline {

class PredictionPane;

class ModelWindow : public QWidget {
    Q_OBJECT

public:
    /// A pane's workers and tables belong to a document, so this window has an empty one. Not for the window's thread.
    static Result<Document::Loaded> loadEmptyDocument();

    ModelWindow(Document::Loaded empty, QWidget* parent);
    ~ModelWindow() override;

    /// Lua, or C source.
    void openModel(const QString& path);

    [[nodiscard]] bool isIdle() const { return document_.isIdle(); }

private:
    Document document_;
    PredictionPane* pane_;
};

} // namespace warpline
