#include "model/analysis/code_paths.h"

#include "model/analysis/frame_roles.h"
#include "model/analysis/sql_table.h"
#include "model/core/host_terms.h"
#include "model/symbols/call_site.h"
#include "model/symbols/demangle.h"

#include <numeric>
#include <ranges>
#include <set>

// Samples and driver calls know nothing of directives. But a directive is a call into its runtime, so the instruction
// that makes this call (its anchor) shows in any stack beneath it. A team's other threads have no such frame, and are
// known by the function that the compiler made of the directive's body.

namespace warpline {
namespace {

struct Directive {
    RowId name = 0;
    RowId file = 0;
    std::int64_t line = 0;      ///< Without one, minus its innermost frame.
    int precedence = INT32_MAX; ///< Of several at one place, the lowest holds the others.
};

using Anchor = std::tuple<RowId, std::int64_t, RowId>;
using Body = std::pair<RowId, RowId>;

Anchor anchorOf(const StackFrame& frame)
{
    return {frame.module, frame.address, frame.function};
}

class PathBuilder {
public:
    PathBuilder(CallTree& tree, const Recording& recording, const Filter& filter)
        : tree_(tree), recording_(recording), filter_(filter), stacks_(recording)
    {}

    void build()
    {
        addConstructs();
        auto calls = totalsOf(EventKind::Call);
        auto samples = totalsOf(EventKind::Sample);
        tree_.hasSamples = !samples.empty();
        learnBodies(calls);
        learnBodies(samples);
        addCalls(calls);
        for (const auto& [kind, walked] : {std::pair{EventKind::Launch, WalkedKind::Launch},
                                           {EventKind::Transfer, WalkedKind::Transfer},
                                           {EventKind::Operation, WalkedKind::Operation}}) {
            addDeviceWork(kind, walked);
        }
        addSamples(samples);
        addUp();
    }

private:
    std::vector<OwnerTotal> totalsOf(EventKind kind)
    {
        auto totals = ownerTotalsOf(recording_, kind, filter_, tree_.isCut);
        std::ranges::stable_sort(totals, std::greater(), &OwnerTotal::totalNs);
        return totals;
    }

    Directive directiveOf(const OwnerTotal& total)
    {
        const auto& [frames, site] = stacks_.stack(total.stack);
        const DirectiveName name(stacks_.name(total.name));
        return {total.name, site ? frames[*site].file : 0,
                site             ? frames[*site].line
                : frames.empty() ? 0
                                 : -frames.front().row,
                name.kind == "parallel" ? 0
                : name.encloses()       ? 1
                : name.isWait()         ? 3
                                        : 2};
    }

    std::size_t childOf(std::size_t parent, CallPath path)
    {
        const auto [place, isNew] =
            children_.try_emplace({parent, path.name, path.name == 0 ? path.title : "", path.kind,
                                   path.isDirective ? path.fileRow : -1, path.isDirective ? path.line : 0},
                                  tree_.paths.size());
        if (isNew) {
            path.parent = parent;
            path.file = path.fileRow != 0 ? stacks_.path(path.fileRow) : "";
            tree_.paths[parent].children.push_back(place->second);
            tree_.paths.push_back(std::move(path));
        }
        return place->second;
    }

    std::size_t enter(std::size_t path, const Directive& directive)
    {
        const CallPath& own = tree_.paths[path];
        const bool isThere = own.isDirective && own.name == directive.name && own.fileRow == directive.file &&
                             own.line == directive.line;
        return isThere ? path
                       : childOf(path, {.name = directive.name,
                                        .isDirective = true,
                                        .fileRow = directive.file,
                                        .line = directive.line});
    }

    std::size_t enterFunction(std::size_t path, const StackFrame& frame)
    {
        const bool repeatsNameless = frame.function == 0 && tree_.paths[path].title == stacks_.titleOf(frame);
        return repeatsNameless ? path
                               : childOf(path, {.name = frame.function,
                                                .title = frame.function == 0 ? stacks_.titleOf(frame) : "",
                                                .isFunction = true,
                                                .fileRow = frame.file,
                                                .line = frame.line});
    }

