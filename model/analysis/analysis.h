// The tables that a recording can be asked for. The terminal and the window both show these.
#pragma once

#include "model/recording/range_query.h"
#include "model/recording/recording.h"

namespace warpline {

struct Topology;

/// What a row stands for. Usual is the table's own, such as a kernel.
enum class Grouping : std::uint8_t { Usual, Line, Device, Event };

struct Filter {
    TimeRange range;
    std::optional<std::int64_t> top;
    RowId kernel = 0;  ///< A kernel's name, for the tables of launches and of lines.
    std::string match; ///< Keeps the rows that have this text, in either case. In a list of events, in their name.
    Grouping by = Grouping::Usual;
    Order order = Order::Earliest; ///< Of a list of events.

    /// Where an exact answer has to read more events than this, the table gives an estimate or a part, and says so.
    std::optional<std::int64_t> mostRead;

    std::shared_ptr<const Topology> topology; ///< A machine to put the threads on, in place of the recorded one.

    [[nodiscard]] bool limitsTime() const { return range != TimeRange(); }
};

struct Analysis {
    std::string_view name;
    std::string_view description;
    std::string_view whenEmpty;
    Table (*usual)(const Recording&, const Filter&); ///< Null for a table that always lists events.
    std::optional<EventKind> kind;                   ///< Of the events that it adds up.

    /// In English. An imported file that has none of something does not show that there was none.
    [[nodiscard]] std::string_view whyEmpty(const RunFacts& facts) const;

    [[nodiscard]] std::vector<Grouping> groupings() const;
    [[nodiscard]] bool listsEvents(const Filter& filter) const
    {
        return kind && (filter.by == Grouping::Event || (usual == nullptr && filter.by == Grouping::Usual));
    }

    [[nodiscard]] Table compute(const Recording& recording, const Filter& filter) const;

    /// The same rows in parts, so that a list of any length takes little memory. There is at least one part.
    void forEachPage(const Recording& recording, const Filter& filter,
                     const std::function<void(const Table&)>& use) const;
};

std::span<const Analysis> allAnalyses();

/// "summary, kernels, …"
std::string analysisNames();

/// Null for a name that no table has.
const Analysis* findAnalysis(std::string_view name);

Table summaryTable(const Recording& recording, const Filter& filter);
Table splitTable(const Recording& recording, const Filter& filter);
Table kernelsTable(const Recording& recording, const Filter& filter);
Table kernelTotalsTable(const Recording& recording, const Filter& filter); ///< Instant, for it has no medians.
Table durationsTable(const Recording& recording, const Filter& filter);
Table linesTable(const Recording& recording, const Filter& filter);
Table countersTable(const Recording& recording, const Filter& filter);
Table instructionsTable(const Recording& recording, const Filter& filter);
Table stallsTable(const Recording& recording, const Filter& filter);
Table rooflineTable(const Recording& recording, const Filter& filter);
Table transfersTable(const Recording& recording, const Filter& filter);
Table bandwidthTable(const Recording& recording, const Filter& filter);
Table buffersTable(const Recording& recording, const Filter& filter);
Table residencyTable(const Recording& recording, const Filter& filter);
Table apiTable(const Recording& recording, const Filter& filter);
Table rangesTable(const Recording& recording, const Filter& filter);
Table callTreeTable(const Recording& recording, const Filter& filter);
Table messagesTable(const Recording& recording, const Filter& filter);
Table hotspotsTable(const Recording& recording, const Filter& filter);
Table loopsTable(const Recording& recording, const Filter& filter);
Table patternsTable(const Recording& recording, const Filter& filter);
Table workingSetsTable(const Recording& recording, const Filter& filter);
Table accessesTable(const Recording& recording, const Filter& filter);
Table sharingTable(const Recording& recording, const Filter& filter);
Table sharingMatrixTable(const Recording& recording, const Filter& filter);
Table probesTable(const Recording& recording, const Filter& filter);
Table probeOutputTable(const Recording& recording, const Filter& filter);
Table unmovedTable(const Recording& recording, const Filter& filter);
Table threadTrialsTable(const Recording& recording, const Filter& filter);
Table idleTable(const Recording& recording, const Filter& filter);
Table regionsTable(const Recording& recording, const Filter& filter);
Table ranksTable(const Recording& recording, const Filter& filter);
Table collectivesTable(const Recording& recording, const Filter& filter);
Table waitsTable(const Recording& recording, const Filter& filter);
Table criticalPathTable(const Recording& recording, const Filter& filter);
Table traceSizeTable(const Recording& recording, const Filter& filter);
Table designTable(const Recording& recording, const Filter& filter);
Table devicesTable(const Recording& recording, const Filter& filter);
Table buildsTable(const Recording& recording, const Filter& filter);
Table trialsTable(const Recording& recording, const Filter& filter);
Table notesTable(const Recording& recording, const Filter& filter);
Table lossesTable(const Recording& recording, const Filter& filter);

/// The events of a kind, added up by line or by device.
Table regroupedTable(const Recording& recording, EventKind kind, const Filter& filter);

} // namespace warpline
