// The recording that a run's spools are read into, and the spool that a record comes from.
#pragma once

#include "collectors/wire/spool_layout.h"
#include "model/capture/event_filter.h"
#include "model/capture/ingest/definition_resolver.h"
#include "model/recording/event_writer.h"

namespace warpline {

struct Destination {
    Destination(const std::string& path, const wire::Control& runControl)
        : database(path, Database::Mode::Write), control(runControl)
    {}

    Database database;
    const wire::Control& control;
    Catalogue catalogue{database};
    EventWriter events{database, true};
    DefinitionResolver resolver{database, catalogue};

    [[nodiscard]] Nanoseconds sinceOrigin(std::int64_t clockNs) const { return clockNs - control.originNs; }

    /// Whether a record's time can be believed, and computed with. The target can overwrite its own spool.
    [[nodiscard]] static bool isSane(std::int64_t clockNs) { return clockNs >= 0 && clockNs < INT64_MAX / 4; }

    /// Reads the mode and the filter from the recording's properties.
    void loadSelection();

    /// Whether events of this name get rows.
    bool keeps(RowId name);

    /// Counts the events that get no rows, and moves them from `all` to the result.
    template <typename Kind>
    std::vector<Kind> takeCounted(std::vector<Kind>& all)
    {
        if (!isProfile && !filter) {
            return {};
        }
        const auto rest = std::ranges::stable_partition(all, [this](const Kind& event) { return keeps(event.name); });
        std::vector<Kind> counted(rest.begin(), rest.end());
        all.erase(rest.begin(), rest.end());
        for (const Kind& event : counted) {
            events.count(event);
        }
        return counted;
    }

    template <typename Kind>
    void store(std::vector<Kind>& all)
    {
        takeCounted(all);
        if (!all.empty()) {
            events.append(all);
            all.clear();
        }
    }

    bool isProfile = false;
    std::optional<EventFilter> filter;
    BoundedCache<RowId, bool> keptNames;
};

struct Origin {
    RowId spool = 0;
    RowId process = 0;
    std::int64_t bufferBase = unknown; ///< Given out with the first buffer, so that a lone process counts from 1.

    RowId bufferRow(Database& database, wire::BufferId buffer);
};

std::string_view nameOf(wire::Memory memory);

} // namespace warpline
