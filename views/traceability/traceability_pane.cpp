#include "views/traceability/traceability_pane.h"

#include "views/common/text.h"
#include "views/common/translation.h"
#include "views/common/widgets.h"
#include "views/traceability/design_chain.h"
#include "views/traceability/design_diagram.h"
#include "views/traceability/design_tree.h"

#include <QMenu>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>

namespace warpline {

TraceabilityPane::TraceabilityPane(Document& document)
    : document_(document), diagram_(new DesignDiagram(shown_)), tree_(new DesignTree(shown_)),
      chain_(new DesignChain(document, shown_)), views_(new QStackedWidget), note_(makeRemark()),
      path_(new ElidedLabel("designPath", Qt::ElideLeft)),
      refresher_(this, document, tr("Tracing the design"), [this] { compute(); })
{
    setObjectName("page");
    setAttribute(Qt::WA_StyledBackground);
    setFocusProxy(diagram_);
    views_->addWidget(diagram_);
    views_->addWidget(tree_);
    auto* splitter = new QSplitter;
    splitter->addWidget(views_);
    splitter->addWidget(chain_);
    splitter->setSizes({7200, 2800});
    note_->setAlignment(Qt::AlignLeft);
    note_->hide();
    QVBoxLayout* layout = makeTightLayout(this);
    addTools(layout);
    layout->addWidget(note_);
    layout->addWidget(splitter, 1);

    refresher_.whenCancelled = [this] { adopt({}); };
    connect(diagram_, &DesignDiagram::chosen, this, &TraceabilityPane::choose);
    connect(diagram_, &DesignDiagram::closed, up_, &QToolButton::click);
    connect(diagram_, &DesignDiagram::opened, this, [this](ElementIndex element) {
        if (!shown_.childrenOf(element).empty()) {
            open(element);
        }
    });
    connect(tree_, &DesignTree::chosen, this, &TraceabilityPane::choose);
    connect(chain_, &DesignChain::chosen, this, &TraceabilityPane::choose);
    connect(chain_, &DesignChain::adviceWanted, this, &TraceabilityPane::adviceWanted);
    connect(chain_, &DesignChain::sourceWanted, this, &TraceabilityPane::sourceWanted);
    connect(&document.advice(), &AdviceStore::changed, this, &TraceabilityPane::attachAdvice);
    connect(&document.selection(), &Selection::changed, this, [this](const QObject* origin) {
        if (origin != this && origin != chain_ && origin != &document_.selection()) {
            followSelection();
        }
    });
}

void TraceabilityPane::addTools(QBoxLayout* layout)
{
    auto* kinds = new QTabBar;
    kinds->setObjectName("designViews");
    kinds->setAccessibleName(tr("How the design is shown"));
    kinds->addTab(tr("Diagram"));
    kinds->addTab(tr("Tree"));
    kinds->setUsesScrollButtons(false);
    up_ = makeTool(Icon::Previous, tr("Go out of this element"), "designUp",
                   [this] { open(shown_.design.map[scope_].parent); });
    change_ = makeButton(tr("Change the model") + " ▾", "changeModel", [] {});
    auto* menu = new QMenu(change_);
    change_->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillChanges(menu); });
    undo_ = makeButton(tr("Undo the change…"), "undoChange", [this] { emit undoWanted(); });
    connect(kinds, &QTabBar::currentChanged, this, [this](int index) {
        views_->setCurrentIndex(index);
        setFocusProxy(views_->currentWidget());
        open(scope_);
    });
    QHBoxLayout* strip = addToolStrip(layout);
    strip->addWidget(kinds);
    strip->addWidget(up_);
    strip->addWidget(path_, 1);
    strip->addWidget(change_);
    strip->addWidget(undo_);
    up_->setEnabled(false);
    change_->hide();
    undo_->hide();
}

void TraceabilityPane::compute()
{
    refresher_.job().run([range = document_.selection().timeRange()](
                             const Recording& recording) { return ShownDesign(recording, range, mostReadForAPane); },
                         [this](ShownDesign shown) { adopt(std::move(shown)); });
}

/// A lone root says nothing that the path does not.
ElementIndex TraceabilityPane::outermostScope() const
{
    ElementList roots = shown_.childrenOf(noElement);
    std::erase_if(roots, [this](ElementIndex one) { return shown_.design.map[one].role != Role::Task; });
    return roots.size() == 1 && !shown_.childrenOf(roots.front()).empty() ? roots.front() : noElement;
}

void TraceabilityPane::adopt(ShownDesign shown)
{
    const auto same = [&](ElementIndex old) {
        return old != noElement ? shown.design.map.find(shown_.design.map[old].id) : noElement;
    };
    const ElementIndex current = same(current_);
    const ElementIndex scope = same(scope_);
    shown_ = std::move(shown);
    const Design& design = shown_.design;
    current_ = noElement;
    tree_->display();
    open(scope != noElement ? scope : outermostScope());
    setCurrent(current);
    attachAdvice();
    if (current == noElement) {
        followSelection();
    }
    if (!wanted_.empty()) {
        reveal(QString::fromStdString(wanted_));
    }
    QStringList notes{label(design.note)};
    notes << (design.change.empty() ? "" : tr("Times before and after the change %1").arg(label(design.change)));
    notes << (design.work.empty() ? tr("No kernel or host task ran here, so there is no time to show.") : "");
    notes.removeAll(QString());
    note_->setText(notes.join(' '));
    note_->setHidden(notes.isEmpty());
    change_->setVisible(design.isGenerated());
    undo_->setHidden(design.change.empty());
}

