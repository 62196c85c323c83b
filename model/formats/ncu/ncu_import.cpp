// Reads the CSV of Nsight Compute: the raw page with a column for each metric, or the details page with a row for each.
#include "model/formats/common/decimal.h"
#include "model/formats/common/importer.h"
#include "model/formats/common/vocabulary.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline::formats {
namespace {

constexpr std::int64_t ncuBytesPerKilo = 1000;

enum Metric : std::uint8_t {
    Time,
    RegisterCount,
    StaticShared,
    DynamicShared,
    BlockX,
    BlockY,
    BlockZ,
    GridX,
    GridY,
    GridZ,
    Threads,
    Blocks,
    Sms,
    Major,
    Minor
};

// By the raw page's name and by the details page's.
constexpr std::array<std::string_view, Minor + 1> metricKeys{
    "gputimedurationsum|gputimedurationavg|duration",
    "launchregistersperthread|registersperthread",
    "launchsharedmemperblockstatic|staticsharedmemoryperblock",
    "launchsharedmemperblockdynamic|dynamicsharedmemoryperblock",
    "launchblockdimx",
    "launchblockdimy",
    "launchblockdimz",
    "launchgriddimx",
    "launchgriddimy",
    "launchgriddimz",
    "launchblocksize|blocksize",
    "launchgridsize|gridsize",
    "deviceattributemultiprocessorcount|launchsmcount|sms",
    "deviceattributecomputecapabilitymajor",
    "deviceattributecomputecapabilityminor"};

struct ProfiledLaunch {
    Index name = 0;
    Index track = 0;
    std::int64_t count = 1;
    std::array<std::int64_t, Minor + 1> metrics{};
};

class NcuTable {
public:
    NcuTable(CsvReader& table, Staging& staging) : table_(table), staging_(staging) {}

    void read()
    {
        staging_.input().hasClock = false;
        staging_.input().holdsKernels = true;
        while (table_.next()) {
            if (table_.followsHeader()) {
                byKey_.clear();
                units_ = text("kernelname").empty() ? table_.cells() : std::vector<std::string>();
            }
            if (!text("kernelname").empty() && (number("id") != unknown || number("invocations") > 0)) {
                addRow();
            } else if (number("id") != unknown && table_.cells().size() > table_.columns()["kernelname"]) {
                staging_.lose(loss::malformed);
            }
        }
        for (const ProfiledLaunch& launch : launches_) {
            stage(launch);
        }
    }

private:
    [[nodiscard]] std::string_view text(std::string_view column) const { return table_.text(table_.columns()[column]); }
    std::int64_t number(std::string_view column) { return table_.number(table_.columns()[column]); }

    /// "(16, 1, 1)"
    static void readSides(ProfiledLaunch& launch, Metric first, std::string_view cell)
    {
        for (std::size_t axis = 0; axis < 3 && cell.ends_with(')'); ++axis) {
            cell.remove_prefix(std::min(cell.find_first_of("0123456789"), cell.size()));
            const std::string_view digits = cell.substr(0, cell.find_first_not_of("0123456789"));
            launch.metrics.at(first + axis) = scaledDecimal(digits).value_or(unknown);
            cell.remove_prefix(digits.size());
        }
    }

