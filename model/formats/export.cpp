#include "model/formats/export.h"

#include "model/formats/common/exporter.h"
#include "model/formats/common/format_error.h"

namespace warpline {

std::span<const Exporter> allExporters()
{
    static constexpr std::array exporters{
        Exporter{"chrome", "json", "Perfetto, chrome://tracing", formats::exportChrome},
        Exporter{"otf2", "otf2", "Vampir, Scalasca", formats::exportOtf2},
        Exporter{"cube", "cubex", "Cube, Extra-P", formats::exportCube},
        Exporter{"folded", "folded", "FlameGraph, speedscope", formats::exportFolded}};
    return exporters;
}

std::vector<Path> Exporter::filesFor(const Path& output) const
{
    return write == formats::exportOtf2 ? formats::filesOfOtf2(output) : std::vector{output};
}

Result<> Exporter::run(const Recording& recording, const Path& output) const
{
    const bool needsEvents = write == formats::exportChrome || write == formats::exportOtf2;
    if (needsEvents && recording.facts().events == 0 &&
        recording.database().integer("SELECT 1 FROM call_total UNION ALL SELECT 1 FROM lane_total")) {
        return Error{"a profile has sums and no events, so it cannot become a trace. Export it as cube or folded."};
    }
    try {
        write(recording, output);
        return {};
    } catch (const formats::FormatError& error) {
        return Error{output.string() + ' ' + error.what()};
    } catch (const std::system_error& error) {
        return Error{"cannot write " + output.string() + ": " + error.code().message() + '.'};
    }
}

} // namespace warpline