    /// `region` is where a team's other thread goes, in place of the heaviest path to its directive.
    std::size_t pathOf(RowId stack, EventKind kind, std::size_t region = 0)
    {
        const bool isConstruct = kind == EventKind::Construct;
        const auto [known, isNew] = paths_.try_emplace({stack, isConstruct, region}, 0);
        if (!isNew) {
            return known->second;
        }
        std::span frames(stacks_.stack(stack).frames);
        const bool namesDirectives =
            std::ranges::any_of(frames, [this](const StackFrame& frame) { return stacks_.isDirective(frame); });
        while (frames.size() > (kind == EventKind::Sample ? 1 : 0) && stacks_.isScaffolding(frames.back())) {
            frames = frames.first(frames.size() - 1);
        }
        std::size_t path = 0;
        bool isInRuntime = false;
        for (const StackFrame& frame : std::views::reverse(frames)) {
            isInRuntime = stacks_.isRuntimes(frame) ||
                          (isInRuntime && (stacks_.isScaffolding(frame) ||
                                           stacks_.name(frame.module).find("/libunwind.") != std::string::npos));
            const auto body = namesDirectives ? bodies_.end() : bodies_.find({frame.function, frame.file});
            if (const auto named = directives_.find(frame.row); named != directives_.end()) {
                path = enter(path, named->second);
            } else if (body != bodies_.end()) {
                if (!tree_.paths[path].isLike(tree_.paths[body->second])) {
                    path = region != 0 && tree_.paths[region].isLike(tree_.paths[body->second]) ? region : body->second;
                    grafts_[stack] = body->second;
                }
            } else if (!stacks_.isDirective(frame) &&
                       (path == 0 || (!isInRuntime && !stacks_.repeats(frame, tree_.paths[path])))) {
                path = enterFunction(path, frame);
            }
            if (const auto anchored = anchors_.find(anchorOf(frame));
                anchored != anchors_.end() && (&frame == &frames.front() || stacks_.isBeneathAnchor(*(&frame - 1)))) {
                path = enter(path, anchored->second);
                if (const auto opening = openings_.find(anchorOf(frame)); opening != openings_.end() && !isConstruct) {
                    path = enter(path, opening->second);
                }
            }
            if (const auto call = callAnchors_.find(anchorOf(frame));
                &frame != &frames.front() && call != callAnchors_.end()) {
                path = childOf(path, {.name = call->second, .kind = WalkedKind::Call});
            }
        }
        return known->second = path;
    }

    void addConstructs()
    {
        const auto totals = totalsOf(EventKind::Construct);
        for (const OwnerTotal& total : totals) {
            const Directive directive = directiveOf(total);
            const auto offer = [&directive](Directive& holder) {
                holder = directive.precedence < holder.precedence ? directive : holder;
            };
            const auto& frames = stacks_.stack(total.stack).frames;
            const std::size_t anchor = !frames.empty() && stacks_.isDirective(frames.front()) ? 1 : 0;
            if (anchor == 1) {
                offer(directives_[frames.front().row]);
            }
            if (anchor < frames.size() && frames[anchor].address != unknown) {
                offer(anchors_[anchorOf(frames[anchor])]);
                if (stacks_.name(total.name) == "acc enter data") {
                    openings_[anchorOf(frames[anchor])] = directive;
                }
            }
        }
        for (const OwnerTotal& total : totals) {
            const std::size_t holder = pathOf(total.stack, EventKind::Construct);
            const std::size_t path = enter(holder, directiveOf(total));
            if (const auto& frames = stacks_.stack(total.stack).frames;
                !frames.empty() && stacks_.isDirective(frames.front()) && frames.front().module != 0 &&
                frames.front().function != 0) {
                bodies_.try_emplace({frames.front().function, frames.front().file}, holder);
                bodiesByName_.try_emplace(stacks_.name(frames.front().function), holder);
            }
            const DirectiveName name(stacks_.name(total.name));
            PathTotal own{.visits = total.count, .totalNs = total.totalNs};
            if (name.isWait() || name.isAnyOf({"critical", "ordered", "atomic"})) {
                own.totalNs = own.waitNs = total.amount;
            } else if (name.encloses() || name.kind == "task") {
                own.totalNs = name.encloses() ? unknown : total.totalNs - total.amount;
            }
            tree_.paths[path].byOwner[total.owner] += own;
        }
    }

    /// LLVM does not say which function a region's body is, but the stacks of the thread that forked show it.
    void learnBodies(const std::vector<OwnerTotal>& totals)
    {
        std::map<std::tuple<RowId, RowId, std::int64_t>, std::size_t> regions;
        for (std::size_t place = 0; place < tree_.paths.size(); ++place) {
            if (const CallPath& path = tree_.paths[place];
                path.isDirective && stacks_.name(path.name) == "omp parallel") {
                regions.try_emplace({path.name, path.fileRow, path.line}, place);
            }
        }
        for (const OwnerTotal& total : regions.empty() ? std::span<const OwnerTotal>() : totals) {
            std::size_t region = 0;
            for (const StackFrame& frame : std::views::reverse(stacks_.stack(total.stack).frames)) {
                if (!stacks_.isRuntimes(frame) && region != 0 &&
                    stacks_.name(frame.function).find(".omp_outlined") != std::string::npos) {
                    bodies_.try_emplace({frame.function, frame.file}, region);
                }
                if (const auto anchored = anchors_.find(anchorOf(frame)); anchored != anchors_.end()) {
                    const auto found =
                        regions.find({anchored->second.name, anchored->second.file, anchored->second.line});
                    region = found != regions.end() ? found->second : 0;
                } else if (!stacks_.isRuntimes(frame)) {
                    region = 0;
                }
            }
        }
    }

