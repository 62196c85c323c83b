// The call paths of the selected range, as three linked trees or as a flame graph of the metric that is chosen there.
#pragma once

#include "views/common/page_switcher.h"
#include "views/common/refresher.h"

namespace warpline {

struct BrowsedPaths;
class ElidedLabel;
class FlameView;
class LinkedTrees;

class CallPathsPane : public PageSwitcher {
    Q_OBJECT

public:
    explicit CallPathsPane(Document& document);

private:
    void compute();
    void showFlames();
    void select(std::size_t path);

    Document& document_;
    LinkedTrees* trees_;
    FlameView* flames_;
    ElidedLabel* note_;
    std::shared_ptr<const BrowsedPaths> paths_;
    Refresher refresher_;
    Job flameJob_;
};

} // namespace warpline