    ProfiledLaunch& launchOfRow()
    {
        // A summary has no ids, and a group for each kernel and shape.
        const std::string own = !text("id").empty() ? std::string(text("id"))
                                                    : fmt::format("{}\n{}\n{}\n{}", text("kernelname"),
                                                                  text("blocksize"), text("gridsize"), text("device"));
        const auto [place, isNew] = byKey_.try_emplace(fmt::format("{}\n{}", text("processid"), own), launches_.size());
        if (!isNew) {
            return launches_[place->second];
        }
        const Index process = staging_.process(number("processid"));
        staging_.processes[process].command = staging_.input().command = text("processname");
        const Index device = staging_.device(std::max<std::int64_t>(number("device|deviceattributedeviceindex"), 0));
        auto& features = staging_.devices[device].features;
        features.insert({{"api", "cuda"}, {"type", "gpu"}});
        if (std::string capability(text("cc")); !capability.empty()) {
            std::ranges::replace(capability, ',', '.');
            features["compute_capability"] = capability + (capability.find('.') == std::string::npos ? ".0" : "");
        }
        if (const std::string_view name = text("deviceattributedisplayname"); !name.empty()) {
            features["name"] = name;
        }
        ProfiledLaunch& launch = launches_.emplace_back(
            ProfiledLaunch{staging_.name(text("kernelname")), staging_.stream(process, device, number("stream")),
                           std::max<std::int64_t>(number("invocations"), 1)});
        launch.metrics.fill(unknown);
        readSides(launch, BlockX, text("blocksize"));
        readSides(launch, GridX, text("gridsize"));
        return launch;
    }

    void take(ProfiledLaunch& launch, std::size_t metric, std::size_t column, std::string_view unit)
    {
        const bool hasUnit = metric == Time || metric == StaticShared || metric == DynamicShared;
        if (launch.metrics.at(metric) != unknown || table_.text(column).empty()) {
            return;
        }
        if (metric == Time && unit.empty()) {
            throw FormatError("has lost the unit of its kernels' durations, so they mean nothing.");
        }
        launch.metrics.at(metric) =
            table_.number(column, hasUnit && !unit.empty() ? table_.scaleOf(unit, ncuBytesPerKilo) : Scale());
    }

    void addRow()
    {
        ProfiledLaunch& launch = launchOfRow();
        const Columns& columns = table_.columns();
        const Columns named(std::array{std::string(text("metricname"))});
        for (std::size_t metric = 0; metric < metricKeys.size(); ++metric) {
            if (named.has(metricKeys.at(metric))) {
                take(launch, metric, columns["metricvalue|average"], text("metricunit"));
            } else if (const std::size_t column = columns[metricKeys.at(metric)]; !columns.has("metricname")) {
                take(launch, metric, column, column < units_.size() ? units_[column] : "");
            }
        }
    }

    void stage(const ProfiledLaunch& launch)
    {
        const auto& metrics = launch.metrics;
        const auto sides = [&metrics](Metric first, Metric whole) {
            return metrics.at(first) != unknown
                       ? std::array{metrics.at(first), metrics.at(first + 1), metrics.at(first + 2)}
                       : std::array<std::int64_t, 3>{metrics.at(whole), 1, 1};
        };
        StagedShape shape{{.block = sides(BlockX, Threads),
                           .registers = metrics[RegisterCount],
                           .sharedBytes = staticPlusDynamic(metrics[StaticShared], metrics[DynamicShared])}};
        shape.setGrid(sides(GridX, Blocks));
        auto& features = staging_.devices[staging_.tracks[launch.track].device].features;
        if (metrics[Sms] > 0) {
            features["compute_units"] = std::to_string(metrics[Sms]);
        }
        if (metrics[Major] > 0 && metrics[Minor] >= 0) {
            features["compute_capability"] = fmt::format("{}.{}", metrics[Major], metrics[Minor]);
        }
        const bool isTimed = metrics[Time] >= 0 && metrics[Time] < INT64_MAX / launch.count;
        staging_.addSum({.durationNs = isTimed ? metrics[Time] * launch.count : unknown,
                         .track = launch.track,
                         .detail = staging_.shape(launch.name, shape),
                         .role = Role::Launch},
                        launch.count);
    }

    CsvReader& table_;
    Staging& staging_;
    std::vector<std::string> units_;
    std::vector<ProfiledLaunch> launches_;
    std::unordered_map<std::string, std::size_t> byKey_;
};

} // namespace

const Importer ncuImporter{
    .name = "Nsight Compute",
    .read = [](const Source& source, Staging& staging) { NcuTable(*source.table, staging).read(); },
    .hasColumns = [](const Columns& columns) { return columns.has("kernelname") && columns.has("id|invocations"); }};

} // namespace warpline::formats
