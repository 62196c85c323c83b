#include "model/timeline/tracks.h"

#include "model/core/command_line.h"
#include "model/core/language.h"
#include "model/core/units.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline {
namespace {

constexpr std::size_t mostUnfoldedBuffers = 12;
constexpr std::size_t mostUnfoldedDepth = 6;

// A process's threads come first, the main one leading, and then each of its devices.
constexpr std::string_view lanesInOrder = R"sql(
SELECT l.id, l.kind, l.process, l.stream, coalesce(s.device, -1), p.pid, p.rank, p.command, t.tid, s.number,
       s.out_of_order, d.name, d.api, p.host, t.name, l.thread, p.start_ticks
FROM lane l JOIN process p ON p.id = l.process LEFT JOIN thread t ON t.id = l.thread
LEFT JOIN stream s ON s.id = l.stream LEFT JOIN device d ON d.id = s.device
ORDER BY min(coalesce(p.rank, p.id)) OVER (PARTITION BY p.host), p.host, p.rank IS NULL, p.rank, l.process, l.stream IS NOT NULL,
         s.device, t.tid IS NOT p.pid, t.tid IS NULL, t.tid, l.thread, s.number IS NULL, s.number, l.stream,
         CASE l.kind WHEN 5 THEN 0.5 ELSE l.kind END, l.depth
)sql";

enum Field : std::uint8_t {
    Id,
    Kind,
    Process,
    Stream,
    Device,
    Pid,
    Rank,
    Command,
    Tid,
    StreamNumber,
    OutOfOrder,
    DeviceName,
    Api,
    Host,
    ThreadName,
    Thread,
    StartTicks
};

// A run may allocate millions of buffers, and opening it must not read them all.
constexpr std::string_view firstBuffers = R"sql(
WITH early AS (SELECT *, row_number() OVER (ORDER BY id) - 1 AS number FROM (SELECT * FROM buffer LIMIT 5000)),
largest AS (SELECT * FROM early WHERE allocated_ns IS NOT NULL ORDER BY bytes DESC, id LIMIT 200)
SELECT b.id, b.process, b.number + 1, b.bytes, f.path, c.line
FROM largest b LEFT JOIN stack c ON c.id = b.stack LEFT JOIN source_file f ON f.id = c.file ORDER BY b.id
)sql";

std::string processTitle(const Query& lane, bool namesHost)
{
    std::string title = programNameOf(lane.text(Command));
    title += lane.isNull(Rank) ? "" : " · " + phrase("rank {0}", lane.text(Rank));
    title += lane.isNull(Pid) ? "" : " · pid " + lane.text(Pid);
    return namesHost && !lane.text(Host).empty() ? title + " · " + lane.text(Host) : title;
}

std::string deviceTitle(const Query& lane)
{
    return lane.integer(Device) < 0 ? phrase("Unknown device")
                                    : phrase("Device {0}", lane.text(Device)) +
                                          (lane.isNull(DeviceName) ? "" : " · " + lane.text(DeviceName));
}

std::string ownerTitle(const Query& lane)
{
    // Other tools name their threads to be shown.
    if (lane.isNull(Stream) && lane.isNull(StartTicks) && !lane.text(ThreadName).empty()) {
        return lane.text(ThreadName);
    }
    if (lane.isNull(Stream)) {
        return lane.integer(Tid) == lane.integer(Pid) ? phrase("Main thread") : phrase("Thread {0}", lane.text(Tid));
    }
    if (lane.isNull(StreamNumber)) {
        return lane.isNull(StartTicks) ? phrase("Unknown stream") : phrase("Implicit");
    }
    if (lane.integer(OutOfOrder) != 0) {
        return phrase("Queue {0}, out of order", lane.text(StreamNumber));
    }
    return lane.text(Api) == "opencl" ? phrase("Queue {0}", lane.text(StreamNumber))
                                      : phrase("Stream {0}", lane.text(StreamNumber));
}

/// Lanes come in order, so a node is either the last of its siblings or new.
template <typename Title>
TrackNode& nodeIn(std::vector<TrackNode>& siblings, const std::string& key, const Title& title)
{
    if (siblings.empty() || siblings.back().key != key) {
        siblings.push_back({.key = key, .title = printable(title())});
    }
    return siblings.back();
}

