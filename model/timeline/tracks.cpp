#include "model/timeline/tracks.h"

#include <array>
#include <fmt/core.h>

namespace warpline {
namespace {

// A process's threads come first, the main one leading, and then each of its devices.
constexpr std::string_view lanesInOrder = R"sql(
SELECT l.id, l.kind, l.process, l.stream IS NOT NULL, s.device, p.pid, p.rank, p.command, t.tid, s.number,
       s.out_of_order, d.name, d.api
FROM lane l JOIN process p ON p.id = l.process LEFT JOIN thread t ON t.id = l.thread
LEFT JOIN stream s ON s.id = l.stream LEFT JOIN device d ON d.id = s.device
ORDER BY p.rank, l.process, l.stream IS NOT NULL, s.device, t.tid IS NOT p.pid, t.tid, s.number IS NULL, s.number,
         l.stream, l.kind, l.depth
)sql";

enum Field : std::uint8_t {
    Id,
    Kind,
    Process,
    OnDevice,
    Device,
    Pid,
    Rank,
    Command,
    Tid,
    StreamNumber,
    OutOfOrder,
    DeviceName,
    Api
};

std::string groupTitle(const Query& lane, bool severalProcesses)
{
    const std::string process = (lane.isNull(Rank) ? "" : "rank " + lane.text(Rank) + " · ") + "pid " + lane.text(Pid);
    if (lane.integer(OnDevice) == 0) {
        const std::string command = lane.text(Command);
        const std::string program = command.substr(0, command.find(' '));
        return fmt::format("{} · {}", program.substr(program.rfind('/') + 1), process);
    }
    const std::string device = lane.isNull(Device)
                                   ? "Unknown device"
                                   : fmt::format("Device {} · {}", lane.text(Device), lane.text(DeviceName));
    return severalProcesses ? device + " · " + process : device;
}

std::string trackTitle(const Query& lane)
{
    constexpr std::array kinds{"ranges", "calls", "kernels", "transfers", "other"};
    std::string owner;
    if (lane.integer(OnDevice) == 0) {
        owner = lane.integer(Tid) == lane.integer(Pid) ? "Main thread" : "Thread " + lane.text(Tid);
    } else {
        const std::string word = lane.text(Api) == "opencl" ? "Queue " : "Stream ";
        owner = lane.isNull(StreamNumber) ? "Implicit" : word + lane.text(StreamNumber);
    }
    return fmt::format("{} · {}{}", owner, kinds.at(lane.integer(Kind)),
                       lane.integer(OutOfOrder) != 0 ? " (out of order)" : "");
}

std::vector<TrackGroup> groupsOf(Database& database)
{
    const bool severalProcesses = database.integer("SELECT count(DISTINCT process) FROM lane") > 1;
    std::vector<TrackGroup> groups;
    std::array<std::int64_t, 3> lastOwner{};
    for (Query lane = database.query(lanesInOrder); lane.next();) {
        const std::array owner{lane.integer(Process), lane.integer(OnDevice), lane.integerOrUnknown(Device)};
        if (std::exchange(lastOwner, owner) != owner || groups.empty()) {
            groups.push_back({.title = printable(groupTitle(lane, severalProcesses))});
        }
        auto& tracks = groups.back().tracks;
        if (std::string title = trackTitle(lane); tracks.empty() || tracks.back().title != title) {
            tracks.push_back({.title = std::move(title), .kind = static_cast<EventKind>(lane.integer(Kind))});
        }
        tracks.back().lanes.push_back(lane.integer(Id));
    }
    return groups;
}

} // namespace

TimelineLayout layoutOf(const Recording& recording)
{
    Database& database = recording.database();
    TimelineLayout layout{.groups = groupsOf(database), .durationNs = recording.facts().durationNs};
    Query work = database.query("SELECT min(start_ns), max(end_ns) FROM block JOIN lane ON lane.id = block.lane "
                                "WHERE parent IS NULL AND stream IS NOT NULL");
    work.next();
    layout.firstWorkNs = work.integer(0);
    layout.lastWorkNs = work.isNull(1) ? layout.durationNs : work.integer(1);
    for (Query rows = database.query("SELECT name, category FROM call_category"); rows.next();) {
        layout.callCategories[rows.integer(0)] = rows.text(1);
    }
    Query kernels =
        database.query("SELECT name FROM event_total WHERE kind = ? GROUP BY name ORDER BY sum(total_ns) DESC, name",
                       EventKind::Launch);
    while (kernels.next()) {
        layout.kernelsByTime.push_back(kernels.integer(0));
    }
    return layout;
}

} // namespace warpline
