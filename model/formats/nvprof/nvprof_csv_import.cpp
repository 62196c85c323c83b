// Reads what `nvprof --csv` prints: a trace of the GPU and of calls, a summary, or metrics.
#include "model/core/text_file.h"
#include "model/formats/common/decimal.h"
#include "model/formats/common/importer.h"
#include "model/formats/common/vocabulary.h"

#include <algorithm>

namespace warpline::formats {
namespace {

constexpr std::int64_t bytesPerKilo = 1024;

/// Takes the number out of "name [12]" or "name (0)".
std::int64_t takeSuffix(std::string_view& text, std::string_view opening, char closing)
{
    const std::size_t start = text.rfind(opening);
    const auto number = start != std::string_view::npos && text.ends_with(closing)
                            ? scaledDecimal(text.substr(start + 2, text.size() - start - 3))
                            : std::nullopt;
    text = number ? text.substr(0, start) : text;
    return number.value_or(unknown);
}

class NvprofTable {
public:
    NvprofTable(CsvReader& table, Staging& staging)
        : table_(table), staging_(staging), process_(staging.process(unknown))
    {}

    void read()
    {
        StagedInput& input = staging_.input();
        input.holdsKernels = table_.columns().has("gridx|calls|kernel");
        input.hasClock = table_.columns().has("start");
        while (table_.next()) {
            readRemarks();
            if (section_ == Section::Other) {
                continue;
            }
            const Columns& columns = table_.columns();
            if (table_.followsHeader() && (columns.has("start|time") || text("kernel").empty())) {
                units_ = table_.cells();
                input.holdsTransfers = input.holdsTransfers || columns.has("size|time");
                if (!text("name|kernel").empty()) {
                    throw FormatError("has lost the row of units below its header, so its times mean nothing.");
                }
            } else if (!text("name|kernel").empty()) {
                addRow();
            } else if (number("start|time|invocations") != unknown) {
                staging_.lose(loss::malformed);
            }
        }
    }

private:
    enum class Section : std::uint8_t { Results, Calls, Other };

    /// Such as "==1234== API calls:". They say whose table follows, and what it is about.
    void readRemarks()
    {
        for (; remarksRead_ < table_.remarks().size(); ++remarksRead_) {
            std::string_view remark = table_.remarks()[remarksRead_];
            remark = remark.substr(0, remark.find_last_not_of(",;\t\"") + 1);
            remark.remove_prefix(std::min(remark.find_first_not_of("\"="), remark.size()));
            const auto has = [remark](std::string_view part) { return remark.find(part) != std::string_view::npos; };
            if (has("application: ")) {
                process_ = staging_.process(scaledDecimal(remark.substr(0, remark.find('='))).value_or(unknown));
                staging_.input().command = staging_.processes[process_].command =
                    remark.substr(remark.find("application: ") + std::strlen("application: "));
            } else if (has("NVTX result") || has("Unified Memory profiling result")) {
                section_ = Section::Other;
                staging_.warn("has tables of NVTX ranges or of unified memory, which Warpline does not show.");
            } else if (has("API calls:") || has(" result:")) {
                section_ = has("API calls:") ? Section::Calls : Section::Results;
            }
        }
    }

    [[nodiscard]] std::string_view text(std::string_view column) const { return table_.text(table_.columns()[column]); }
    std::int64_t number(std::string_view column) { return table_.number(table_.columns()[column]); }

    std::int64_t measure(std::string_view key)
    {
        const std::size_t column = table_.columns()[key];
        const bool hasUnit = column < units_.size() && !table_.text(column).empty();
        return hasUnit ? table_.number(column, table_.scaleOf(units_[column], bytesPerKilo)) : unknown;
    }

    Index streamOfRow()
    {
        std::string_view name = text("device");
        const Index device = staging_.device(takeSuffix(name, " (", ')'));
        if (device != 0) {
            staging_.devices[device].features = {{"name", std::string(name)}, {"api", "cuda"}, {"type", "gpu"}};
        }
        return staging_.stream(process_, device, number("stream"));
    }

    void addRow()
    {
        std::string_view name = text("name|kernel");
        const std::int64_t suffix = takeSuffix(name, " [", ']');
        const bool isSum = table_.columns().has("calls|invocations");
        StagedEvent event{.startNs = measure("start"),
                          .durationNs = measure(isSum ? "time" : "duration"),
                          .link = std::max<std::int64_t>({suffix, number("correlationid"), 0})};
        if (text("type").starts_with("Open")) {
            event.track = staging_.thread(process_, unknown);
            event.name = staging_.name(name);
        } else if (section_ == Section::Calls || text("type").starts_with("API") ||
                   (table_.columns().has("start") && text("device").empty() && !name.starts_with('['))) {
            event.role = Role::Call;
            event.track = staging_.thread(process_, unknown);
            event.name = staging_.name(name.substr(0, name.find(" (")));
        } else {
            describeWork(event, name);
        }
        // Metrics have a row for each kernel and metric.
        const bool isRepeat = table_.columns().has("invocations") && !counted_.emplace(event.track, name).second;
        if (!isRepeat) {
            const std::int64_t count = isSum ? number("calls|invocations") : 1;
            count > 0 ? staging_.addSum(event, count) : staging_.lose(loss::malformed);
        }
    }

    void describeWork(StagedEvent& event, std::string_view name)
    {
        event.track = streamOfRow();
        if (!name.starts_with('[')) {
            StagedShape shape{{.block = {number("blockx"), number("blocky"), number("blockz")},
                               .registers = number("registersperthread"),
                               .sharedBytes = staticPlusDynamic(measure("staticsmem"), measure("dynamicsmem"))}};
            shape.setGrid({number("gridx"), number("gridy"), number("gridz")});
            event.role = Role::Launch;
            event.detail = staging_.shape(staging_.name(name), shape);
            return;
        }
        event.amount = measure("size");
        if (lowered(name).starts_with("[cuda memcpy")) {
            event.role = Role::Transfer;
            event.direction = directionIn(name);
            event.hostMemory = hostMemoryIn(std::string(text("srcmemtype")).append(text("dstmemtype")));
        } else {
            event.role = Role::Operation;
            event.operation = lowered(name).starts_with("[cuda memset") ? OperationKind::Fill : OperationKind::Other;
            event.name = staging_.name(name);
        }
    }

    CsvReader& table_;
    Staging& staging_;
    Index process_;
    Section section_ = Section::Results;
    std::size_t remarksRead_ = 0;
    std::vector<std::string> units_;
    std::set<std::pair<Index, std::string>> counted_;
};

bool isNvprofHeader(const Columns& columns)
{
    return (columns.has("start") && columns.has("duration") && columns.has("name") &&
            (columns.has("gridx|correlationid") || columns.keys().size() == 3)) ||
           (columns.has("time") && columns.has("calls") && columns.has("avg") && columns.has("name")) ||
           (columns.has("device") && columns.has("kernel") && columns.has("invocations|stream"));
}

} // namespace

const Importer nvprofCsvImporter{
    .name = "nvprof CSV",
    .read = [](const Source& source, Staging& staging) { NvprofTable(*source.table, staging).read(); },
    .hasColumns = isNvprofHeader};

} // namespace warpline::formats
