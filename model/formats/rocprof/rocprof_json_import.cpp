// Reads the JSON of rocprofv3. Its records refer to lists that may come after them, so the file is read twice.
#include "model/formats/common/importer.h"
#include "model/formats/common/json_records.h"
#include "model/formats/common/vocabulary.h"

namespace warpline::formats {
namespace {

constexpr std::string_view toolKey = "rocprofiler-sdk-tool";

struct KernelSymbol {
    Index name = 0;
    std::int64_t registers = unknown;
};

/// What the records of one process refer to.
struct ToolLists {
    Index process = 0;
    std::unordered_map<std::int64_t, Index> devices;
    std::unordered_map<std::int64_t, KernelSymbol> kernels;
    std::unordered_map<std::int64_t, Index> markers;
    std::vector<std::vector<std::string>> operations; ///< By the record's kind.
};

enum RecordField : std::uint8_t {
    Begin,
    End,
    Link,
    Thread,
    RecordKind,
    Operation,
    Agent,
    Queue,
    Stream,
    Kernel,
    Group,
    Private,
    CopyBytes,
    From,
    To,
    Workgroup,
    WorkItems = Workgroup + 3
};
constexpr std::array<std::string_view, WorkItems + 3> recordPaths{"start_timestamp",
                                                                  "end_timestamp",
                                                                  "correlation_id.internal",
                                                                  "thread_id",
                                                                  "kind",
                                                                  "operation",
                                                                  "dispatch_info.agent_id.handle",
                                                                  "dispatch_info.queue_id.handle",
                                                                  "stream_id.handle",
                                                                  "dispatch_info.kernel_id",
                                                                  "dispatch_info.group_segment_size",
                                                                  "dispatch_info.private_segment_size",
                                                                  "bytes",
                                                                  "src_agent_id.handle",
                                                                  "dst_agent_id.handle",
                                                                  "dispatch_info.workgroup_size.x",
                                                                  "dispatch_info.workgroup_size.y",
                                                                  "dispatch_info.workgroup_size.z",
                                                                  "dispatch_info.grid_size.x",
                                                                  "dispatch_info.grid_size.y",
                                                                  "dispatch_info.grid_size.z"};

void forEachMember(JsonStream& stream, const std::function<void(const std::string&)>& use)
{
    if (!stream.accept('{')) {
        stream.skipValue();
        return;
    }
    while (const auto key = stream.nextKey()) {
        use(*key);
    }
}

class ToolReader {
public:
    ToolReader(const Source& source, Staging& staging) : source_(source), staging_(staging) {}

    void read()
    {
        staging_.input().holdsKernels = staging_.input().holdsTransfers = true;
        pass(&ToolReader::readLists);
        if (!pass(&ToolReader::readRecords)) {
            staging_.input().isComplete = false;
            staging_.warn("is cut short. The events before the cut were read.");
        }
    }

private:
    /// False where the file is cut short.
    bool pass(void (ToolReader::*readMember)(JsonStream&, const std::string&, ToolLists&))
    {
        JsonStream stream(source_.open());
        stream.skipBytes(startOfJson(source_.head));
        forEachMember(stream, [&](const std::string& top) {
            if (top != toolKey) {
                stream.skipValue();
                return;
            }
            const bool isList = stream.accept('[');
            std::size_t index = 0;
            do {
                if (index == lists_.size()) {
                    lists_.push_back({staging_.process(unknown, std::to_string(index))});
                }
                forEachMember(stream, [&](const std::string& key) { (this->*readMember)(stream, key, lists_[index]); });
                ++index;
            } while (isList && index < mostTracks && stream.accept(','));
            stream.accept(']');
        });
        return !stream.isCut() && !stream.hasEnded();
    }

