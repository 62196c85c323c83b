// Reads the CSV files of rocprof 1 to 3: dispatches, copies, calls, markers and agents.
#include "model/formats/common/importer.h"
#include "model/formats/common/vocabulary.h"

#include <algorithm>

namespace warpline::formats {
namespace {

constexpr std::string_view startColumn = "starttimestamp|beginns|begints";

/// rocprofv3 writes the files of one process side by side, with one prefix.
std::string familyOf(const Path& path)
{
    const std::string name = path.filename();
    for (const char* suffix : {"kernel_trace", "memory_copy_trace", "hip_api_trace", "hsa_api_trace",
                               "marker_api_trace", "rccl_api_trace", "agent_info"}) {
        if (const std::size_t at = name.rfind(suffix); at != std::string::npos) {
            return std::filesystem::absolute(path).parent_path() / name.substr(0, at);
        }
    }
    return {};
}

class RocprofTable {
public:
    RocprofTable(CsvReader& table, Staging& staging) : table_(table), staging_(staging) {}

    void read(const Path& path)
    {
        StagedInput& input = staging_.input();
        input.family = familyOf(path);
        input.hasClock = table_.columns().has(startColumn) || table_.columns().has("nodeid");
        // The statistics of kernels, calls and copies differ only in their files' names.
        const std::string name = path.filename();
        const auto isNamed = [&name](const char* part) { return name.find(part) != std::string::npos; };
        const Role summed = isNamed("copy")                                        ? Role::Transfer
                            : isNamed("marker") || isNamed("domain")               ? Role::Range
                            : isNamed("api") || isNamed("hip_") || isNamed("hsa_") ? Role::Call
                                                                                   : Role::Launch;
        input.holdsKernels =
            table_.columns().has("kernelname|direction") || (table_.columns().has("calls") && summed == Role::Launch);
        while (table_.next()) {
            const Columns& columns = table_.columns();
            if (columns.has("kernelname")) {
                addDispatch();
            } else if (columns.has("direction")) {
                addCopy();
            } else if (columns.has("function")) {
                addCall();
            } else if (columns.has("calls")) {
                addStatistics(summed);
            } else {
                addAgent();
            }
        }
    }

private:
    [[nodiscard]] std::string_view text(std::string_view column) const { return table_.text(table_.columns()[column]); }
    std::int64_t number(std::string_view column) { return table_.number(table_.columns()[column]); }

    /// "2" or "Agent 2".
    Index deviceIn(std::string_view column)
    {
        const Index device = staging_.device(table_.numberIn(text(column).substr(text(column).rfind(' ') + 1)));
        staging_.devices[device].features.insert({{"api", "hip"}, {"type", "gpu"}});
        return device;
    }

    Index processOfRow()
    {
        const std::int64_t pid = number("pid|processid");
        const Index process = staging_.process(staging_.input().family.empty() ? pid : unknown);
        staging_.processes[process].pid = std::max(staging_.processes[process].pid, pid);
        return process;
    }

    StagedEvent eventOfRow(Role role)
    {
        const Nanoseconds startNs = number(startColumn);
        return {.startNs = startNs,
                .durationNs = timeBetween(startNs, number("endtimestamp|endns|endts")),
                .link = std::max<std::int64_t>(number("correlationid"), 0),
                .role = role};
    }

    std::array<std::int64_t, 3> sides(const std::string& key, std::string_view flat)
    {
        return table_.columns().has(key + 'x') ? std::array{number(key + 'x'), number(key + 'y'), number(key + 'z')}
                                               : std::array<std::int64_t, 3>{number(flat), 1, 1};
    }

    void addDispatch()
    {
        // A file of counters has a row for each dispatch and counter.
        if (table_.columns().has("countername") &&
            !counted_.emplace(number("processid"), number("dispatchid")).second) {
            return;
        }
        if (text("kernelname").empty()) {
            staging_.lose(loss::malformed);
            return;
        }
        StagedEvent event = eventOfRow(Role::Launch);
        event.track = staging_.stream(processOfRow(), deviceIn("agentid|gpuid"), number("streamid|queueid"));
        event.detail = staging_.shape(
            staging_.name(text("kernelname")),
            {{.items = sides("gridsize", "gridsize|grd"),
              .block = sides("workgroupsize", "workgroupsize|wgr"),
              .registers = staticPlusDynamic(number("archvgpr|vgprcount|vgpr"), number("accumvgpr|accumvgprcount")),
              .sharedBytes = number("lds|ldsperworkgroup|groupsegmentsize|ldsblocksize"),
              .privateBytes = number("scr|scratchperworkitem|privatesegmentsize|scratchsize")}});
        staging_.add(event);
    }

    void addCopy()
    {
        StagedEvent event = eventOfRow(Role::Transfer);
        event.direction = directionIn(text("direction"));
        event.amount = number("bytes|size");
        event.track = staging_.stream(
            processOfRow(),
            deviceIn(event.direction == Direction::HostToDevice ? "destinationagentid" : "sourceagentid"),
            number("streamid"));
        event.detail = event.direction == Direction::DeviceToDevice ? deviceIn("destinationagentid") : 0;
        staging_.add(event);
    }

    void addCall()
    {
        StagedEvent event = eventOfRow(plainKey(text("domain")).starts_with("marker") ? Role::Range : Role::Call);
        event.track = staging_.thread(processOfRow(), number("threadid"));
        event.name = staging_.name(text("function"));
        staging_.add(event);
    }

    void addStatistics(Role role)
    {
        const Index process = processOfRow();
        const Index name = staging_.name(text("name"));
        const std::int64_t count = number("calls");
        const StagedEvent sum{.durationNs = number("totaldurationns"),
                              .track = role > Role::Call ? staging_.stream(process, 0, unknown)
                                                         : staging_.thread(process, unknown),
                              .name = name,
                              .detail = role == Role::Launch ? staging_.shape(name, {}) : 0,
                              .role = role,
                              .direction = directionIn(text("name"))};
        count > 0 ? staging_.addSum(sum, count) : staging_.lose(loss::malformed);
    }

    void addAgent()
    {
        if (plainKey(text("agenttype")) == "gpu") {
            staging_.devices[deviceIn("logicalnodeid|nodeid")].features.insert(
                {{"name", std::string(text("name"))}, {"compute_units", std::string(text("cucount"))}});
        }
    }

    CsvReader& table_;
    Staging& staging_;
    std::set<std::pair<std::int64_t, std::int64_t>> counted_;
};

bool isRocprofHeader(const Columns& columns)
{
    return (columns.has("name") && columns.has("calls") && columns.has("totaldurationns")) ||
           (columns.has("kernelname") && columns.has("gpuid|agentid")) ||
           (columns.has("direction") && columns.has("sourceagentid")) ||
           (columns.has("domain") && columns.has("function") && columns.has(startColumn)) ||
           (columns.has("nodeid") && columns.has("agenttype"));
}

} // namespace

const Importer rocprofCsvImporter{
    .name = "rocprof",
    .read = [](const Source& source, Staging& staging) { RocprofTable(*source.table, staging).read(source.path); },
    .hasColumns = isRocprofHeader};

} // namespace warpline::formats
