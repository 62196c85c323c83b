// Of all that a point waited for, the one that came last gets the whole recorded gap. The others get the gap that is
// usual for their kind in this recording, so they begin to count once a change makes them the last.
#include "model/prediction/replay/run_graph.h"

#include "model/core/language.h"
#include "model/core/progress.h"
#include "model/core/units.h"
#include "model/recording/schema.h"

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <numeric>
#include <set>

namespace warpline::prediction {
namespace {

using Kind = Dependency::Kind;
using Index = std::uint32_t;

constexpr Index none = UINT32_MAX;
constexpr Nanoseconds longestTime = Nanoseconds{1} << 58U;

/// A driver holds about a thousand commands, and then makes the next call wait.
constexpr std::ptrdiff_t fullQueue = 256;

/// So many calls of other threads in one gap mean that the thread was waiting for them, as PyTorch's is in backward().
constexpr Index callsOfAHandOver = 3;

constexpr double longestEagerSendNs = 100'000;

double quantileOf(std::vector<double> values, double share, double otherwise)
{
    const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
    std::ranges::nth_element(values, place);
    return values.empty() ? otherwise : *place;
}

class GraphBuilder {
public:
    GraphBuilder(const Recording& recording, RunGraph& graph)
        : recording_(recording), database_(recording.database()), graph_(graph), pieces_(graph.pieces)
    {}

    void build()
    {
        readCalls();
        readWork();
        findUsualGaps();
        candidates_.resize(2 * pieces_.size());
        offerHostWork();
        offerDeviceWork();
        offerWaits();
        offerMessages();
        offerCollectives();
        std::vector<Index> points(candidates_.size());
        std::iota(points.begin(), points.end(), 0);
        std::ranges::sort(points, {}, [this](Index point) { return orderOf(point); });
        std::ranges::for_each(points, [this](Index point) { settle(point); });
    }

private:
    /// The end of work needs only its start, and a copy's call may return before it.
    [[nodiscard]] std::pair<Nanoseconds, Index> orderOf(Index point) const
    {
        return {graph_.recordedNs(point / 2 < calls_ ? point : point - (point % 2)), point};
    }

    static Piece pieceOf(EventKind kind, const Query& row)
    {
        const Nanoseconds startNs = std::clamp<Nanoseconds>(row.integer(5), 0, longestTime);
        return {kind,           row.integer(0),
                row.integer(1), row.integer(2),
                row.integer(3), row.integer(4),
                startNs,        startNs + std::clamp<Nanoseconds>(row.integer(6), 0, longestTime)};
    }

    /// A call inside another stands for the outer one.
    void readCalls()
    {
        std::map<RowId, Index> latest;
        for (Query rows = database_.query(
                 "SELECT e.id, e.name, e.stack, l.process, l.thread, e.start_ns, e.duration_ns FROM call e "
                 "CROSS JOIN lane l ON l.id = e.lane ORDER BY e.start_ns, l.depth, e.id");
             rows.next();) {
            const Piece call = pieceOf(EventKind::Call, rows);
            const auto [last, isFirst] = latest.try_emplace(call.owner, 0);
            if (isFirst || call.startNs >= pieces_[last->second].endNs) {
                last->second = static_cast<Index>(pieces_.size());
                pieces_.push_back(call);
            }
            callsById_[call.id] = last->second;
        }
        calls_ = static_cast<Index>(pieces_.size());
        for (Query rows =
                 database_.query("SELECT g.name, g.category, n.text FROM call_category g JOIN name n ON n.id = g.name");
             rows.next();) {
            const std::string name = rows.text(2);
            const bool waits = (rows.text(1) == "wait" && !name.ends_with("StreamWaitEvent")) || name == "cudaFree" ||
                               name == "cuMemFree";
            const bool neverWaits = rows.text(1) == "launch" || name.ends_with("Async");
            if (name == "MPI_Send" || name == "MPI_Ssend" || name == "MPI_Rsend") {
                blockingSends_.insert(rows.integer(0));
            }
            roles_[rows.integer(0)] = waits ? Role::Waits : neverWaits ? Role::Queues : Role::MayBlock;
        }
    }

