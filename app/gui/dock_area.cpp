#include "app/gui/dock_area.h"

#include "app/gui/tab_handles.h"
#include "views/common/text.h"
#include "views/common/widgets.h"

#include <QAction>
#include <QDockWidget>
#include <QHideEvent>
#include <QSettings>
#include <QTabBar>

namespace warpline {
namespace {

/// Raise it when panes come or go, and remembered layouts are then dropped.
constexpr int layoutVersion = 5;
constexpr const char* layoutKey = "window/layout";

/// Looks like a lone tab. Among tabs it takes no room, since the tab is then the pane's handle.
class TitleBar : public QFrame {
public:
    explicit TitleBar(QDockWidget* dock)
    {
        setObjectName("paneTitle");
        auto* name = new QLabel;
        name->setObjectName("paneName");
        name->setTextFormat(Qt::PlainText);
        name->setIndent(0);
        connect(dock, &QWidget::windowTitleChanged, name,
                [name](QString title) { name->setText(title.replace("&&", "&")); });
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(0, 0, 4, 0);
        row->setSpacing(0);
        row->setSizeConstraint(QLayout::SetNoConstraint);
        row->addWidget(name);
        row->addStretch();
        for (QToolButton* tool :
             {makeTool(Icon::Float, DockArea::tr("Float or dock this pane"), "",
                       [dock] { dock->setFloating(!dock->isFloating()); }),
              makeTool(Icon::Close, DockArea::tr("Close this pane"), "", [dock] { dock->close(); })}) {
            tool->setFocusPolicy(Qt::NoFocus);
            row->addWidget(tool);
        }
    }

    void setAmongTabs(bool amongTabs)
    {
        if (std::exchange(isAmongTabs_, amongTabs) != amongTabs) {
            updateGeometry();
        }
    }

    [[nodiscard]] QSize sizeHint() const override { return minimumSizeHint(); }
    [[nodiscard]] QSize minimumSizeHint() const override
    {
        return {0, isAmongTabs_ ? 0 : layout()->sizeHint().height()};
    }

private:
    bool isAmongTabs_ = false;
};

/// Keeps what a pane holds, and whether it is shown, from moving the layout.
class Holder : public QWidget {
public:
    explicit Holder(QWidget* pane)
    {
        QVBoxLayout* layout = makeTightLayout(this);
        layout->setSizeConstraint(QLayout::SetNoConstraint);
        layout->addWidget(pane);
        setFocusProxy(pane);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    }

