// Several pages in one pane, chosen from a row of buttons above them.
#pragma once

#include <QWidget>

class QButtonGroup;
class QHBoxLayout;
class QStackedWidget;

namespace warpline {

class PageSwitcher : public QWidget {
    Q_OBJECT

public:
    PageSwitcher();

    /// Several buttons may share a page. `name` is the button's.
    void addPage(const char* name, const QString& title, QWidget* page);

    /// After the buttons.
    void addTool(QWidget* tool, int stretch = 0);

    void choose(int button);
    [[nodiscard]] int chosen() const;

signals:
    void switched(int button);

private:
    QHBoxLayout* strip_ = nullptr;
    QButtonGroup* buttons_;
    QStackedWidget* pages_;
};

} // namespace warpline
