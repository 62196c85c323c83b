// The program's design with its times and hints, as a diagram or a tree, beside the chain of the chosen element.
#pragma once

#include "views/common/refresher.h"
#include "views/traceability/shown_design.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QMenu;
class QPushButton;
class QStackedWidget;
class QToolButton;

namespace warpline {

class DesignChain;
class DesignDiagram;
class DesignTree;
class ElidedLabel;

class TraceabilityPane : public QWidget {
    Q_OBJECT

public:
    explicit TraceabilityPane(Document& document);

    /// By its id, now or once the design has been read.
    void reveal(const QString& element);

    [[nodiscard]] const ShownDesign& shown() const { return shown_; }
    [[nodiscard]] ElementIndex current() const { return current_; }

signals:
    void adviceWanted(int index);
    void sourceWanted();
    void changeWanted(const warpline::ChangeRequest& request);
    void undoWanted();

private:
    void addTools(QBoxLayout* layout);
    void compute();
    void adopt(ShownDesign shown);
    void attachAdvice();
    void followSelection();
    void choose(ElementIndex element);
    void setCurrent(ElementIndex element);
    void open(ElementIndex scope);
    void fillChanges(QMenu* menu);
    [[nodiscard]] ElementIndex outermostScope() const;

    Document& document_;
    ShownDesign shown_;
    ElementIndex current_ = noElement;
    ElementIndex scope_ = noElement;
    std::string wanted_;
    DesignDiagram* diagram_;
    DesignTree* tree_;
    DesignChain* chain_;
    QStackedWidget* views_;
    QLabel* note_;
    ElidedLabel* path_;
    QToolButton* up_ = nullptr;
    QPushButton* change_ = nullptr;
    QPushButton* undo_ = nullptr;
    Refresher refresher_;
};

} // namespace warpline