    void readWork()
    {
        const auto select = [this](EventKind kind, std::string_view more) {
            return database_.query(fmt::format(
                "SELECT e.id, e.name, e.stack, l.process, l.stream, e.start_ns, e.duration_ns, s.device, e.call, {} "
                "FROM {} e "
                "CROSS JOIN lane l ON l.id = e.lane LEFT JOIN stream s ON s.id = l.stream WHERE e.start_ns IS NOT NULL",
                more, tableOf(kind)));
        };
        for (const auto& [kind, more] :
             {std::pair{EventKind::Launch, "(SELECT total(b.bytes) FROM argument a JOIN buffer b ON b.id = a.buffer "
                                           "WHERE a.list = e.arguments), 0, 0"},
              {EventKind::Transfer,
               "e.bytes, e.direction, e.host_memory = (SELECT id FROM name WHERE text = 'pageable')"},
              {EventKind::Operation, "e.bytes, e.kind, 0"}}) {
            for (Query rows = select(kind, more); rows.next();) {
                if (kind == EventKind::Operation &&
                    static_cast<OperationKind>(rows.integer(10)) == OperationKind::Synchronisation) {
                    awaitedStreams_[callOf(rows.integer(8))] = rows.integer(4);
                    continue;
                }
                Piece& work = pieces_.emplace_back(pieceOf(kind, rows));
                work.device = rows.integerOrUnknown(7);
                work.call = rows.integer(8);
                work.bytes = rows.integer(9);
                work.direction =
                    kind == EventKind::Transfer ? static_cast<Direction>(rows.integer(10)) : Direction::Unknown;
                work.isPageable = rows.integer(11) != 0;
            }
            throwIfCancelled();
        }
        std::stable_sort(pieces_.begin() + calls_, pieces_.end(),
                         [](auto& one, auto& other) { return one.startNs < other.startNs; });
        for (Index work = calls_; work < pieces_.size(); ++work) {
            const Index call = callOf(pieces_[work].call);
            queuedNs_.push_back(pieces_[call != none ? call : work].startNs);
            streams_[pieces_[work].process][pieces_[work].owner].push_back(work);
            endings_[pieces_[work].process].emplace(pieces_[work].endNs, work);
        }
    }

    [[nodiscard]] Index callOf(RowId id) const
    {
        const auto found = callsById_.find(id);
        return found != callsById_.end() ? found->second : none;
    }

    [[nodiscard]] Nanoseconds queuedNs(Index work) const { return queuedNs_[work - calls_]; }

    /// The process's work that was the last to end by then.
    Index lastEnded(RowId process, Nanoseconds byNs)
    {
        const auto& endings = endings_[process];
        const auto later = endings.upper_bound({byNs, none});
        return later != endings.begin() ? std::prev(later)->second : none;
    }

