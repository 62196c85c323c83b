// The recording that a run's spools are read into, and the spool that a record comes from.
#pragma once

#include "collectors/wire/spool_layout.h"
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
    EventWriter events{database};
    DefinitionResolver resolver{database, catalogue};

    [[nodiscard]] Nanoseconds sinceOrigin(std::int64_t clockNs) const { return clockNs - control.originNs; }

    /// Whether a record's time can be believed, and computed with. The target can overwrite its own spool.
    [[nodiscard]] static bool isSane(std::int64_t clockNs) { return clockNs >= 0 && clockNs < INT64_MAX / 4; }
};

struct Origin {
    RowId spool = 0;
    RowId process = 0;
    std::int64_t bufferBase = unknown; ///< Given out with the first buffer, so that a lone process counts from 1.

    RowId bufferRow(Database& database, wire::BufferId buffer);
};

std::string_view nameOf(wire::Memory memory);

} // namespace warpline