/// Python's stacks would push the devices off the screen.
void foldDeepThreads(std::vector<TrackNode>& nodes)
{
    for (TrackNode& node : nodes) {
        const auto isDeep = [](const Track& track) {
            return track.kind == EventKind::Range && track.lanes.size() > mostUnfoldedDepth;
        };
        node.startsFolded = node.startsFolded || std::ranges::any_of(node.tracks, isDeep);
        foldDeepThreads(node.children);
    }
}

bool hasOnlySamples(const TrackNode& node)
{
    return std::ranges::all_of(node.children, hasOnlySamples) &&
           std::ranges::all_of(node.tracks, [](const Track& track) { return track.kind == EventKind::Sample; });
}

/// Launchers, compilers and the like, beside processes that have more to show.
void foldHelpers(std::vector<TrackNode>& nodes)
{
    const bool hasOthers = !std::ranges::all_of(nodes, hasOnlySamples);
    for (TrackNode& node : nodes) {
        node.startsFolded = node.startsFolded || (hasOthers && node.isHeading && hasOnlySamples(node));
        foldHelpers(node.children);
    }
}

class TreeBuilder {
public:
    explicit TreeBuilder(Database& database)
        : database_(database),
          severalHosts_(
              database.integer("SELECT count(DISTINCT host) FROM process WHERE id IN (SELECT process FROM lane)") > 1)
    {}

    void build(TimelineLayout& layout)
    {
        for (Query lane = database_.query(lanesInOrder); lane.next();) {
            addLane(layout, lane);
        }
        for (TrackNode& root : layout.roots) {
            for (TrackNode& process : severalHosts_ ? std::span(root.children) : std::span(&root, 1)) {
                processes_[process.key] = &process;
            }
        }
        addMemory();
        addBuffers();
        if (processes_.size() == 1) { // Its devices need not say whose they are.
            auto& children = layout.roots.front().children;
            const auto first = std::ranges::find_if(children, &TrackNode::isHeading);
            std::vector<TrackNode> headings(std::make_move_iterator(first), std::make_move_iterator(children.end()));
            children.erase(first, children.end());
            std::ranges::move(headings, std::back_inserter(layout.roots));
        }
    }

private:
    void addLane(TimelineLayout& layout, const Query& lane)
    {
        constexpr std::array kinds{markPhrase("ranges"),    markPhrase("calls"), markPhrase("kernels"),
                                   markPhrase("transfers"), markPhrase("other"), markPhrase("directives"),
                                   markPhrase("samples")};
        const auto kind = eventKinds.at(lane.integer(Kind));
        auto& processes = severalHosts_
                              ? nodeIn(layout.roots, "m" + lane.text(Host), [&] { return lane.text(Host); }).children
                              : layout.roots;
        TrackNode* parent =
            &nodeIn(processes, "p" + lane.text(Process), [&] { return processTitle(lane, !severalHosts_); });
        if (!lane.isNull(Stream)) {
            parent =
                &nodeIn(parent->children, parent->key + "d" + lane.text(Device), [&] { return deviceTitle(lane); });
        }
        if (kind == EventKind::Launch) {
            if (parent->tracks.empty()) {
                parent->tracks.push_back({parent->key + "u", phrase("Utilisation"), Track::Type::Utilisation});
            }
            parent->tracks.front().lanes.push_back(lane.integer(Id));
        }
        TrackNode& owner =
            nodeIn(parent->children, fmt::format("{}t{}s{}", parent->key, lane.text(Thread), lane.text(Stream)),
                   [&] { return ownerTitle(lane); });
        owner.isHeading = false;
        if (owner.tracks.empty() || owner.tracks.back().kind != kind) {
            owner.tracks.push_back({.key = owner.key + "k" + lane.text(Kind),
                                    .title = translatedPhrase(kinds.at(lane.integer(Kind))),
                                    .kind = kind});
        }
        owner.tracks.back().lanes.push_back(lane.integer(Id));
    }

    TrackNode* processOf(RowId id)
    {
        const auto found = processes_.find("p" + std::to_string(id));
        return found != processes_.end() ? found->second : nullptr;
    }

    void addMemory()
    {
        Query owners = database_.query("SELECT DISTINCT process, coalesce(device, -1) FROM "
                                       "(SELECT * FROM buffer LIMIT 50000) WHERE memory IN ('device', 'image')");
        while (owners.next()) {
            if (TrackNode* process = processOf(owners.integer(0))) {
                const std::string key = process->key + "d" + owners.text(1);
                const auto device = std::ranges::find(process->children, key, &TrackNode::key);
                (device != process->children.end() ? *device : *process)
                    .tracks.push_back({.key = key + "m",
                                       .title = phrase("Device memory"),
                                       .type = Track::Type::Memory,
                                       .process = owners.integer(0),
                                       .device = owners.integer(1)});
            }
        }
    }

