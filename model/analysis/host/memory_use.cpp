#include "model/analysis/host/memory_use.h"

#include <algorithm>
#include <charconv>

namespace warpline {

std::vector<std::int64_t> numbersIn(std::string_view list)
{
    std::vector<std::int64_t> numbers;
    for (const char* next = list.data(); next < list.data() + list.size(); ++next) {
        std::int64_t number = 0;
        if (const auto [end, error] = std::from_chars(next, list.data() + list.size(), number); error == std::errc()) {
            numbers.push_back(std::clamp(number, -INT64_MAX, INT64_MAX));
            next = end - 1;
        }
    }
    return numbers;
}

std::vector<AccessPattern> accessPatterns(const Recording& recording)
{
    std::vector<AccessPattern> all;
    std::map<std::tuple<RowId, std::int64_t, std::string>, std::size_t> places;
    for (Query row = recording.database().query(
             "SELECT t.module, t.address, t.loop, n.text, t.file, f.path, t.line, is_load, is_store, t.bytes, strides, "
             "trips, "
             "trips_vary, coalesce(p.accesses, t.accesses) AS count, start, o.text, first_interval, last_interval, "
             "remark, "
             "whole.accesses, whole.splits, t.kept < t.accesses FROM memory_trace t LEFT JOIN memory_pattern p ON "
             "p.trace = t.id "
             "JOIN (SELECT module, address, sum(accesses) AS accesses, sum(splits) AS splits FROM memory_trace GROUP "
             "BY 1, 2) whole "
             "USING (module, address) LEFT JOIN name n ON n.id = t.function LEFT JOIN source_file f ON f.id = t.file "
             "LEFT JOIN name o ON o.id = p.object ORDER BY count DESC, t.module, t.address");
         row.next();) {
        const auto [place, isNew] = places.try_emplace({row.integer(0), row.integer(1), row.text(10)}, all.size());
        const std::vector<std::int64_t> trips = numbersIn(row.bytes(11));
        if (isNew) {
            all.push_back({row.integer(0),
                           row.integer(1),
                           row.integerOrUnknown(2),
                           row.text(3),
                           row.integer(4),
                           row.cell(5),
                           row.integer(6),
                           row.integer(7) != 0,
                           row.integer(8) != 0,
                           std::max<std::int64_t>(row.integer(9), 1),
                           row.isNull(10) ? std::nullopt : std::optional(numbersIn(row.bytes(10))),
                           trips,
                           false,
                           0,
                           row.integer(19),
                           row.integer(20),
                           {},
                           row.cell(15)});
            all.back().trips.resize(all.back().strides ? all.back().strides->size() : 0);
        }
        AccessPattern& pattern = all[place->second];
        pattern.tripsVary = pattern.tripsVary || row.integer(12) != 0 || trips != pattern.trips;
        pattern.accesses += row.integer(13);
        pattern.starts.push_back(static_cast<std::uint64_t>(row.integer(14)));
        pattern.firstInterval = std::min(pattern.firstInterval, row.integer(16));
        pattern.lastInterval = std::max(pattern.lastInterval, row.integer(17));
        pattern.remark = !row.isNull(18) ? row.text(18) : row.integer(21) != 0 ? "stopped" : pattern.remark;
    }
    std::ranges::stable_sort(all, std::greater(), &AccessPattern::accesses);
    return all;
}

std::vector<const Topology::Cpu*> ThreadSharing::placesOn(const Topology& topology, bool isRecorded) const
{
    if (!isRecorded) {
        return placeInOrder(topology, numbers.size());
    }
    std::vector<const Topology::Cpu*> places;
    std::ranges::transform(cpus, std::back_inserter(places),
                           [&topology](std::int64_t cpu) { return topology.find(cpu); });
    return std::ranges::count(places, nullptr) == 0 ? places : decltype(places)();
}

std::vector<ThreadSharing> threadSharing(const Recording& recording)
{
    std::map<RowId, ThreadSharing> byProcess;
    for (Query row = recording.database().query("SELECT p.id, p.pid, number, cpu, working_set_bytes FROM memory_thread "
                                                "m JOIN thread t ON t.id = m.thread JOIN "
                                                "process p ON p.id = t.process ORDER BY 1, 3");
         row.next();) {
        ThreadSharing& process = byProcess[row.integer(0)];
        process.pid = row.integer(1);
        process.numbers.push_back(row.integer(2));
        process.cpus.push_back(row.integerOrUnknown(3));
        process.workingSetBytes += row.integer(4);
    }
    for (Query row = recording.database().query("SELECT process, loaders, storers, lines FROM memory_sharers");
         row.next();) {
        ThreadSharing& process = byProcess[row.integer(0)];
        const auto positionsIn = [&](int column) {
            std::vector<std::size_t> positions;
            for (const std::int64_t number : numbersIn(row.bytes(column))) {
                const auto found = std::ranges::lower_bound(process.numbers, number);
                positions.insert(positions.end(), found != process.numbers.end() ? 1 : 0,
                                 found - process.numbers.begin());
            }
            return positions;
        };
        process.sharers.push_back({positionsIn(1), positionsIn(2), row.integer(3)});
    }
    std::vector<ThreadSharing> all;
    std::ranges::transform(byProcess, std::back_inserter(all), [](auto& entry) { return std::move(entry.second); });
    return all;
}

std::optional<Topology> recordedTopology(const Recording& recording)
{
    const auto text = recording.database().text("SELECT value FROM property WHERE key = 'topology'");
    // Only XML, so that nothing from a recording reaches hwloc.
    auto topology = text && text->starts_with('<') ? Topology::read(*text) : Error();
    return topology ? std::optional(std::move(*topology)) : std::nullopt;
}

} // namespace warpline