    void addCalls(const std::vector<OwnerTotal>& totals)
    {
        std::map<std::pair<RowId, RowId>, std::size_t> places;
        for (const OwnerTotal& total : totals) { // MPI may call a driver.
            if (const auto& frames = stacks_.stack(total.stack).frames;
                !frames.empty() && isMpiFunction(stacks_.name(total.name))) {
                callAnchors_.try_emplace(anchorOf(frames.front()), total.name);
            }
        }
        for (const OwnerTotal& total : totals) {
            const auto& [frames, site] = stacks_.stack(total.stack);
            const std::size_t path =
                childOf(pathOf(total.stack, EventKind::Call), {.name = total.name,
                                                               .kind = WalkedKind::Call,
                                                               .fileRow = site ? frames[*site].file : 0,
                                                               .line = site ? frames[*site].line : 0});
            tree_.paths[path].byOwner[total.owner] +=
                {.visits = total.count, .totalNs = total.totalNs, .bytes = orNull(total.amount)};
            places[{total.name, total.stack}] = path;
            if (!frames.empty()) {
                callsByStack_.try_emplace(total.stack, path);
            }
        }
        for (const OwnerTotal& total : totals) {
            if (const auto& frames = stacks_.stack(total.stack).frames; !frames.empty()) {
                callAnchors_.try_emplace(anchorOf(frames.front()), total.name);
            }
        }
        untimeRuntimeCalls();
        for (Query waits = recording_.database().query("SELECT c.name, c.stack, w.thread, sum(w.wait_ns) FROM "
                                                       "wait_state w CROSS JOIN call c ON c.id = w.call WHERE " +
                                                       inRangeSql("w.start_ns", filter_) + " GROUP BY 1, 2, 3");
             waits.next();) {
            if (const auto place = places.find({waits.integer(0), waits.integer(1)}); place != places.end()) {
                tree_.paths[place->second].byOwner[waits.integer(2)] += {.waitNs = waits.integer(3)};
            }
        }
    }

    /// What a runtime reports is not on the stack of the driver's calls that it makes, which so stand beside it. Their
    /// time counts, unless the runtime's is more than its parent has room for.
    void untimeRuntimeCalls()
    {
        std::set<RowId> reported;
        for (Query names = recording_.database().query("SELECT name FROM call_category WHERE category = 'runtime'");
             names.next();) {
            reported.insert(names.integer(0));
        }
        const auto isDrivers = [&](std::size_t place) {
            return tree_.paths[place].kind == WalkedKind::Call && !reported.contains(tree_.paths[place].name);
        };
        for (CallPath& path : tree_.paths) {
            CallPath& parent = tree_.paths[path.parent];
            if (path.kind != WalkedKind::Call || !reported.contains(path.name) ||
                std::ranges::none_of(parent.children, isDrivers)) {
                continue;
            }
            for (auto& [owner, total] : path.byOwner) {
                const Nanoseconds roomNs = parent.byOwner[owner].totalNs;
                total.totalNs = roomNs != unknown && total.totalNs > roomNs ? total.totalNs : unknown;
            }
        }
    }

    void addDeviceWork(EventKind kind, WalkedKind walked)
    {
        for (const OwnerTotal& total : totalsOf(kind)) {
            if (const std::string& name = stacks_.name(total.name);
                kind == EventKind::Operation && (name == "Host waits" || name == "Wait for event")) {
                continue;
            }
            const auto call = callsByStack_.find(total.stack);
            std::size_t parent = call != callsByStack_.end() ? call->second : pathOf(total.stack, kind);
            // GCC launches a `target nowait` later and from elsewhere, but names the kernel after the body.
            std::string function = stacks_.name(total.name);
            std::ranges::replace(function, '$', '.');
            if (const auto body = bodiesByName_.find(demangle(function)); body != bodiesByName_.end()) {
                std::size_t above = parent;
                while (above != 0 && !tree_.paths[above].isDirective) {
                    above = tree_.paths[above].parent;
                }
                parent = tree_.paths[above].line == tree_.paths[body->second].line ? parent : body->second;
            }
            tree_.paths[childOf(parent, {.name = total.name, .kind = walked})].byOwner[total.owner] +=
                {.visits = total.count,
                 .totalNs = total.totalNs,
                 .bytes = kind == EventKind::Transfer ? total.amount : unknown};
        }
    }

