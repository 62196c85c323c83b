#include "views/loops/loops_pane.h"

#include "model/core/language.h"
#include "views/common/text.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/loops/loop_tree.h"
#include "views/source/code_view.h"
#include "views/tables/table_view.h"

#include <QSplitter>

namespace warpline {
namespace {

QSplitter* sideBySide(QWidget* left, QWidget* right, int leftPart, int rightPart)
{
    auto* splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(left);
    splitter->addWidget(right);
    splitter->setSizes({1000 * leftPart, 1000 * rightPart});
    return splitter;
}

} // namespace

LoopsPane::LoopsPane(Document& document)
    : document_(document), tree_(new LoopTree), summary_(makeText({}, "loopSummary")), source_(new CodeView),
      code_(new TableView(document, "loopCode", tr("Machine code"))), remark_(makeRemark(tr("Reading…"))),
      refresher_(this, document, tr("Reading loops"), [this] { compute(); }), codeJob_(document.tableWorker())
{
    source_->setObjectName("loopSource");
    source_->setAccessibleName(tr("The loop's source"));
    code_->setFont(codeFont());
    summary_->setContentsMargins(8, 4, 8, 4);
    auto* details = new QWidget;
    QVBoxLayout* rows = makeTightLayout(details);
    rows->addWidget(summary_);
    rows->addWidget(sideBySide(source_, code_, 43, 57), 1);
    content_ = sideBySide(tree_, details, 34, 66);
    QVBoxLayout* layout = makeTightLayout(this);
    layout->addWidget(content_, 1);
    layout->addWidget(remark_, 1);
    content_->hide();
    setFocusProxy(tree_);

    connect(tree_, &QTreeWidget::currentItemChanged, this, &LoopsPane::showChosen);
    const auto select = [this] {
        if (const HostLoop* loop = tree_->chosen(); loop != nullptr && loop->subject()) {
            document_.selection().select(loop->subject(), this);
        }
    };
    connect(tree_, &QTreeWidget::itemClicked, this, select);
    connect(tree_, &QTreeWidget::itemActivated, this, select);
    connect(code_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        showLine(index.isValid() ? code_->rows().subjectAt(index.row()) : Subject());
    });
    connect(&document.selection(), &Selection::changed, this, [this](const QObject* origin) {
        if (origin != this && origin != &document_.selection()) {
            tree_->reveal(document_.selection().trace().subject);
        }
    });
}

void LoopsPane::compute()
{
    refresher_.job().run([filter = Filter{.range = document_.selection().timeRange(), .mostRead = mostReadForAPane}](
                             const Recording& recording) { return hostLoops(recording, filter); },
                         [this](std::vector<HostLoop> loops) {
                             remark_->setText(
                                 label(translatedPhrase(findAnalysis("loops")->whyEmpty(document_.facts()))));
                             remark_->setVisible(loops.empty());
                             content_->setHidden(loops.empty());
                             tree_->display(std::move(loops));
                         });
}

void LoopsPane::showChosen()
{
    const HostLoop* loop = tree_->chosen();
    if (loop == nullptr) {
        return;
    }
    const auto real = [](double value) { return label(formatCell(value, Unit::Real)); };
    const QString entries =
        loop->entries != unknown ? tr("Entries: %1.").arg(countText(loop->entries)) + ' ' : QString();
    summary_->setText(
        entries +
        tr("A trip: %1 instructions, %2 loads, %3 stores, %4 FLOPs, %5.")
            .arg(real(loop->instructions), real(loop->loads), real(loop->stores), real(loop->flops),
                 loop->vectorBytes > 0 ? tr("vectors of %1 bytes").arg(loop->vectorBytes) : tr("no vectors")) +
        ' ' + label(loop->nextStep));
    codeJob_.run(
        [loop = *loop](const Recording& recording) {
            return std::pair(loop.file != 0 ? hostSource(recording, loop.file, static_cast<int>(loop.line))
                                            : SourceText(),
                             loopCodeTable(recording, loop.module, loop.address));
        },
        [this](std::pair<SourceText, Table> all) {
            text_ = std::move(std::get<SourceText>(all));
            source_->setVisible(text_.text.has_value());
            source_->display(text_, {});
            Table& code = std::get<Table>(all);
            // Where all run equally often, the tree has said how often.
            const std::size_t runs = code.columnIndex("executions");
            const bool runsDiffer = std::ranges::any_of(
                code.rows, [&](const Row& row) { return row.cells[runs] != code.rows[0].cells[runs]; });
            code_->display(std::move(code));
            code_->setColumnHidden(static_cast<int>(runs), !runsDiffer);
            code_->scrollToTop();
        });
}

void LoopsPane::showLine(const Subject& line)
{
    if (line && line.id == text_.file) {
        text_.line = line.line;
        source_->display(text_, {});
    }
}

} // namespace warpline
