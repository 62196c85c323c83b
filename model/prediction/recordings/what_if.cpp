#include "model/prediction/recordings/what_if.h"

#include "model/core/function_name.h"
#include "model/formats/common/staging.h"
#include "model/formats/import.h"

#include <algorithm>
#include <cmath>

namespace warpline::prediction {
namespace {

constexpr std::size_t mostOfferedKernels = 8;

class Parts {
public:
    Parts(const Recording& recording, const RunGraph& graph, std::vector<std::string>& names)
        : recording_(recording), graph_(graph), names_(names)
    {
        names_ = {"host code"};
    }

    Times timesOf(const Replay& replay)
    {
        Times times;
        replay.walkBack([&](const Dependency* step, double timeNs) {
            using Kind = Dependency::Kind;
            if (step == nullptr || step->kind == Kind::HostWork) {
                times[{0, "cpu"}] += timeNs;
                return;
            }
            const Piece& piece = graph_.pieces[step->to / 2];
            const char* resource = step->kind >= Kind::Message         ? "network"
                                   : step->kind == Kind::InCall        ? "cpu"
                                   : step->kind != Kind::OnDevice      ? "launch"
                                   : piece.kind == EventKind::Transfer ? "transfer"
                                                                       : "gpu";
            times[{numberOf(piece.name), resource}] += timeNs;
        });
        return times;
    }

private:
    std::uint32_t numberOf(RowId name)
    {
        const auto [known, isNew] = numbers_.try_emplace(name, names_.size());
        if (isNew) {
            names_.push_back(recording_.name(name));
        }
        return known->second;
    }

    const Recording& recording_;
    const RunGraph& graph_;
    std::vector<std::string>& names_;
    std::map<RowId, std::uint32_t> numbers_;
};

} // namespace

std::vector<Parameter> parametersOfReplay(const Recording& recording)
{
    std::vector<Parameter> all{{"host", "1"}};
    for (Query rows = recording.database().query("SELECT n.text FROM event_total t JOIN name n ON n.id = t.name WHERE "
                                                 "t.kind = ? GROUP BY t.name ORDER BY total(total_ns) DESC",
                                                 EventKind::Launch);
         all.size() <= mostOfferedKernels && rows.next();) {
        const Parameter one{"kernel:" + std::string(bareName(rows.text(0))), "1"};
        all.insert(all.end(), std::ranges::count(all, one.name, &Parameter::name) == 0 ? 1 : 0, one);
    }
    if (all.size() > 1) {
        all.insert(all.end(), {{"gpu", ""}, {"link_gb_per_s", ""}});
    }
    if (recording.database().integer("SELECT 1 FROM rank_end")) {
        all.insert(all.end(), {{"network_gb_per_s", ""}, {"network_latency_ns", ""}});
    }
    return all;
}

Result<Prediction> predictReplay(const Settings& settings, const Hardware* hardware, const Recording& recording,
                                 const RunGraph& graph)
{
    Prediction prediction;
    const auto changes = changesOf(settings, hardware, recording, graph, prediction.warnings);
    if (!changes) {
        return changes.error();
    }
    if (!recording.facts().complete || recording.database().integer("SELECT 1 FROM pause")) {
        prediction.warnings.emplace_back("events are missing from the recording, and their time counts as the host's.");
    }
    Parts parts(recording, graph, prediction.program.parts);
    const Replay replay(graph, *changes);
    prediction.times = parts.timesOf(replay);
    prediction.measured = parts.timesOf(Replay(graph, {}));
    prediction.totalNs = replay.totalNs();
    return prediction.totalNs < 9e18 ? Result(std::move(prediction)) : Error{"It would take more than 285 years."};
}

Result<> writeReplayedTrace(const Recording& recording, const RunGraph& graph, const Changes& changes,
                            const Path& input, const Path& output)
{
    using formats::Role;
    const Replay replay(graph, changes);
    return importStaged(output, [&](formats::Staging& staging) {
        staging.beginInput(input.filename(), "prediction");
        staging.input().originNs = 0;
        staging.input().endNs = std::llround(replay.totalNs());
        staging.input().holdsKernels = staging.input().holdsTransfers = true;
        staging.warn("is replayed with changes: every time in this recording is predicted, and none was measured.");
        for (Query rows = recording.database().query("SELECT id, rank FROM process WHERE rank IS NOT NULL");
             rows.next();) {
            staging.processes[staging.process(rows.integer(0))].rank = rows.integer(1);
        }
        for (std::uint32_t point = 0; const Piece& piece : graph.pieces) {
            const formats::Index process = staging.process(piece.process);
            formats::StagedEvent event{.startNs = std::llround(replay.timeNs(point++))};
            event.durationNs = std::llround(replay.timeNs(point++)) - event.startNs;
            event.name = staging.name(recording.name(piece.name));
            event.track = piece.kind == EventKind::Call
                              ? staging.thread(process, piece.owner)
                              : staging.stream(process, staging.device(piece.device), piece.owner);
            event.role = piece.kind == EventKind::Call     ? Role::Call
                         : piece.kind == EventKind::Launch ? Role::Launch
                                                           : Role::Transfer;
            if (piece.kind == EventKind::Launch) {
                event.detail = staging.shape(event.name, {});
            } else if (piece.kind == EventKind::Transfer) {
                event.amount = piece.bytes;
                event.direction = piece.direction;
            }
            if (piece.kind != EventKind::Operation) {
                staging.add(event);
            }
        }
        staging.endInput();
    });
}

} // namespace warpline::prediction
