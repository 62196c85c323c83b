// Reads what is to change in a replay.
#include "model/analysis/counters/roofline.h"
#include "model/analysis/device_lookup.h"
#include "model/core/function_name.h"
#include "model/core/text_file.h"
#include "model/prediction/recordings/what_if.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fmt/core.h>
#include <set>

namespace warpline::prediction {
namespace {

constexpr double fixedNsOfWork = 2000;
constexpr double usableLinkShare = 0.8;
constexpr double usableMemoryShare = 0.9;
constexpr double usualHostGbPerS = 25;
constexpr double usualLinkGbPerS = 12;

double positiveIn(const std::string& key, const std::string& text)
{
    const double least = key.ends_with("_ns") ? 0 : 1e-6;
    double value = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), value).ptr != text.data() + text.size() ||
        std::isnan(value) || value < least || value > 1e12) {
        throw std::runtime_error(
            fmt::format("--set {} takes a number from {:g} to 1e12, and not \"{}\".", key, least, text));
    }
    return value;
}

Gpu gpuOf(const Device& device)
{
    return {device.fp32Gflops, device.fp64Gflops, device.memoryGbPerS, usableLinkShare * device.hostLinkGbPerS};
}

struct DeviceChanges {
    std::map<RowId, double> speeds;
    std::map<RowId, Gpu> moves; ///< By kernel. The host has no link.
    std::optional<Gpu> gpu;
    double linkGbPerS = 0;
    bool dropsCopies = false;

    std::map<std::int64_t, Gpu> recorded;
    std::set<RowId> computeBound;

    /// Moving its buffers once scales with the memory's bandwidth, and the rest with the FLOP rate. The two overlap,
    /// so their squares add. With buffers or FLOP rates unknown, it is all memory.
    [[nodiscard]] double durationOn(const Gpu& other, const Piece& work) const
    {
        const Gpu own = recorded.contains(work.device) ? recorded.at(work.device) : Gpu();
        const double busyNs = work.durationNs() - fixedNsOfWork;
        if (own.memoryGbPerS <= 0 || other.memoryGbPerS <= 0 || busyNs <= 0) {
            return work.durationNs();
        }
        const double byMemory = own.memoryGbPerS / other.memoryGbPerS;
        const double byFlops =
            own.fp32Gflops > 0 && other.fp32Gflops > 0 ? own.fp32Gflops / other.fp32Gflops : byMemory;
        const double movingNs = static_cast<double>(work.bytes) / (usableMemoryShare * own.memoryGbPerS);
        const double share = computeBound.contains(work.name)                   ? 0
                             : work.kind == EventKind::Launch && work.bytes > 0 ? std::min(movingNs / busyNs, 1.0)
                                                                                : 1;
        return fixedNsOfWork + (busyNs * std::hypot(share * byMemory, std::sqrt(1 - (share * share)) * byFlops));
    }

    [[nodiscard]] double durationOf(const Piece& work) const
    {
        const auto bytes = static_cast<double>(work.bytes);
        if (work.direction == Direction::HostToDevice || work.direction == Direction::DeviceToHost) {
            const double linkNs = linkGbPerS > 0 ? fixedNsOfWork + (bytes / linkGbPerS) : work.durationNs();
            // The driver stages pageable memory, which a faster link does not help.
            return dropsCopies ? 0 : work.isPageable ? std::max(linkNs, work.durationNs()) : linkNs;
        }
        double timeNs = gpu ? durationOn(*gpu, work) : work.durationNs();
        if (const auto move = moves.find(work.name); move != moves.end() && work.kind == EventKind::Launch) {
            timeNs = durationOn(move->second, work) +
                     (moves.contains(0) ? 0 : 2 * bytes / (linkGbPerS > 0 ? linkGbPerS : usualLinkGbPerS));
        }
        const auto speed = work.kind == EventKind::Launch ? speeds.find(work.name) : speeds.end();
        return speed != speeds.end() ? timeNs / speed->second : timeNs;
    }
};