    void addSamples(const std::vector<OwnerTotal>& totals)
    {
        std::map<std::tuple<RowId, RowId, std::int64_t>, std::vector<std::size_t>> twins;
        for (std::size_t place = 0; place < tree_.paths.size(); ++place) {
            if (const CallPath& path = tree_.paths[place]; path.isDirective) {
                twins[{path.name, path.fileRow, path.line}].push_back(place);
            }
        }
        const auto isRuntimesOwn = [this](const StackFrame& frame) {
            return isDirectiveRuntime(stacks_.name(frame.module));
        };
        for (const OwnerTotal& total : totals) {
            // A thread that spins between directives does nothing, and one at a barrier has been timed.
            const auto& frames = stacks_.stack(total.stack).frames;
            if (std::ranges::any_of(frames, isRuntimesOwn) &&
                std::ranges::all_of(frames, [this](const StackFrame& frame) { return stacks_.isScaffolding(frame); })) {
                continue;
            }
            const std::size_t path = pathOf(total.stack, EventKind::Sample);
            const CallPath& region = tree_.paths[grafts_.contains(total.stack) ? grafts_[total.stack] : 0];
            if (!shareOut(total, twins[{region.name, region.fileRow, region.line}])) {
                tree_.paths[path].byOwner[total.owner] += {.selfNs = total.totalNs};
            }
        }
    }

    /// A thread does not know which path its team's leader came by, so each gets its part by the thread's time there.
    bool shareOut(const OwnerTotal& total, const std::vector<std::size_t>& regions)
    {
        const auto timeIn = [&](std::size_t region) {
            const auto own = tree_.paths[region].byOwner.find(total.owner);
            return own != tree_.paths[region].byOwner.end()
                       ? static_cast<double>(std::max<Nanoseconds>(own->second.totalNs, 0))
                       : 0;
        };
        const double wholeNs = std::transform_reduce(regions.begin(), regions.end(), 0.0, std::plus(), timeIn);
        for (const std::size_t region : regions) {
            if (timeIn(region) > 0) {
                const auto partNs =
                    static_cast<Nanoseconds>(static_cast<double>(total.totalNs) * (timeIn(region) / wholeNs));
                tree_.paths[pathOf(total.stack, EventKind::Sample, region)].byOwner[total.owner] += {.selfNs = partNs};
            }
        }
        return wholeNs > 0;
    }

    /// Until now `totalNs` is what was timed, and `selfNs` what was sampled. The first counts where there is both.
    void addUp()
    {
        std::vector<std::map<RowId, Nanoseconds>> beneath(tree_.paths.size());
        for (std::size_t place = tree_.paths.size() - 1; place > 0; --place) {
            CallPath& path = tree_.paths[place];
            for (const auto& [owner, timeNs] : beneath[place]) {
                path.byOwner[owner];
            }
            for (auto& [owner, total] : path.byOwner) {
                const Nanoseconds childrenNs = beneath[place][owner];
                total.totalNs = total.totalNs != unknown ? std::max(total.totalNs, childrenNs)
                                                         : childrenNs + std::max<Nanoseconds>(total.selfNs, 0);
                total.selfNs = total.totalNs - childrenNs;
                beneath[path.parent][owner] += total.totalNs;
            }
            beneath[place].clear();
        }
    }

    CallTree& tree_;
    const Recording& recording_;
    const Filter& filter_;
    FrameRoles stacks_;
    std::map<std::tuple<std::size_t, RowId, std::string, WalkedKind, RowId, std::int64_t>, std::size_t> children_;
    std::map<std::tuple<RowId, bool, std::size_t>, std::size_t> paths_;
    std::unordered_map<RowId, std::size_t> grafts_; ///< The stacks that were placed by their body, and where.
    std::map<RowId, Directive> directives_;         ///< By the frame that stands for it.
    std::map<Anchor, Directive> anchors_;
    std::map<Anchor, Directive> openings_; ///< What a data region does first, through the same call.
    std::map<Anchor, RowId> callAnchors_;
    std::map<RowId, std::size_t> callsByStack_;
    std::map<Body, std::size_t> bodies_; ///< The heaviest path to its directive.
    std::map<std::string, std::size_t> bodiesByName_;
};

} // namespace

void addCodePaths(CallTree& tree, const Recording& recording, const Filter& filter)
{
    PathBuilder(tree, recording, filter).build();
}

} // namespace warpline
