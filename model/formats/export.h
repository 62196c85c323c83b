// Writes a recording in other tools' formats.
#pragma once

#include "model/recording/recording.h"

namespace warpline {

struct Exporter {
    std::string_view name;
    std::string_view extension;
    std::string_view readers;
    void (*write)(const Recording&, const Path&);

    /// All that it would write for this output.
    [[nodiscard]] std::vector<Path> filesFor(const Path& output) const;

    /// Replaces what is there, once the new is whole.
    [[nodiscard]] Result<> run(const Recording& recording, const Path& output) const;
};

std::span<const Exporter> allExporters();

} // namespace warpline
