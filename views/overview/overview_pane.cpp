#include "views/overview/overview_pane.h"

#include "model/analysis/analysis.h"
#include "views/common/entry_list.h"
#include "views/common/text.h"
#include "views/common/theme.h"
#include "views/common/translation.h"
#include "views/common/widgets.h"
#include "views/overview/split_bar.h"

#include <QStyle>

namespace warpline {
namespace {

constexpr std::int64_t mostKernels = 12;
constexpr std::size_t mostAdvice = 8;

struct Overview {
    Table summary;
    Table split;
    Table kernels; ///< For a run with none, its call tree.
};

QString textAt(const Table& table, std::size_t row, const char* key)
{
    return label(formatCell(table.at(row, key), table.columns[table.columnIndex(key)].unit));
}

double shareAt(const Table& table, std::size_t row)
{
    const auto* share = std::get_if<double>(&table.at(row, "share"));
    return share != nullptr ? *share : 0;
}

bool showsCallPaths(const Document& document)
{
    const TimelineLayout& layout = document.layout();
    return layout.kernelsByTime.empty() && !document.isLive() &&
           (!document.facts().importedFrom.empty() || layout.hasSamples || layout.hasDirectives || layout.hasMpi);
}

QLabel* makeHeading(const QString& text)
{
    QLabel* heading = makeText(text, "heading");
    heading->setWordWrap(false);
    heading->setIndent(8);
    return heading;
}

} // namespace

OverviewPane::OverviewPane(Document& document)
    : document_(document), command_(new ElidedLabel("command", Qt::ElideMiddle)), figures_(makeText({}, "figures")),
      loss_(makeText({}, "loss")), bar_(new SplitBar), splitHeading_(makeHeading(tr("Where the time went"))),
      parts_(new EntryList("split", splitHeading_->text(), EntryList::Style::DetailBeside)),
      kernels_(new EntryList("topKernels", showsCallPaths(document) ? tr("Top call paths") : tr("Top kernels"),
                             EntryList::Style::DetailBeside)),
      advice_(new EntryList("topAdvice", tr("Top advice"), EntryList::Style::DetailBelow)),
      refresher_(this, document, tr("Reading the overview"), [this] { compute(); })
{
    setObjectName("overview");
    setAccessibleName(tr("Overview"));
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    command_->setFont(codeFont());
    command_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    figures_->setWordWrap(false);
    figures_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    figures_->setMinimumWidth(1);
    auto* headline = new QHBoxLayout;
    headline->setSpacing(20);
    headline->addWidget(figures_);
    headline->addWidget(command_, 1);
    auto* top = new QVBoxLayout;
    top->setContentsMargins(8, 0, 8, 0);
    top->addLayout(headline);
    top->addWidget(bar_);
    top->addWidget(loss_);

    auto* columns = new QGridLayout;
    columns->setHorizontalSpacing(18);
    columns->setVerticalSpacing(2);
    columns->setRowStretch(1, 1);
    for (int column = 0; const auto& [heading, list] : {std::pair{splitHeading_, parts_},
                                                        {makeHeading(kernels_->accessibleName()), kernels_},
                                                        {makeHeading(tr("Top advice")), advice_}}) {
        list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        list->setMinimumHeight(4 * (fontMetrics().height() + 8) + 4);
        columns->addWidget(heading, 0, column);
        columns->addWidget(list, 1, column);
        columns->setColumnStretch(column, column == 0 ? 4 : 5);
        ++column;
    }
    auto* page = new QWidget;
    page->setObjectName("page");
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(8, 10, 8, 4);
    layout->setSpacing(8);
    layout->addLayout(top);
    layout->addLayout(columns, 1);
    setWidget(page);
    setFocusProxy(kernels_);
    refresher_.whenCancelled = [this] {
        figures_->setText(tr("This was not read to its end. Select a range to read again."));
        bar_->display({});
        parts_->display({});
        kernels_->display({});
    };
    connect(&document.advice(), &AdviceStore::changed, this, &OverviewPane::showAdvice);
    showAdvice();
}

void OverviewPane::compute()
{
    const Filter filter{.range = document_.selection().timeRange(), .top = mostKernels, .mostRead = mostReadForAPane};
    refresher_.job().run(
        [filter, showsPaths = showsCallPaths(document_)](const Recording& recording) {
            return Overview{summaryTable(recording, filter), splitTable(recording, filter),
                            (showsPaths ? callTreeTable : kernelTotalsTable)(recording, filter)};
        },
        [this](const Overview& overview) {
            showRun(overview.summary);
            showSplit(overview.split);
            showsCallPaths(document_) ? showCallPaths(overview.kernels) : showKernels(overview.kernels);
        });
}

void OverviewPane::showRun(const Table& summary)
{
    const RunFacts& facts = document_.facts();
    const QString time = textAt(summary, 0, "duration_ns");
    command_->display(label(facts.command.empty() ? facts.importedFrom : facts.command));
    QStringList figures;
    const auto add = [&](const char* key, const QString& text) {
        figures += summary.at(0, key) != Cell() ? QStringList(text) : QStringList();
    };
    add("duration_ns", document_.selection().range() ? tr("%1 selected").arg(time) : time);
    add("kernel_launches", tr("launches: %1").arg(textAt(summary, 0, "kernel_launches")));
    add("transfers", tr("copies: %1 (%2)").arg(textAt(summary, 0, "transfers"), textAt(summary, 0, "transfer_bytes")));
    figures_->setText(figures.isEmpty() ? tr("A profile of call paths") : figures.join(" · "));
    QStringList lines = document_.warnings();
    if (facts.lostEvents > 0) {
        lines.prepend(tr("Events lost: %1. The figures here leave them out.").arg(countText(facts.lostEvents)));
    } else if (facts.isLive) {
        lines.prepend(tr("Still recording. Any loss is reported at the end."));
    } else if (lines.isEmpty() || !facts.complete) {
        lines.prepend(facts.complete ? tr("No event was lost.") : tr("This recording may be incomplete."));
    }
    loss_->setText(lines.mid(0, 30).join('\n'));
    loss_->setProperty("good", document_.warnings().isEmpty() && (facts.complete || facts.isLive));
    loss_->style()->polish(loss_);
}

void OverviewPane::showSplit(const Table& split)
{
    constexpr std::array<QRgb, 5> colours{0x7fb8a6, 0x56b4e9, 0xb3b9c6, 0xb8948c, 0xa7a1d6};
    const std::array meanings{
        tr("At least one kernel runs."), tr("A copy runs, and no kernel."),
        tr("Before the first work of a device and after the last: starting up, building, writing results."),
        tr("Between those, no device has work: the host computes, or has not launched the next yet."),
        tr("Capture was paused.")};
    const bool isUntimed = document_.facts().isUntimed;
    std::vector<SplitBar::Part> parts;
    std::vector<Entry> entries;
    for (std::size_t row = 0; row < split.rows.size(); ++row) {
        QString name = textAt(split, row, "part");
        name = name.left(1).toUpper() + name.mid(1);
        const QString about = split.at(row, "is_estimate") == Cell(std::int64_t{1}) ? "≈ " : "";
        parts.push_back({name, shareAt(split, row), colours.at(row)});
        entries.push_back(
            {name, about + textAt(split, row, "time_ns") + (isUntimed ? "" : " · " + textAt(split, row, "share")),
             [this] { emit timelineWanted(); }, colours.at(row)});
    }
    bar_->display(std::move(parts));
    bar_->setHidden(isUntimed || split.rows.empty());
    parts_->display(std::move(entries),
                    document_.facts().isProfile ? tr("A profile has only totals.") : label(split.note));
    for (int row = 0; row < parts_->count(); ++row) {
        parts_->item(row)->setToolTip(plainTooltip((meanings.at(row) + ' ' + label(split.note)).trimmed()));
    }
    splitHeading_->setText(split.note.empty() || bar_->isHidden() ? tr("Where the time went")
                                                                  : tr("Where the time went (estimated)"));
}

void OverviewPane::showKernels(const Table& kernels)
{
    std::vector<Entry> entries;
    for (std::size_t row = 0; row < kernels.rows.size(); ++row) {
        const Subject kernel = kernels.rows[row].subject;
        entries.push_back({textAt(kernels, row, "name"),
                           textAt(kernels, row, "total_ns") + " · " + textAt(kernels, row, "share"),
                           [this, kernel] { document_.selection().select(kernel, this); },
                           document_.colourOf(EventKind::Launch, kernel.id), shareAt(kernels, row)});
    }
    kernels_->display(std::move(entries), document_.selection().range() ? tr("No kernel starts in the selected range.")
                                                                        : tr("No kernel has been launched."));
}

void OverviewPane::showCallPaths(const Table& paths)
{
    std::vector<Entry> entries;
    entries.reserve(paths.rows.size());
    for (std::size_t row = 0; row < paths.rows.size(); ++row) {
        entries.push_back(
            {textAt(paths, row, "tree"), textAt(paths, row, "total_ns"), [this] { emit callTreeWanted(); }});
    }
    kernels_->display(std::move(entries), tr("There is no range and no call."));
}

void OverviewPane::showAdvice()
{
    const Findings& findings = document_.advice().findings();
    std::vector<Entry> entries;
    for (const Advice& advice : std::span(findings.advice).first(std::min(findings.advice.size(), mostAdvice))) {
        entries.push_back({translated(std::span(advice.change).first(1)),
                           translated(std::array{describeGain(advice, findings.runNs)}),
                           [this, index = static_cast<int>(entries.size())] { emit adviceWanted(index); }});
    }
    advice_->display(std::move(entries), document_.advice().whyNone() + ' ' + translated(findings.notes));
}

} // namespace warpline
