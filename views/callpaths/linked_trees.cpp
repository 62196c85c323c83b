#include "views/callpaths/linked_trees.h"

#include "model/core/command_line.h"
#include "model/core/language.h"
#include "views/callpaths/value_tree.h"
#include "views/common/text.h"

#include <QScopedValueRollback>
#include <QTreeWidgetItemIterator>
#include <ranges>

namespace warpline {
namespace {

constexpr std::size_t mostChildren = 2000;
constexpr std::size_t mostOpenProcesses = 8;

QString trailOf(const QTreeWidgetItem* row)
{
    return row != nullptr ? trailOf(row->parent()) + '\n' + row->text(0) : QString();
}

bool isOpen(const QTreeWidgetItem* row)
{
    return row != nullptr && row->isExpanded() && row->childCount() > 0;
}

} // namespace

std::shared_ptr<const BrowsedPaths> BrowsedPaths::of(CallTree tree, std::vector<EventOwner> owners)
{
    auto paths = std::make_shared<BrowsedPaths>(BrowsedPaths{std::move(tree), std::move(owners)});
    for (std::size_t metric = 0; metric < allMetrics().size(); ++metric) {
        paths->values.push_back(
            {valuesByPath(paths->tree, {metric, false}), valuesByPath(paths->tree, {metric, true})});
    }
    return paths;
}

LinkedTrees::LinkedTrees()
    : metrics_(new ValueTree("metricTree", tr("Metric"))), calls_(new ValueTree("pathTree", tr("Call path"))),
      system_(new ValueTree("systemTree", tr("System")))
{
    for (ValueTree* tree : {metrics_, calls_, system_}) {
        addWidget(tree);
        connect(tree, &ValueTree::changed, this, &LinkedTrees::showValues);
    }
    setChildrenCollapsible(false);
    setSizes({2600, 4600, 2800});
    setFocusProxy(calls_);
    std::vector<QTreeWidgetItem*> rows;
    for (const Metric& metric : allMetrics()) {
        rows.push_back(metrics_->addRow(metric.parent >= 0 ? rows.at(metric.parent) : nullptr, std::ssize(rows),
                                        label(translatedPhrase(metric.title))));
    }
    metrics_->setCurrentItem(rows.front());
    connect(calls_, &QTreeWidget::itemExpanded, this, &LinkedTrees::addPaths);
    connect(calls_, &QTreeWidget::currentItemChanged, this, [this] {
        if (!isFilling_) {
            emit pathChosen(chosenPath());
        }
    });
}

std::size_t LinkedTrees::chosenMetric() const
{
    return ValueTree::keyOf(metrics_->currentItem());
}

std::size_t LinkedTrees::chosenPath() const
{
    return ValueTree::keyOf(calls_->currentItem());
}

void LinkedTrees::addPaths(QTreeWidgetItem* parent)
{
    if (parent != nullptr && parent->childCount() > 0) {
        return;
    }
    for (const std::size_t child :
         paths_->tree.paths[ValueTree::keyOf(parent)].children | std::views::take(mostChildren)) {
        const CallPath& path = paths_->tree.paths[child];
        QTreeWidgetItem* row = rowsOfPaths_[child] =
            calls_->addRow(parent, static_cast<qlonglong>(child), label(path.label()));
        row->setToolTip(0, plainTooltip(label(path.title)));
        row->setChildIndicatorPolicy(path.children.empty() ? QTreeWidgetItem::DontShowIndicator
                                                           : QTreeWidgetItem::ShowIndicator);
    }
}

void LinkedTrees::addSystem()
{
    std::map<std::string, QTreeWidgetItem*> machines;
    std::map<std::pair<const QTreeWidgetItem*, RowId>, QTreeWidgetItem*> processes; // A rank has its helpers too.
    const auto addRow = [this](QTreeWidgetItem* parent, const QString& text) {
        ownersOfRows_.emplace_back();
        return system_->addRow(parent, std::ssize(ownersOfRows_) - 1, text);
    };
    const auto used = valuesByOwner(paths_->tree, {}, 0, true);
    for (const EventOwner& owner : paths_->owners) {
        if (!used.contains(owner.key)) {
            continue;
        }
        QTreeWidgetItem*& machine = machines[owner.host];
        machine =
            machine != nullptr ? machine : addRow(nullptr, owner.host.empty() ? tr("Machine") : label(owner.host));
        QTreeWidgetItem*& process = processes[{machine, owner.rank != unknown ? -1 - owner.rank : owner.process}];
        const QString program = label(programNameOf(owner.command));
        process = process != nullptr ? process
                                     : addRow(machine, owner.rank != unknown ? tr("Rank %1").arg(owner.rank)
                                                       : program.isEmpty()   ? tr("Process")
                                                                             : program);
        QString title = owner.number == owner.pid && owner.pid != unknown && process->childCount() == 0
                            ? tr("Main thread")
                        : owner.number != unknown ? tr("Thread %1").arg(owner.number)
                                                  : label(owner.title());
        if (owner.isStream() && owner.number != unknown && owner.device != unknown) {
            title = tr("Device %1, stream %2").arg(owner.device).arg(owner.number);
        } else if (owner.isStream()) {
            title = owner.device != unknown ? label(phrase("Device {0}", std::to_string(owner.device)))
                                            : label(phrase("Unknown stream"));
        }
        for (const QTreeWidgetItem* row = addRow(process, title); row != nullptr; row = row->parent()) {
            ownersOfRows_.at(ValueTree::keyOf(row)).push_back(owner.key);
        }
    }
    system_->expandToDepth(processes.size() <= mostOpenProcesses ? 1 : 0);
}

void LinkedTrees::display(std::shared_ptr<const BrowsedPaths> paths)
{
    {
        const QScopedValueRollback guard(isFilling_, true);
        QSet<QString> open;
        for (QTreeWidgetItemIterator row(calls_); *row != nullptr; ++row) {
            if (isOpen(*row)) {
                open.insert(trailOf(*row));
            }
        }
        const QString chosen = trailOf(calls_->currentItem());
        const bool isFirst = calls_->topLevelItemCount() == 0;
        calls_->clear();
        system_->clear();
        rowsOfPaths_.clear();
        ownersOfRows_.clear();
        paths_ = std::move(paths);
        addPaths(nullptr);
        addSystem();
        calls_->setCurrentItem(calls_->topLevelItem(0));
        const std::vector<std::int64_t>& times = paths_->values.front().front().inclusive;
        for (QTreeWidgetItemIterator row(calls_); *row != nullptr; ++row) {
            // At first the tree is open as far as the paths that have most of the time.
            const auto path = static_cast<std::size_t>(ValueTree::keyOf(*row));
            const auto& children = paths_->tree.paths[path].children;
            const bool leadsOn = !children.empty() && 5 * times[children.front()] > times.front();
            (*row)->setExpanded(isFirst ? leadsOn : open.contains(trailOf(*row)));
            if (isFirst ? leadsOn && (*row)->parent() == calls_->currentItem() : trailOf(*row) == chosen) {
                calls_->setCurrentItem(*row);
            }
        }
        if (isFirst && isOpen(calls_->currentItem())) {
            calls_->setCurrentItem(calls_->currentItem()->child(0));
        }
    }
    showValues();
}

void LinkedTrees::reveal(std::size_t path)
{
    const QScopedValueRollback guard(isFilling_, true);
    std::vector<std::size_t> above;
    for (std::size_t place = paths_->tree.paths[path].parent; place != 0; place = paths_->tree.paths[place].parent) {
        above.push_back(place);
    }
    for (const std::size_t place : std::views::reverse(above)) {
        if (const auto row = rowsOfPaths_.find(place); row != rowsOfPaths_.end()) {
            row->second->setExpanded(true);
        }
    }
    if (const auto row = rowsOfPaths_.find(path); row != rowsOfPaths_.end()) {
        calls_->setCurrentItem(row->second);
    }
    QMetaObject::invokeMethod(this, &LinkedTrees::showValues, Qt::QueuedConnection);
}

void LinkedTrees::showValues()
{
    if (!paths_ || isFilling_) {
        return;
    }
    metrics_->showValues([this](qlonglong metric, bool open) {
        std::size_t root = metric;
        while (allMetrics()[root].parent >= 0) {
            root = allMetrics()[root].parent;
        }
        return ValueTree::Value{paths_->values[metric][open ? 1 : 0].inclusive.front(),
                                paths_->values[root][0].inclusive.front(), allMetrics()[metric].unit};
    });
    const MetricChoice choice{chosenMetric(), isOpen(metrics_->currentItem())};
    const Unit unit = allMetrics()[choice.metric].unit;
    const Values& values = paths_->values[choice.metric][choice.isExclusive ? 1 : 0];
    calls_->showValues([&](qlonglong path, bool open) {
        return ValueTree::Value{(open ? values.exclusive : values.inclusive)[path], values.inclusive.front(), unit};
    });
    const bool isInclusive = !isOpen(calls_->currentItem());
    auto byOwner = valuesByOwner(paths_->tree, choice, chosenPath(), isInclusive);
    const std::int64_t whole = (isInclusive ? values.inclusive : values.exclusive)[chosenPath()];
    // Only threads and streams have values of their own, so an open machine or rank keeps its sum.
    system_->showValues([&](qlonglong row, bool) {
        std::int64_t sum = 0;
        for (const RowId owner : ownersOfRows_.at(row)) {
            sum += byOwner[owner];
        }
        return ValueTree::Value{sum, whole, unit};
    });
}

} // namespace warpline
