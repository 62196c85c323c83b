// Metrics, call paths and the system side by side. Each tree divides the value that is chosen in the one to its left.
#pragma once

#include "model/analysis/metrics.h"

#include <QSplitter>
#include <memory>

class QTreeWidgetItem;

namespace warpline {

class ValueTree;

struct BrowsedPaths {
    CallTree tree;
    std::vector<EventOwner> owners;
    std::vector<std::array<Values, 2>> values; ///< Of each metric: with those beneath it, and without.

    static std::shared_ptr<const BrowsedPaths> of(CallTree tree, std::vector<EventOwner> owners);
};

class LinkedTrees : public QSplitter {
    Q_OBJECT

public:
    LinkedTrees();

    /// What was open and chosen stays so where it is still there.
    void display(std::shared_ptr<const BrowsedPaths> paths);

    void reveal(std::size_t path);
    [[nodiscard]] std::size_t chosenMetric() const;
    [[nodiscard]] std::size_t chosenPath() const;

signals:
    void pathChosen(std::size_t path);

private:
    void addPaths(QTreeWidgetItem* parent);
    void addSystem();
    void showValues();

    ValueTree* metrics_;
    ValueTree* calls_;
    ValueTree* system_;
    std::shared_ptr<const BrowsedPaths> paths_;
    std::map<std::size_t, QTreeWidgetItem*> rowsOfPaths_;
    std::vector<std::vector<RowId>> ownersOfRows_; ///< By the key of a row of the system.
    bool isFilling_ = false;
};

} // namespace warpline
