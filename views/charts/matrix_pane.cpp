#include "views/charts/matrix_pane.h"

#include "model/analysis/analysis.h"
#include "model/memory/topology.h"
#include "views/common/text.h"
#include "views/common/widgets.h"

#include <QComboBox>
#include <QLineEdit>

namespace warpline {
namespace {

std::int64_t numberAt(const Table& table, std::size_t row, std::string_view key)
{
    const auto* value = std::get_if<std::int64_t>(&table.at(row, key));
    return value != nullptr ? *value : -1;
}

std::vector<MatrixView::Entry> messagesIn(const Recording& recording, TimeRange range)
{
    const Table table = messagesTable(recording, {.range = range});
    std::vector<MatrixView::Entry> entries;
    entries.reserve(table.rows.size());
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        entries.push_back({numberAt(table, row, "from_rank"), numberAt(table, row, "to_rank"),
                           numberAt(table, row, "messages"), numberAt(table, row, "bytes")});
    }
    return entries;
}

} // namespace

MatrixPane::MatrixPane(Document& document)
    : refresher_(this, document, tr("Reading messages"), [this, &document] {
          refresher_.job().run([range = document.selection().timeRange()](
                                   const Recording& recording) { return messagesIn(recording, range); },
                               [this](const std::vector<Entry>& entries) {
                                   display(entries, {tr("From rank"), tr("To rank"),
                                                     tr("From rank %1 to rank %2\nMessages: %3, of %4 in all"),
                                                     tr("There is no message between ranks here.")});
                               });
      })
{
    setObjectName("matrix");
    setAccessibleName(tr("Communication matrix"));
}

SharingPane::SharingPane(Document& document)
    : view_(new MatrixView), level_(new QComboBox), kind_(new QComboBox), machine_(new QLineEdit),
      refresher_(this, document, tr("Reading memory traces"), [this, &document] { compute(document); })
{
    view_->setObjectName("sharingMatrix");
    view_->setAccessibleName(tr("Sharing matrix"));
    level_->setObjectName("sharingLevel");
    level_->setAccessibleName(tr("Between"));
    level_->addItem(tr("Threads"), "threads");
    level_->addItem(tr("Sockets"), "sockets");
    level_->addItem(tr("NUMA nodes"), "numa-nodes");
    kind_->setObjectName("sharingKind");
    kind_->setAccessibleName(tr("Kind of sharing"));
    kind_->addItem(tr("One stores, other loads"), "store_load_bytes");
    kind_->addItem(tr("Both store"), "store_store_bytes");
    kind_->addItem(tr("Both load"), "load_load_bytes");
    QVBoxLayout* layout = makeTightLayout(this);
    layout->addWidget(view_, 1);
    QHBoxLayout* tools = addToolStrip(layout);
    for (QComboBox* box : {level_, kind_}) {
        tools->addWidget(box);
        connect(box, &QComboBox::currentIndexChanged, this, &SharingPane::display);
    }
    machine_->setObjectName("sharingMachine");
    machine_->setPlaceholderText(tr("Another machine: lstopo's XML file, or package:2 numa:1 core:8 pu:2"));
    machine_->setAccessibleName(machine_->placeholderText());
    tools->addWidget(machine_, 1);
    connect(machine_, &QLineEdit::returnPressed, this, [this, &document] {
        chosenMachine_ = machine_->text().trimmed();
        compute(document);
    });
}

void SharingPane::compute(Document& document)
{
    using Found = std::pair<Filter, Result<Table>>;
    refresher_.job().run(
        [machine = chosenMachine_.toStdString()](const Recording& recording) {
            Filter filter;
            if (!machine.empty()) {
                auto topology = Topology::readGiven(machine);
                if (!topology) {
                    return Found(filter, topology.error());
                }
                filter.topology = std::make_shared<const Topology>(std::move(*topology));
            }
            return Found(filter, sharingMatrixTable(recording, filter));
        },
        [this, &document](Found found) {
            auto& [filter, table] = found;
            problem_ = table ? QString() : label(table.error().message);
            table_ = table ? std::move(*table) : Table();
            if (std::exchange(advisedMachine_, chosenMachine_) != chosenMachine_) {
                document.advice().setTopology(filter.topology);
            }
            display();
        });
}

void SharingPane::display()
{
    std::vector<MatrixView::Entry> entries;
    for (std::size_t row = 0; row < table_.rows.size(); ++row) {
        const std::int64_t bytes = numberAt(table_, row, kind_->currentData().toString().toStdString());
        if (table_.at(row, "level") == Cell(level_->currentData().toString().toStdString()) && bytes > 0) {
            entries.push_back({numberAt(table_, row, "from"), numberAt(table_, row, "to"), bytes / 64, bytes});
        }
    }
    view_->display(entries, {tr("One"), tr("Other"), tr("%1 and %2\nCache lines: %3, or %4"),
                             !problem_.isEmpty() ? problem_
                             : table_.rows.empty()
                                 ? tr("No two threads were seen to share memory. Only --memory looks for that.")
                                 : tr("No two of these share memory in this way.")});
}

} // namespace warpline
