#include "advisor/end_to_end.h"

#include "model/core/units.h"
#include "model/prediction/replay/replay.h"

#include <algorithm>
#include <cmath>

namespace warpline {
namespace {

using prediction::Piece;

constexpr std::size_t mostReplays = 12;
constexpr std::int64_t mostReplayedEvents = 300'000;

/// The work that the gain comes out of.
std::function<bool(const Piece&)> workOf(const Advice& advice, const Evidence& evidence)
{
    constexpr std::array kernelRules{"block-size", "shared-memory", "registers",
                                     "small-grid", "divergence",    "uncoalesced"};
    const std::string& change = advice.change.front().id;
    std::set<RowId> copies;
    const bool isOfCopies =
        advice.subject.kind == Subject::Kind::Event && advice.subject.eventKind == EventKind::Transfer;
    const bool movesKernel = change == "placement.host" || change == "placement.device";
    const Site site = evidence.siteOf(advice.stack);
    for (const Copy& copy : evidence.copies()) {
        if (movesKernel ? copy.onlyKernel != nullptr && copy.onlyKernel->name == advice.kernel
                        : isOfCopies && evidence.siteOf(copy.work->call.stack) == site) {
            copies.insert(copy.work->id);
        } else if (change == "placement.host-step" && copy.fate == Fate::HostStep &&
                   evidence.siteOf(copy.download->call.stack) == site) {
            copies.insert({copy.work->id, copy.download->id});
        }
    }
    const RowId kernel = movesKernel || std::ranges::count(kernelRules, advice.rule) > 0 ? advice.kernel : 0;
    const std::int64_t device = change == "placement.balance" ? advice.device.value_or(unknown) : unknown;
    return [=](const Piece& piece) {
        return piece.kind == EventKind::Transfer
                   ? copies.contains(piece.id)
                   : piece.kind == EventKind::Launch &&
                         (piece.name == kernel || (device != unknown && piece.device == device));
    };
}

std::optional<prediction::Changes> changesOf(const Advice& advice, const Evidence& evidence,
                                             const prediction::RunGraph& graph)
{
    if (advice.rule == "needless-sync") {
        return prediction::Changes{
            .dropsWait = [&evidence, site = evidence.siteOf(advice.stack),
                          name = evidence.recording().database().integer("SELECT name FROM call WHERE id = ?",
                                                                         advice.subject.id)](const Piece& call) {
                return call.name == name && evidence.siteOf(call.stack) == site;
            }};
    }
    const auto isChanged = workOf(advice, evidence);
    double totalNs = 0;
    for (const Piece& piece : graph.pieces) {
        totalNs += isChanged(piece) ? piece.durationNs() : 0;
    }
    // A gain that is larger comes from the host's side too.
    const double share = static_cast<double>(advice.gainNs.value_or(0)) / std::max(totalNs, 1.0);
    if (share <= 0 || share > 1.01) {
        return std::nullopt;
    }
    return prediction::Changes{.durationNs = [=](const Piece& piece) {
        return piece.durationNs() * (isChanged(piece) ? std::max(1 - share, 0.0) : 1);
    }};
}

} // namespace

void replayGains(std::span<Advice> ranked, const Evidence& evidence)
{
    if (ranked.empty() || evidence.hasHoles() || evidence.endsEarly()) {
        return;
    }
    const auto graph = prediction::RunGraph::of(evidence.recording(), mostReplayedEvents);
    const double beforeNs = graph ? prediction::Replay(*graph, {}).totalNs() : 0;
    for (Advice& advice : ranked.first(graph ? std::min(ranked.size(), mostReplays) : 0)) {
        const auto changes = advice.gainNs ? changesOf(advice, evidence, *graph) : std::nullopt;
        if (!changes || !advice.gainNs) {
            continue;
        }
        const Nanoseconds gainNs =
            std::max<Nanoseconds>(std::llround(beforeNs - prediction::Replay(*graph, *changes).totalNs()), 0);
        if (gainNs < scaled(*advice.gainNs, 0.8)) {
            advice.evidence.push_back(
                {"gain.hidden",
                 "The device would save {0}. In a replay of the run, other work hides all but {1} of that.",
                 {formatDuration(*advice.gainNs), formatDuration(gainNs)}});
        }
        advice.gainNs = advice.basis == Basis::Measured ? *advice.gainNs : gainNs;
    }
}

} // namespace warpline