    void addBuffers()
    {
        const auto count = database_.integer("SELECT count(*) FROM (SELECT 1 FROM buffer LIMIT 5001)");
        const std::string some =
            count > 5000 ? phrase("Buffers: the 200 largest of the first 5,000") : phrase("Buffers: the 200 largest");
        for (Query buffers = database_.query(firstBuffers); buffers.next();) {
            TrackNode* process = processOf(buffers.integer(1));
            if (process == nullptr) {
                continue;
            }
            TrackNode& node =
                nodeIn(process->children, process->key + "b", [&] { return count > 200 ? some : phrase("Buffers"); });
            std::string title = buffers.text(2) + " · " + formatCell(buffers.cell(3), Unit::Bytes);
            title += buffers.isNull(4) ? "" : " · " + formatCell(buffers.text(4) + ':' + buffers.text(5), Unit::Site);
            node.tracks.push_back({.key = "b" + buffers.text(0),
                                   .title = title,
                                   .type = Track::Type::Residency,
                                   .buffer = buffers.integer(0)});
            node.startsFolded = node.tracks.size() > mostUnfoldedBuffers;
        }
    }

    Database& database_;
    bool severalHosts_;
    std::map<std::string, TrackNode*> processes_;
};

} // namespace

std::optional<TimeWindow> extentOfDeviceWork(const Recording& recording)
{
    Query work = recording.database().query("SELECT min(start_ns), max(end_ns) FROM block JOIN lane ON lane.id = "
                                            "block.lane WHERE parent IS NULL AND stream IS NOT NULL");
    work.next();
    return work.isNull(0) ? std::nullopt : std::optional(TimeWindow{work.integer(0), work.integer(1)});
}

std::vector<TimeWindow> pausesOf(const Recording& recording)
{
    const Nanoseconds runNs = recording.facts().durationNs;
    std::vector<TimeWindow> pauses;
    for (Query rows = recording.database().query("SELECT start_ns, end_ns FROM pause ORDER BY 1"); rows.next();) {
        pauses.push_back({rows.integer(0), rows.isNull(1) ? std::max(runNs, rows.integer(0)) : rows.integer(1)});
    }
    return pauses;
}

TimelineLayout layoutOf(const Recording& recording)
{
    Database& database = recording.database();
    TimelineLayout layout{.durationNs = recording.facts().durationNs, .pauses = pausesOf(recording)};
    layout.work = extentOfDeviceWork(recording).value_or(TimeWindow{0, layout.durationNs});
    TreeBuilder(database).build(layout);
    foldHelpers(layout.roots);
    if (extentOfDeviceWork(recording)) {
        foldDeepThreads(layout.roots);
    }
    for (Query rows = database.query("SELECT name, category FROM call_category"); rows.next();) {
        layout.callCategories[rows.integer(0)] = rows.text(1);
    }
    for (Query rows = database.query(
             "SELECT name FROM event_total WHERE kind = ? GROUP BY name HAVING sum(bytes) = sum(total_ns)",
             EventKind::Construct);
         rows.next();) {
        layout.waitingConstructs.insert(rows.integer(0));
    }
    layout.hasSamples = database.integer("SELECT 1 FROM event_total WHERE kind = ?", EventKind::Sample).has_value();
    layout.hasLoops = database.integer("SELECT 1 FROM host_loop").has_value();
    layout.hasMemoryTraces = database.integer("SELECT 1 FROM memory_trace").has_value();
    layout.hasProbeTotals = database.integer("SELECT 1 FROM probe_total").has_value();
    layout.hasDirectives =
        database.integer("SELECT 1 FROM event_total WHERE kind = ?", EventKind::Construct).has_value();
    layout.hasMpi = database.integer("SELECT 1 FROM call_category WHERE category = 'mpi'").has_value();
    Query kernels =
        database.query("SELECT name FROM event_total WHERE kind = ? GROUP BY name ORDER BY sum(total_ns) DESC, name",
                       EventKind::Launch);
    while (kernels.next()) {
        layout.kernelsByTime.push_back(kernels.integer(0));
    }
    return layout;
}

} // namespace warpline