    [[nodiscard]] QSize sizeHint() const override { return {400, 240}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return {140, 60}; }
    [[nodiscard]] bool hasHeightForWidth() const override { return false; }
};

} // namespace

DockArea::DockArea() : handles_(new TabHandles(this))
{
    connect(handles_, &TabHandles::floated, this, &DockArea::tidy);
    setWindowFlags(Qt::Widget);
    setDockOptions(AllowNestedDocks | AllowTabbedDocks);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setDocumentMode(true);
}

void DockArea::addPane(const QString& name, const QString& title, QWidget* pane)
{
    auto* dock = docks_.emplace_back(new QDockWidget(this));
    dock->setObjectName(name + "Pane");
    dock->setAccessibleName(title);
    dock->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    dock->setTitleBarWidget(new TitleBar(dock));
    dock->setWidget(new Holder(pane));
    pane->hide();
    // It shows as the frame of a pane that floats.
    dock->setAttribute(Qt::WA_StyledBackground);
    const auto entitle = [this, dock, title](const QString& detail) {
        const QString cut = withoutMnemonic(fontMetrics().elidedText(detail, Qt::ElideRight, 150));
        const QString detailed = detail.toInt() > 0 ? title + " (" + detail + ')' : tr("%1: %2").arg(title, cut);
        dock->setWindowTitle(detail.isEmpty() ? title : detailed);
        dock->toggleViewAction()->setText(title);
    };
    entitle(pane->windowTitle());
    connect(pane, &QWidget::windowTitleChanged, dock, entitle);
    // Qt only moves a pane out of sight when another tab is chosen, and it would go on computing there.
    connect(dock, &QDockWidget::visibilityChanged, pane, &QWidget::setVisible);
    connect(dock, &QDockWidget::visibilityChanged, this, &DockArea::tidy, Qt::QueuedConnection);
    connect(dock, &QDockWidget::topLevelChanged, this, &DockArea::tidy, Qt::QueuedConnection);
    connect(dock, &QDockWidget::dockLocationChanged, this, &DockArea::tidy, Qt::QueuedConnection);
}

QDockWidget* DockArea::dockOf(const QString& name) const
{
    const auto found = std::ranges::find(docks_, name + "Pane", &QObject::objectName);
    return found != docks_.end() ? *found : nullptr;
}

void DockArea::tidy()
{
    for (QDockWidget* dock : std::as_const(docks_)) {
        const bool hasNeighbours = std::ranges::any_of(
            tabifiedDockWidgets(dock), [](auto* other) { return !other->isHidden() && !other->isFloating(); });
        static_cast<TitleBar*>(dock->titleBarWidget())->setAmongTabs(hasNeighbours && !dock->isFloating());
    }
    for (QTabBar* tabs : findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
        tabs->installEventFilter(handles_);
        tabs->setElideMode(Qt::ElideNone);
        tabs->setAccessibleName(tr("Panes"));
    }
}

void DockArea::place()
{
    const auto first = [this](const Stack& stack) { return dockOf(stack.panes.front()); };
    for (QDockWidget* dock : std::as_const(docks_)) {
        dock->setFloating(false);
        removeDockWidget(dock);
    }
    // From the outside in, since a pane that is already among tabs cannot be split from.
    for (const auto& column : usual_) {
        addDockWidget(Qt::LeftDockWidgetArea, first(column[0][0]), Qt::Horizontal);
        first(column[0][0])->show();
    }
    const auto split = [&](const Stack& from, const Stack& added, Qt::Orientation orientation) {
        splitDockWidget(first(from), first(added), orientation);
        first(added)->show();
    };
    for (const auto& column : usual_) {
        for (std::size_t row = 1; row < column.size(); ++row) {
            split(column[row - 1][0], column[row][0], Qt::Vertical);
        }
        for (const auto& row : column) {
            for (std::size_t place = 1; place < row.size(); ++place) {
                split(row[place - 1], row[place], Qt::Horizontal);
            }
            for (const Stack& stack : row) {
                for (const QString& name : stack.panes.mid(1)) {
                    tabifyDockWidget(first(stack), dockOf(name));
                    dockOf(name)->show();
                }
                first(stack)->raise();
            }
        }
    }
    tidy();
}

void DockArea::applyShares()
{
    const auto resizeAll = [this](const std::vector<const Stack*>& stacks, Qt::Orientation orientation) {
        QList<QDockWidget*> docks;
        QList<int> sizes;
        for (const Stack* stack : stacks) {
            docks << dockOf(stack->panes.front());
            sizes << std::max((orientation == Qt::Horizontal ? width() * stack->width : height() * stack->height) / 100,
                              1);
        }
        resizeDocks(docks, sizes, orientation);
    };
    for (const Qt::Orientation orientation : {Qt::Vertical, Qt::Horizontal}) {
        std::vector<const Stack*> stacks;
        for (const auto& column : usual_) {
            for (const auto& row : column) {
                std::ranges::transform(row, std::back_inserter(stacks), [](const Stack& stack) { return &stack; });
            }
        }
        resizeAll(stacks, orientation);
    }
}

void DockArea::arrange(Arrangement usual)
{
    usual_ = std::move(usual);
    place();
    needsShares_ = !restoreState(QSettings().value(layoutKey).toByteArray(), layoutVersion);
    tidy();
    hideWindows();
}

void DockArea::resetLayout()
{
    place();
    applyShares();
}

void DockArea::remember() const
{
    if (isVisible()) {
        QSettings().setValue(layoutKey, saveState(layoutVersion));
    }
}

bool DockArea::showPane(const QString& name, bool takesFocus)
{
    QDockWidget* dock = dockOf(name);
    if (dock != nullptr) {
        dock->show();
        dock->raise();
        layout()->activate();
        if (takesFocus) {
            dock->activateWindow();
            dock->widget()->setFocus(Qt::ShortcutFocusReason);
        }
    }
    return dock != nullptr;
}

void DockArea::bringForward(const QString& name)
{
    if (QDockWidget* dock = dockOf(name); !dock->isHidden() && !dock->isFloating()) {
        dock->raise();
    }
}

void DockArea::resizeEvent(QResizeEvent* event)
{
    QMainWindow::resizeEvent(event);
    if (needsShares_) {
        applyShares();
        needsShares_ = !isVisible();
    }
}

void DockArea::showEvent(QShowEvent* /*event*/)
{
    if (std::exchange(needsShares_, false)) {
        applyShares();
    }
    for (const auto& window : std::exchange(hiddenWindows_, {})) {
        if (window) {
            window->show();
        }
    }
}

void DockArea::hideEvent(QHideEvent* event)
{
    if (!event->spontaneous()) {
        hideWindows();
    }
}

/// Floating panes belong to this recording, and go when another is chosen.
void DockArea::hideWindows()
{
    for (QWidget* child : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (child->isWindow() && child->isVisible()) {
            child->hide();
            hiddenWindows_ << child;
        }
    }
}

} // namespace warpline
