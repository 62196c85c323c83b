#include "views/callpaths/call_paths_pane.h"

#include "model/core/language.h"
#include "views/callpaths/flame_view.h"
#include "views/common/text.h"
#include "views/common/widgets.h"

namespace warpline {

CallPathsPane::CallPathsPane(Document& document)
    : document_(document), trees_(new LinkedTrees), flames_(new FlameView(document)),
      note_(new ElidedLabel("pathsNote")), refresher_(this, document, tr("Reading call paths"), [this] { compute(); }),
      flameJob_(document.tableWorker(), tr("Reading call paths"))
{
    addPage("trees", tr("Trees"), trees_);
    addPage("topDown", tr("Top-down"), flames_);
    addPage("bottomUp", tr("Bottom-up"), flames_);
    addPage("callers", tr("Callers"), flames_);
    QLineEdit* search = makeSearchField(tr("Highlight"), "highlight");
    addTool(search);
    addTool(note_, 1000);
    search->hide();
    refresher_.whenCancelled = [this] {
        note_->display(tr("This was not read to its end. Select a range to read again."));
    };
    connect(search, &QLineEdit::textChanged, flames_, &FlameView::highlight);
    connect(this, &PageSwitcher::switched, this, [this, search](int page) {
        search->setVisible(page != 0);
        showFlames();
    });
    connect(trees_, &LinkedTrees::pathChosen, this, &CallPathsPane::select);
    connect(flames_, &FlameView::pathChosen, this, [this](std::size_t path) {
        trees_->reveal(path);
        select(path);
    });
    connect(&document.selection(), &Selection::changed, this, [this](const QObject* origin) {
        const Subject kernel = Subject::kernel(document_.selection().trace().kernel);
        if (paths_ && origin != this && origin != &document_.selection() && kernel.id != 0) {
            const auto& all = paths_->tree.paths;
            if (const auto found = std::ranges::find(all, kernel, &CallPath::subject); found != all.end()) {
                trees_->reveal(found - all.begin());
            }
        }
    });
}

void CallPathsPane::select(std::size_t path)
{
    if (const Subject subject = paths_->tree.paths[path].subject()) {
        document_.selection().select(subject, this);
    }
}

void CallPathsPane::compute()
{
    refresher_.job().run(
        [range = document_.selection().timeRange()](const Recording& recording) {
            return BrowsedPaths::of(callTreeOf(recording, range, mostReadForAPane), ownersOf(recording));
        },
        [this](std::shared_ptr<const BrowsedPaths> paths) {
            paths_ = std::move(paths);
            trees_->display(paths_);
            showFlames();
        });
}

void CallPathsPane::showFlames()
{
    if (!paths_) {
        return;
    }
    const CallTree& tree = paths_->tree;
    const std::size_t metric = trees_->chosenMetric();
    QStringList notes{chosen() == 0 ? tr("An open row shows its own part, and a closed one all beneath it.")
                                    : label(translatedPhrase(allMetrics()[metric].title)) + '.'};
    if (tree.paths.size() == 1) {
        notes = {tr("There is no call path here. Record with sampling, or clear the selected range.")};
    } else if (tree.isCut) {
        notes.prepend(tr("Only the first events were read. Select a shorter range."));
    } else if (tree.hasSamples) {
        notes += label(phrase("The times of functions are estimated from samples."));
    }
    note_->display(notes.join(' '));
    if (chosen() == 0) {
        return;
    }
    const auto kind = static_cast<FlameKind>(chosen() - 1);
    flameJob_.run([paths = paths_, metric, kind, focus = trees_->chosenPath()](
                      const Recording&) { return flameOf(paths->tree, paths->values[metric][0], kind, focus); },
                  [this, paths = paths_, metric, kind](Flame root) {
                      flames_->display(paths, std::move(root), allMetrics()[metric].unit,
                                       kind == FlameKind::Callers
                                           ? tr("Choose a function in another view, to see who calls it.")
                                           : tr("No call path has any of this metric."));
                  });
}

} // namespace warpline