    void findUsualGaps()
    {
        std::vector<double> starts;
        std::vector<double> gaps;
        std::vector<double> wakeups;
        for (const auto& [process, streams] : streams_) {
            for (const auto& [stream, all] : streams) {
                for (std::size_t place = 1; place < all.size(); ++place) {
                    const Nanoseconds freeNs = pieces_[all[place - 1]].endNs;
                    const Nanoseconds readyNs = std::max(freeNs, queuedNs(all[place]));
                    (readyNs > freeNs ? starts : gaps)
                        .push_back(
                            static_cast<double>(std::max<Nanoseconds>(pieces_[all[place]].startNs - readyNs, 0)));
                }
            }
        }
        std::map<RowId, std::vector<double>> durations;
        for (const Piece& call : std::span(pieces_).first(calls_)) {
            durations[call.name].push_back(call.durationNs());
            const Index work = roles_[call.name] == Role::Waits ? lastEnded(call.process, call.endNs) : none;
            if (work != none && pieces_[work].endNs > call.startNs) {
                wakeups.push_back(static_cast<double>(call.endNs - pieces_[work].endNs));
            }
        }
        usualStartNs_ = std::min(quantileOf(starts, 0.3, 5000), 50'000.0);
        usualGapNs_ = std::min(quantileOf(gaps, 0.3, 1000), 50'000.0);
        usualWakeupNs_ = std::min(quantileOf(wakeups, 0.3, 5000), 50'000.0);
        for (const auto& [name, all] : durations) {
            ownCostNs_[name] = std::min(quantileOf(all, 0.05, 0), 5000.0);
        }
    }

    void offer(Index from, Index to, Kind kind, double usualNs, double bytes = 0, std::int32_t ranks = 0)
    {
        if (orderOf(from) < orderOf(to)) {
            candidates_[to].push_back({from, to, kind, ranks, usualNs, bytes});
        }
    }

    void offerHostWork()
    {
        struct Progress {
            Index calls = 0; ///< For a thread, those of its process when it made its latest.
            Index latest = none;
            std::set<std::pair<Nanoseconds, Index>> open;
        };
        std::map<RowId, Progress> processes;
        std::map<RowId, Progress> threads;
        for (Index call = 0; call < calls_; ++call) {
            Progress& process = processes[pieces_[call].process];
            Progress& thread = threads[pieces_[call].owner];
            while (!process.open.empty() && process.open.begin()->first <= pieces_[call].startNs) {
                process.latest = process.open.extract(process.open.begin()).value().second;
            }
            if (thread.latest != none) {
                offer((2 * thread.latest) + 1, 2 * call, Kind::HostWork, 0);
            }
            const bool takesOver = process.open.empty() && process.calls - thread.calls >= callsOfAHandOver;
            if (process.latest != none && (thread.latest == none || takesOver)) {
                offer((2 * process.latest) + 1, 2 * call, Kind::HostWork, 0);
            }
            offer(2 * call, (2 * call) + 1, Kind::InCall, ownCostNs_[pieces_[call].name]);
            process.open.emplace(pieces_[call].endNs, call);
            thread.calls = ++process.calls;
            thread.latest = call;
        }
    }

    void offerDeviceWork()
    {
        std::map<RowId, Index> lastOfStream;
        std::map<std::pair<std::int64_t, Direction>, Index> lastOfEngine;
        for (Index work = calls_; work < pieces_.size(); ++work) {
            const Piece& piece = pieces_[work];
            const auto follow = [&](Index earlier) {
                if (earlier != none && earlier != work && pieces_[earlier].endNs <= piece.startNs) {
                    offer((2 * earlier) + 1, 2 * work, Kind::Submission, usualGapNs_);
                }
            };
            Nanoseconds readyNs = queuedNs(work);
            if (const Index call = callOf(piece.call); call != none) {
                offer(2 * call, 2 * work, Kind::Submission, usualStartNs_);
                if (const Role role = roles_[pieces_[call].name];
                    piece.isPageable || (role == Role::MayBlock && piece.endNs <= pieces_[call].endNs)) {
                    offer((2 * work) + 1, (2 * call) + 1, Kind::Wakeup, usualWakeupNs_);
                }
            }
            if (const Index before = std::exchange(lastOfStream.try_emplace(piece.owner, none).first->second, work);
                before != none) {
                follow(before);
                readyNs = std::max(readyNs, pieces_[before].endNs);
            }
            if (piece.kind == EventKind::Transfer) {
                follow(
                    std::exchange(lastOfEngine.try_emplace({piece.device, piece.direction}, none).first->second, work));
            }
            // Events between streams are not recorded. Work that starts late, just as other work ends, has waited for
            // it.
            if (const Index other = lastEnded(piece.process, piece.startNs);
                other != none && pieces_[other].endNs > readyNs &&
                static_cast<double>(piece.startNs - pieces_[other].endNs) < (4 * usualGapNs_) + usualStartNs_) {
                follow(other);
            }
            offer(2 * work, (2 * work) + 1, Kind::OnDevice, piece.durationNs());
        }
    }

    void offerWaits()
    {
        for (Index call = 0; call < calls_; ++call) {
            const Piece& wait = pieces_[call];
            const Role role = roles_[wait.name];
            const auto stream = awaitedStreams_.find(call);
            for (const auto& [number, all] : streams_[wait.process]) {
                if (role == Role::Waits ? stream != awaitedStreams_.end() && stream->second != number
                                        : std::ssize(all) < fullQueue) {
                    continue;
                }
                const auto queued =
                    std::ranges::partition_point(all, [&](Index work) { return queuedNs(work) < wait.startNs; });
                const auto ended = std::partition_point(all.begin(), queued,
                                                        [&](Index work) { return pieces_[work].endNs <= wait.endNs; });
                if ((role == Role::Waits || queued - ended >= fullQueue) && ended != all.begin()) {
                    offer((2 * *std::prev(ended)) + 1, (2 * call) + 1, Kind::Wakeup,
                          role == Role::Waits ? usualWakeupNs_ : 0);
                }
            }
        }
    }

    void offerMessages()
    {
        for (Query rows = database_.query("SELECT send_call, receive_call, bytes FROM message"); rows.next();) {
            const Index send = callOf(rows.integer(0));
            const Index receive = callOf(rows.integer(1));
            if (send == none || receive == none) {
                continue;
            }
            const auto bytes = static_cast<double>(rows.integer(2));
            const Nanoseconds bothNs = std::max(pieces_[send].startNs, pieces_[receive].startNs);
            const auto flightNs = static_cast<double>(std::max<Nanoseconds>(pieces_[receive].endNs - bothNs, 0));
            offer(2 * send, (2 * receive) + 1, Kind::Message, std::min(flightNs, 2000 + bytes), bytes);
            offerSend(send, receive, bytes);
        }
    }

    /// A large or synchronous message leaves only when its receiver is ready, and holds a sender that blocks.
    void offerSend(Index send, Index receive, double bytes)
    {
        const Piece& sender = pieces_[send];
        const Piece& receiver = pieces_[receive];
        const bool isEager = bytes < 4096 && sender.durationNs() < longestEagerSendNs;
        if (!isEager && receiver.startNs > sender.startNs) {
            offer(2 * receive, (2 * send) + 1, Kind::Message, 0, bytes);
        }
        if (!isEager && blockingSends_.contains(sender.name)) {
            offer(2 * send, (2 * send) + 1, Kind::Message, 0, bytes);
        }
        for (Dependency& own : candidates_[(2 * send) + 1]) {
            own.bytes = own.kind == Kind::InCall ? std::max(bytes, 1.0) : own.bytes;
        }
    }

    void offerCollectives()
    {
        std::map<std::int64_t, std::vector<std::pair<Index, double>>> groups;
        for (Query rows = database_.query("SELECT key, call, coalesce(bytes, 0) FROM collective"); rows.next();) {
            if (const Index call = callOf(rows.integer(1)); call != none) {
                groups[rows.integer(0)].emplace_back(call, static_cast<double>(rows.integer(2)));
            }
        }
        // The few that came last stand for all, or a thousand ranks would make a million edges.
        constexpr std::ptrdiff_t mostAwaited = 16;
        for (auto& [key, members] : groups) {
            std::ranges::sort(members);
            const double bytes = std::ranges::max(members, {}, &std::pair<Index, double>::second).second;
            for (const auto& [call, own] : members) {
                const Nanoseconds endNs = pieces_[call].endNs;
                const auto entered = std::ranges::partition_point(
                    members, [&](auto& one) { return pieces_[one.first].startNs < endNs; });
                for (auto other = entered - std::min(entered - members.begin(), mostAwaited); other != entered;
                     ++other) {
                    offer(2 * other->first, (2 * call) + 1, Kind::Collective,
                          static_cast<double>(endNs - pieces_[std::prev(entered)->first].startNs), bytes,
                          static_cast<std::int32_t>(members.size()));
                }
            }
        }
    }

    void settle(Index point)
    {
        std::vector<Dependency> own = std::move(candidates_[point]);
        const auto gapOf = [&](const Dependency& one) {
            return static_cast<double>(graph_.recordedNs(point) - graph_.recordedNs(one.from));
        };
        const auto last =
            std::ranges::max_element(own, {}, [&](const Dependency& one) { return one.lagNs - gapOf(one); });
        for (Dependency& one : own) {
            one.lagNs = &one == &*last ? gapOf(one) : std::min(one.lagNs, gapOf(one));
            graph_.dependencies.push_back(one);
        }
    }

    enum class Role : std::uint8_t { MayBlock, Queues, Waits };

    const Recording& recording_;
    Database& database_;
    RunGraph& graph_;
    std::vector<Piece>& pieces_; ///< The calls by their start, and then the work by its.
    Index calls_ = 0;
    std::vector<Nanoseconds> queuedNs_; ///< Of each piece of work.
    std::unordered_map<RowId, Index> callsById_;
    std::unordered_map<RowId, Role> roles_;
    std::set<RowId> blockingSends_;
    std::unordered_map<RowId, double> ownCostNs_;
    std::unordered_map<Index, RowId> awaitedStreams_;
    std::map<RowId, std::map<RowId, std::vector<Index>>> streams_; ///< By process.
    std::map<RowId, std::set<std::pair<Nanoseconds, Index>>> endings_;
    std::vector<std::vector<Dependency>> candidates_;
    double usualStartNs_ = 0;
    double usualGapNs_ = 0;
    double usualWakeupNs_ = 0;
};

} // namespace

Result<RunGraph> RunGraph::of(const Recording& recording, std::int64_t mostEvents)
{
    Database& database = recording.database();
    const RunFacts facts = recording.facts();
    if (facts.isProfile || facts.isUntimed || lastEventOf(database, EventKind::Call) == 0) {
        return Error{phrase("A replay needs a trace with the host's calls, and this recording has none.")};
    }
    if (lastEventOf(database, EventKind::Call) + lastEventOf(database, EventKind::Launch) +
            lastEventOf(database, EventKind::Transfer) >
        mostEvents) {
        return Error{phrase("A replay takes up to {0} events. Record a shorter run.", formatCount(mostEvents))};
    }
    if (database.integer("SELECT 1 FROM launch") && !database.integer("SELECT 1 FROM launch WHERE call")) {
        return Error{phrase("A replay needs to know each kernel's call, which this file does not tell.")};
    }
    if (database.integer("SELECT 1 FROM counted_launch")) {
        return Error{phrase("Counting inside kernels changes a run's times. To replay it, record without --counters.")};
    }
    RunGraph graph{.durationNs = facts.durationNs};
    GraphBuilder(recording, graph).build();
    Nanoseconds lastNs = 0;
    for (const Piece& piece : graph.pieces) {
        lastNs = piece.kind == EventKind::Call ? std::max(lastNs, piece.endNs) : lastNs;
    }
    graph.tailNs = std::max<Nanoseconds>(graph.durationNs - lastNs, 0);
    return graph;
}

} // namespace warpline::prediction