    void readLists(JsonStream& stream, const std::string& key, ToolLists& lists)
    {
        const auto each = [&stream](std::initializer_list<std::string_view> paths, const JsonUse& use) {
            forEachRecordOfValue(stream, paths, use);
        };
        if (key == "metadata") {
            each({"pid"}, [&](const JsonRecord& record) { staging_.processes[lists.process].pid = record.number(0); });
        } else if (key == "agents") {
            each({"id.handle", "node_id", "name", "cu_count"}, [&](const JsonRecord& agent) {
                const Index device = lists.devices[agent.number(0)] =
                    staging_.device(agent.number(agent.has(1) ? 1 : 0));
                staging_.devices[device].features = {{"api", "hip"},
                                                     {"type", "gpu"},
                                                     {"name", std::string(agent.text(2))},
                                                     {"compute_units", std::string(agent.text(3))}};
            });
        } else if (key == "kernel_symbols") {
            std::int64_t place = 0;
            each({"kernel_id", "formatted_kernel_name", "kernel_name", "arch_vgpr_count", "accum_vgpr_count"},
                 [&](const JsonRecord& symbol) {
                     lists.kernels[symbol.has(0) ? symbol.number(0) : place] = {
                         staging_.name(symbol.text(symbol.text(1).empty() ? 2 : 1)),
                         staticPlusDynamic(symbol.number(3), symbol.number(4))};
                     ++place;
                 });
        } else if (key == "strings") {
            forEachMember(stream, [&](const std::string& list) {
                if (list == "buffer_records") {
                    each({"operations"},
                         [&](const JsonRecord& kind) { lists.operations.push_back(stringsIn(kind.text(0))); });
                } else if (list == "marker_api") {
                    each({"key", "value"}, [&](const JsonRecord& marker) {
                        lists.markers[marker.number(0)] = staging_.name(marker.text(1));
                    });
                } else {
                    stream.skipValue();
                }
            });
        } else {
            stream.skipValue();
        }
    }

    void readRecords(JsonStream& stream, const std::string& key, ToolLists& lists)
    {
        if (key != "buffer_records") {
            stream.skipValue();
            return;
        }
        forEachMember(stream, [&](const std::string& list) {
            const bool isWork = list == "kernel_dispatch" || list == "memory_copy";
            if (!isWork && !list.ends_with("_api")) {
                stream.skipValue();
                return;
            }
            const Role role = list == "marker_api"    ? Role::Range
                              : !isWork               ? Role::Call
                              : list == "memory_copy" ? Role::Transfer
                                                      : Role::Launch;
            staging_.lose(loss::malformed, forEachRecordOfValue(stream, recordPaths, [&](const JsonRecord& record) {
                              add(record, role, lists);
                          }));
        });
    }

    void add(const JsonRecord& record, Role role, ToolLists& lists)
    {
        StagedEvent event{.startNs = record.number(Begin),
                          .durationNs = timeBetween(record.number(Begin), record.number(End)),
                          .link = std::max<std::int64_t>(record.number(Link), 0),
                          .role = role};
        const auto kind = static_cast<std::size_t>(record.number(RecordKind));
        const auto index = static_cast<std::size_t>(record.number(Operation));
        const std::string operation = kind < lists.operations.size() && index < lists.operations[kind].size()
                                          ? lists.operations[kind][index]
                                          : "";
        const auto sides = [&record](std::size_t first) {
            return std::array{record.number(first), record.number(first + 1), record.number(first + 2)};
        };
        const auto streamOn = [&](RecordField agent) {
            return staging_.stream(lists.process, lists.devices[record.number(agent)],
                                   record.number(record.has(Stream) ? Stream : Queue));
        };
        if (role == Role::Launch) {
            const KernelSymbol& kernel = lists.kernels[record.number(Kernel)];
            event.track = streamOn(Agent);
            event.detail = staging_.shape(kernel.name, {{0, sides(WorkItems), sides(Workgroup), kernel.registers,
                                                         record.number(Group), record.number(Private)}});
        } else if (role == Role::Transfer) {
            event.direction = directionIn(operation);
            event.amount = record.number(CopyBytes);
            event.track = streamOn(event.direction == Direction::HostToDevice ? To : From);
        } else {
            event.track = staging_.thread(lists.process, record.number(Thread));
            event.name = role == Role::Range && lists.markers.contains(event.link) ? lists.markers[event.link]
                                                                                   : staging_.name(operation);
        }
        staging_.add(event);
    }

    const Source& source_;
    Staging& staging_;
    std::deque<ToolLists> lists_;
};

bool isRocprofJson(std::string_view head)
{
    constexpr std::size_t firstKeyWithin = 100;
    return head.substr(std::min(startOfJson(head), head.size()), firstKeyWithin)
               .find('"' + std::string(toolKey) + '"') != std::string_view::npos;
}

} // namespace

const Importer rocprofJsonImporter{
    .name = "rocprof",
    .read = [](const Source& source, Staging& staging) { ToolReader(source, staging).read(); },
    .hasHead = isRocprofJson};

} // namespace warpline::formats