class ChangeReader {
public:
    ChangeReader(const Recording& recording, const RunGraph& graph) : recording_(recording), graph_(graph)
    {
        for (const auto& [number, device] : recordedDevices(recording)) {
            devices_.recorded[number] = gpuOf(device);
        }
        for (const Piece& piece : graph.pieces) {
            if (piece.kind == EventKind::Launch && !kernels_.contains(piece.name)) {
                kernels_[piece.name] = recording.name(piece.name);
            }
        }
    }

    void take(const Hardware& hardware)
    {
        const Computer& computer = hardware.computers.front();
        devices_.gpu = computer.gpu;
        devices_.linkGbPerS = computer.gpu ? computer.gpu->linkGbPerS : 0;
        sizes_ = computer.networks.empty() ? sizes_ : hardware.networks.at(computer.networks.front()).sizes;
    }

    void take(const std::string& key, const std::string& value)
    {
        const std::size_t colon = std::min(key.find(':'), key.size());
        const std::string word = lowered(key.substr(0, colon));
        const std::string subject = key.substr(std::min(colon + 1, key.size()));
        if (word == "kernel") {
            std::ranges::for_each(kernelsCalled(subject),
                                  [&](RowId name) { devices_.speeds[name] = positiveIn(key, value); });
        } else if (word == "device") {
            std::ranges::for_each(kernelsCalled(subject),
                                  [&](RowId name) { devices_.moves[name] = placeCalled(value); });
        } else if (word == "wait" && (value == "0" || value == "1")) {
            const auto waits = waitsAt(subject);
            dropped_.insert(waits.begin(), value == "0" ? waits.end() : waits.begin());
        } else if (word == "gpu") {
            devices_.gpu = placeCalled(value);
            devices_.linkGbPerS = devices_.linkGbPerS > 0 ? devices_.linkGbPerS : devices_.gpu->linkGbPerS;
        } else if (word == "host") {
            changes_.hostSpeed = positiveIn(key, value);
        } else if (word == "link_gb_per_s") {
            devices_.linkGbPerS = positiveIn(key, value);
        } else if (word == "network_gb_per_s" || word == "network_latency_ns") {
            sizes_ = sizes_.empty() ? Hardware::generic().networks.front().sizes : sizes_;
            for (Network::SizeClass& size : sizes_) {
                (word == "network_gb_per_s" ? size.gbPerS : size.latencyNs) = positiveIn(key, value);
            }
        } else {
            throw std::runtime_error(
                fmt::format("--set {}={} is unknown. A recording takes kernel:NAME=SPEED, host=SPEED, gpu=NAME, "
                            "device:KERNEL=NAME, "
                            "wait:FILE:LINE=0, link_gb_per_s, network_gb_per_s and network_latency_ns.",
                            key, value));
        }
    }

    Changes finish(std::vector<std::string>& warnings)
    {
        if (devices_.gpu || !devices_.moves.empty()) {
            explainScaling(warnings);
        }
        if (!kernels_.empty() && devices_.moves.size() == kernels_.size()) {
            devices_.dropsCopies =
                std::ranges::all_of(devices_.moves, [](auto& move) { return move.second.linkGbPerS == 0; });
            devices_.moves[0] = {}; // All move, so no data goes to and fro.
        }
        changes_.durationNs = [devices = devices_](const Piece& work) { return devices.durationOf(work); };
        changes_.dropsWait = [dropped = dropped_](const Piece& call) {
            return dropped.contains({call.name, call.stack});
        };
        if (!sizes_.empty()) {
            changes_.flightNs = [sizes = sizes_](double bytes) {
                const auto later =
                    std::ranges::upper_bound(sizes, std::max(bytes, 0.0), {}, &Network::SizeClass::fromBytes);
                return std::prev(later)->latencyNs + (std::max(bytes, 0.0) / std::prev(later)->gbPerS);
            };
        }
        return changes_;
    }

private:
    void explainScaling(std::vector<std::string>& warnings)
    {
        for (const RooflinePoint& point : rooflineOf(recording_, {}).points) {
            if (point.bound == "compute") {
                devices_.computeBound.insert(point.kernel);
            }
        }
        for (const Piece& piece : graph_.pieces) {
            if (piece.kind == EventKind::Launch && devices_.recorded[piece.device].memoryGbPerS <= 0) {
                warnings.emplace_back("the recorded device's peaks are unknown, so its kernels keep their times on "
                                      "another. Give their speed with --set kernel:NAME=SPEED.");
                return;
            }
        }
        warnings.emplace_back("on another device, the time to move a kernel's buffers once is scaled by the memory "
                              "bandwidth, and the rest by "
                              "the FLOP rate. That is a rough estimate.");
    }