void TraceabilityPane::reveal(const QString& element)
{
    const ElementIndex found = shown_.design.map.find(element.toStdString());
    wanted_ = found == noElement ? element.toStdString() : "";
    if (found != noElement) {
        choose(found);
    }
}

void TraceabilityPane::attachAdvice()
{
    shown_.attach(document_.advice().findings().advice);
    chain_->setCurrent(current_);
    diagram_->viewport()->update();
    tree_->viewport()->update();
}

void TraceabilityPane::followSelection()
{
    const Trace& trace = document_.selection().trace();
    const Design& design = shown_.design;
    ElementIndex found = noElement;
    for (ElementIndex element = 0; trace.subject.kind == Subject::Kind::Line && element < design.map.elements().size();
         ++element) {
        const Element& one = design.map[element];
        found = one.line == trace.subject.line && design.resolve(one.file) == trace.hostSource.title ? element : found;
    }
    const bool isCall = trace.event && trace.event->kind == EventKind::Call && !trace.work.empty();
    if (const auto event = isCall ? trace.work.front() : trace.event; event && found == noElement) {
        const DesignWork* work = design.find(event->kind, event->name, event->stack);
        found = work != nullptr ? work->elements.front() : noElement;
    }
    if (found != noElement) {
        setCurrent(found);
    } else if (current_ == noElement && !design.work.empty()) {
        current_ = design.work.front().elements.front();
        chain_->setCurrent(current_);
        diagram_->setCurrent(current_);
    }
}

void TraceabilityPane::choose(ElementIndex element)
{
    setCurrent(element);
    const auto work = shown_.design.workOf(element);
    const auto launch =
        std::ranges::find_if(work, [](const DesignWork* one) { return one->kind != EventKind::Transfer; });
    if (!work.empty()) {
        const DesignWork& longest = *(launch != work.end() ? *launch : work.front());
        document_.selection().select(Subject::event(longest.kind, longest.firstEvent), this);
    }
}

void TraceabilityPane::setCurrent(ElementIndex element)
{
    current_ = element;
    const TraceMap& map = shown_.design.map;
    const ElementIndex listed =
        element != noElement && diagram_->rectOf(element).isNull() ? shown_.nearestListed(element) : noElement;
    if (listed != noElement && diagram_->rectOf(listed).isNull() && listed != scope_) {
        if (!shown_.hasTasks || map[listed].role == Role::Task) {
            open(shown_.hasTasks && map[listed].parent != noElement ? map[listed].parent : outermostScope());
        }
    }
    diagram_->setCurrent(element);
    tree_->setCurrent(element);
    chain_->setCurrent(element);
}

void TraceabilityPane::open(ElementIndex scope)
{
    scope_ = scope;
    const bool isDiagram = views_->currentWidget() == diagram_;
    const std::array sources{tr("From the trace map"), tr("From the PyTorch modules"), tr("From the program's ranges"),
                             tr("From the program's code")};
    QStringList path;
    for (const ElementIndex element :
         scope != noElement && isDiagram ? shown_.design.map.withAncestors({scope}) : ElementList()) {
        path.prepend(shown_.nameOf(element));
    }
    path_->display(path.isEmpty() ? sources.at(static_cast<std::size_t>(shown_.design.source)) : path.join("  ›  "));
    up_->setEnabled(isDiagram && scope != outermostScope() && scope != noElement);
    diagram_->display(scope);
}

void TraceabilityPane::fillChanges(QMenu* menu)
{
    menu->clear();
    const auto add = [this](QMenu* into, const QString& title, const ChangeRequest& request) {
        into->addAction(withoutMnemonic(title), this, [this, request] { emit changeWanted(request); });
    };
    for (const Advice& advice : document_.advice().findings().advice) {
        if (advice.request && menu->actions().size() < 8) {
            add(menu, tr("Apply: %1").arg(translated(std::span(advice.change).first(1))), *advice.request);
        }
    }
    menu->addSeparator();
    const TraceMap& map = shown_.design.map;
    const ElementList behind = current_ != noElement ? map.behind({current_}) : ElementList();
    const auto withRole = [&](Role role) {
        return std::ranges::find(behind, role, [&map](ElementIndex one) { return map[one].role; });
    };
    if (const auto allocation = withRole(Role::Allocation); allocation != behind.end()) {
        for (ElementIndex target = 0; target < map.elements().size(); ++target) {
            if (map[target].role == Role::Processor && target != map[*allocation].ends.back()) {
                add(menu, tr("Move %1 to %2…").arg(shown_.nameOf(*allocation), shown_.nameOf(target)),
                    {map[*allocation].id, std::nullopt, map[target].id});
            }
        }
    }
    if (const auto task = withRole(Role::Task);
        task != behind.end() && shown_.childrenOf(*task).empty() && shown_.design.reached[*task].launches > 0) {
        QMenu* blocks = menu->addMenu(withoutMnemonic(tr("Give %1 blocks of").arg(shown_.nameOf(*task))));
        connect(menu, &QMenu::aboutToHide, blocks, &QObject::deleteLater);
        for (std::int64_t block = 32; block <= 1024; block *= 2) {
            add(blocks, countText(block) + "…", {map[*task].id, block});
        }
    }
    if (menu->isEmpty()) {
        menu->addAction(tr("Choose a task or an allocation first"))->setEnabled(false);
    }
}

} // namespace warpline