    [[nodiscard]] std::vector<RowId> kernelsCalled(const std::string& wanted) const
    {
        std::vector<RowId> found;
        std::string known;
        for (const auto& [id, name] : kernels_) {
            const bool matches =
                wanted == "*" || wanted == name || wanted == bareName(name) || wanted == shortName(name);
            found.insert(found.end(), matches ? 1 : 0, id);
            known.append(known.size() > 200 ? "" : (known.empty() ? "" : ", ") + std::string(bareName(name)));
        }
        if (found.empty()) {
            throw std::runtime_error(fmt::format("No kernel is called \"{}\". The recording has {}.", wanted,
                                                 known.empty() ? "none" : known));
        }
        return found;
    }

    static Gpu placeCalled(const std::string& name)
    {
        if (lowered(name) == "host") {
            return {.memoryGbPerS = usualHostGbPerS};
        }
        const auto device = deviceNamed(name);
        if (!device || device->memoryGbPerS <= 0) {
            throw std::runtime_error(device ? fmt::format("The peaks of {} are unknown.", device->name)
                                            : device.error().message);
        }
        return gpuOf(*device);
    }

    /// By a function's name, or by FILE:LINE.
    [[nodiscard]] std::vector<std::pair<RowId, RowId>> waitsAt(const std::string& wanted) const
    {
        std::vector<std::pair<RowId, RowId>> found;
        for (Query rows = recording_.database().query(R"sql(
                SELECT t.name, t.stack FROM event_total t JOIN name n ON n.id = t.name LEFT JOIN stack c ON c.id = t.stack
                LEFT JOIN source_file f ON f.id = c.file JOIN call_category g ON g.name = t.name
                WHERE t.kind = ?2 AND (g.category = 'wait' OR n.text = 'MPI_Barrier')
                AND (n.text = ?1 OR substr('/' || f.path || ':' || c.line, -length(?1) - 1) = '/' || ?1))sql",
                                                      wanted, EventKind::Call);
             rows.next();) {
            found.emplace_back(rows.integer(0), rows.integer(1));
        }
        if (found.empty()) {
            throw std::runtime_error(
                fmt::format("There is no wait to drop at \"{}\". A synchronisation or a barrier can be "
                            "dropped, and not a copy or a receipt, whose data is needed.",
                            wanted));
        }
        return found;
    }

    const Recording& recording_;
    const RunGraph& graph_;
    std::map<RowId, std::string> kernels_;
    DeviceChanges devices_;
    std::set<std::pair<RowId, RowId>> dropped_;
    std::vector<Network::SizeClass> sizes_;
    Changes changes_;
};

} // namespace

Result<Changes> changesOf(const Settings& settings, const Hardware* hardware, const Recording& recording,
                          const RunGraph& graph, std::vector<std::string>& warnings)
{
    ChangeReader reader(recording, graph);
    try {
        if (hardware != nullptr) {
            reader.take(*hardware);
        }
        // In the order of their keys, so "kernel:*" comes before any one kernel, and "gpu" before the link.
        for (const auto& [key, value] : settings) {
            reader.take(key, value);
        }
        return reader.finish(warnings);
    } catch (const DatabaseError&) {
        throw;
    } catch (const std::runtime_error& error) {
        return Error{error.what()};
    }
}

} // namespace warpline::prediction
