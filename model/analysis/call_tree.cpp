#include "model/analysis/call_tree.h"

#include "model/analysis/code_paths.h"
#include "model/analysis/sql_table.h"
#include "model/core/function_name.h"
#include "model/core/host_terms.h"
#include "model/core/language.h"
#include "model/core/units.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace warpline {
namespace {

/// What lies deeper counts as its ancestor's own time.
constexpr std::size_t deepestPath = 1000;

class CallTreeBuilder {
public:
    /// `isAside` where the tree has the paths of call stacks already.
    CallTreeBuilder(CallTree& tree, bool isAside) : tree_(tree), isAside_(isAside) {}

    /// The ranges that were only counted.
    void addCountedRanges(Database& database)
    {
        std::unordered_map<RowId, std::size_t> places{{0, 0}};
        for (Query paths = database.query("SELECT id, parent, name FROM call_path ORDER BY id"); paths.next();) {
            places[paths.integer(0)] = childOf(places[paths.integer(1)], paths.integer(2), WalkedKind::Range);
        }
        for (Query rows =
                 database.query("SELECT t.detail, l.thread, t.count, t.total_ns FROM lane l CROSS JOIN lane_total t "
                                "ON t.lane = l.id WHERE l.kind = 0 AND NOT t.kept");
             rows.next();) {
            CallPath& path = tree_.paths[places[rows.integer(0)]];
            path.byOwner[rows.integer(1)] += {rows.integer(2), rows.integer(3), rows.integer(3)};
            if (path.parent != 0) {
                tree_.paths[path.parent].byOwner[rows.integer(1)] += {.selfNs = -rows.integer(3)};
            }
        }
    }

    void addProfile(Database& database)
    {
        std::unordered_map<RowId, std::size_t> places{{0, 0}};
        Query paths = database.query(R"sql(
            SELECT p.id, p.parent, p.name, f.path, p.line,
                   (SELECT min(kind) FROM event_total WHERE kind IN (2, 3) AND name = p.name), p.file
            FROM call_path p LEFT JOIN source_file f ON f.id = p.file ORDER BY p.id)sql");
        while (paths.next()) {
            const std::size_t place =
                childOf(places[paths.integer(1)], paths.integer(2), static_cast<WalkedKind>(paths.integer(5)));
            tree_.paths[place].file = paths.text(3);
            tree_.paths[place].line = paths.integer(4);
            tree_.paths[place].fileRow = paths.integer(6);
            places[paths.integer(0)] = place;
        }
        for (Query rows =
                 database.query("SELECT path, coalesce(thread, -stream), visits, self_ns, total_ns FROM call_total");
             rows.next();) {
            tree_.paths[places[rows.integer(0)]].byOwner[rows.integer(1)] +=
                {rows.integerOrUnknown(2), rows.integerOrUnknown(3), rows.integerOrUnknown(4), unknown};
            profiled_.insert(rows.integer(1));
        }
        tree_.hasProfile = !profiled_.empty();
    }

    void add(const WalkedEvent& event)
    {
        if (event.isMessage() || event.depth >= deepestPath || profiled_.contains(event.owner)) {
            return;
        }
        open_.resize(std::max(open_.size(), event.layer + 1));
        auto& open = open_[event.layer];
        open.resize(event.depth);
        const auto [parent, parentIsTimed] = open.empty() ? std::pair<std::size_t, bool>() : open.back();
        if (isAside_ && parent == 0 && event.kind == WalkedKind::Call) {
            open.emplace_back(0, false);
            return;
        }
        const std::size_t path =
            childOf(parent, event.name, event.kind > WalkedKind::Operation ? WalkedKind::Range : event.kind);
        open.emplace_back(path, event.durationNs != unknown);
        tree_.paths[path].byOwner[event.owner] +=
            {1, event.durationNs, event.durationNs, event.kind == WalkedKind::Transfer ? event.amount : unknown};
        if (parentIsTimed && event.durationNs != unknown) {
            tree_.paths[parent].byOwner[event.owner] += {.selfNs = -event.durationNs};
        }
    }

private:
    std::size_t childOf(std::size_t parent, RowId name, WalkedKind kind)
    {
        const auto [place, isNew] = children_.try_emplace({parent, name, kind}, tree_.paths.size());
        if (isNew) {
            tree_.paths[parent].children.push_back(place->second);
            tree_.paths.push_back({.parent = parent, .name = name, .kind = kind, .isAside = isAside_});
        }
        return place->second;
    }

    CallTree& tree_;
    bool isAside_;
    std::map<std::tuple<std::size_t, RowId, WalkedKind>, std::size_t> children_;
    std::set<RowId> profiled_;
    std::vector<std::vector<std::pair<std::size_t, bool>>> open_; ///< By layer and depth: a path, and whether it ended.
};

Cell cellOrUnknown(std::int64_t value)
{
    return value != unknown ? Cell(value) : Cell();
}

} // namespace

PathTotal& PathTotal::operator+=(const PathTotal& other)
{
    for (const auto part :
         {&PathTotal::visits, &PathTotal::selfNs, &PathTotal::totalNs, &PathTotal::bytes, &PathTotal::waitNs}) {
        if (this->*part == unknown) {
            this->*part = other.*part;
        } else if (other.*part != unknown && __builtin_add_overflow(this->*part, other.*part, &(this->*part))) {
            this->*part = INT64_MAX;
        }
    }
    return *this;
}

std::string CallPath::label() const
{
    if (isDirective && line > 0) {
        return title + " · " + formatCell(siteCell(file, line), Unit::Site);
    }
    return std::string(kind == WalkedKind::Launch || isFunction ? shortName(title) : title);
}

Subject CallPath::subject() const
{
    if (kind == WalkedKind::Launch) {
        return Subject::kernel(name);
    }
    return fileRow != 0 && line > 0 ? Subject::sourceLine(fileRow, static_cast<int>(line)) : Subject();
}

void CallTree::forEach(const std::function<void(const CallPath&, std::size_t)>& use) const
{
    std::vector<std::pair<std::size_t, std::size_t>> waiting{{0, 0}};
    while (!waiting.empty()) {
        const auto [place, depth] = waiting.back();
        waiting.pop_back();
        if (place != 0) {
            use(paths[place], depth - 1);
        }
        for (const std::size_t child : std::views::reverse(paths[place].children)) {
            waiting.emplace_back(child, depth + 1);
        }
    }
}

CallTree callTreeOf(const Recording& recording, TimeRange range, std::int64_t mostRead)
{
    CallTree tree;
    Database& database = recording.database();
    CallTreeBuilder builder(tree, hasOwnerTotals(recording));
    const auto add = [&builder](const WalkedEvent& event) { builder.add(event); };
    if (!hasOwnerTotals(recording)) {
        builder.addProfile(database);
        tree.isCut = walkEvents(recording, add, range, mostRead);
    } else {
        tree.hasProfile = recording.facts().isProfile;
        addCodePaths(tree, recording, {.range = tree.hasProfile ? TimeRange() : range, .mostRead = mostRead});
        if (database.integer("SELECT 1 FROM span")) {
            tree.isCut = walkEvents(recording, add, range, mostRead, std::array{EventKind::Range, EventKind::Call}) ||
                         tree.isCut;
        }
        if ((tree.hasProfile || range == TimeRange()) &&
            database.integer("SELECT 1 FROM event_total WHERE kind = 0 AND first_event = 0")) {
            builder.addCountedRanges(database);
        }
    }
    StackReader texts(recording);
    for (CallPath& path : tree.paths) {
        path.title = path.name != 0 ? texts.name(path.name) : path.title;
        path.isInCall = path.kind == WalkedKind::Call || (path.isFunction && tree.paths[path.parent].isInCall);
        path.isInMpi = isMpiFunction(path.title) || (path.isFunction && tree.paths[path.parent].isInMpi);
    }
    for (CallPath& path : std::views::reverse(tree.paths)) {
        for (const auto& [owner, total] : path.byOwner) {
            path.whole += total;
        }
        // As an unsigned number, an unknown time is the longest: such a range never ended.
        std::ranges::stable_sort(path.children, std::greater(), [&tree](std::size_t child) {
            return static_cast<std::uint64_t>(tree.paths[child].whole.totalNs);
        });
    }
    return tree;
}

Table callTreeTable(const Recording& recording, const Filter& filter)
{
    const CallTree tree = callTreeOf(recording, filter.range, filter.mostRead.value_or(INT64_MAX));
    Table table{.columns = {{"tree", phrase("Call path"), Unit::Text, Audience::People},
                            {"path", "", Unit::Text, Audience::Programs},
                            {"total_ns", phrase("Total"), Unit::Duration},
                            {"self_ns", phrase("Self"), Unit::Duration},
                            {"visits", phrase("Visits"), Unit::Count},
                            {"device_ns", phrase("On devices"), Unit::Duration,
                             hasOwnerTotals(recording) && recording.database().integer("SELECT 1 FROM stream")
                                 ? Audience::All
                                 : Audience::Programs},
                            {"wait_ns", "", Unit::Duration, Audience::Programs},
                            {"bytes", "", Unit::Bytes, Audience::Programs},
                            {"file", "", Unit::Text, Audience::Programs},
                            {"line", "", Unit::Index, Audience::Programs}}};
    // A limit keeps the longest paths, which have their parents among them.
    std::vector<std::uint64_t> totals;
    tree.forEach([&totals](const CallPath& path, std::size_t) {
        totals.push_back(static_cast<std::uint64_t>(path.whole.totalNs));
    });
    std::ranges::sort(totals, std::greater());
    table.hasMoreRows = filter.top && std::ssize(totals) > *filter.top;
    const std::uint64_t least = table.hasMoreRows ? totals[*filter.top - 1] : 0;
    auto tiesLeft = table.hasMoreRows ? std::count(totals.begin(), totals.begin() + *filter.top, least) : INT64_MAX;
    std::vector<std::string> names;
    tree.forEach([&](const CallPath& path, std::size_t depth) {
        names.resize(depth);
        names.push_back(path.title);
        const auto totalNs = static_cast<std::uint64_t>(path.whole.totalNs);
        if (totalNs > least || (totalNs == least && tiesLeft-- > 0)) {
            PathTotal onDevices;
            for (const auto& [stream, total] :
                 std::ranges::subrange(path.byOwner.begin(), path.byOwner.lower_bound(0))) {
                onDevices += total;
            }
            table.rows.push_back(
                {{std::string(2 * depth, ' ').append(path.label()), names, cellOrUnknown(path.whole.totalNs),
                  cellOrUnknown(path.whole.selfNs), cellOrUnknown(path.whole.visits), cellOrUnknown(onDevices.totalNs),
                  cellOrUnknown(path.whole.waitNs), cellOrUnknown(path.whole.bytes),
                  path.file.empty() ? Cell() : path.file, path.line > 0 ? Cell(path.line) : Cell()},
                 path.subject()});
        }
    });
    if (tree.isCut) {
        table.note =
            phrase("Only the first {0} events of each kind were read. Select a range, or use `warpline show calltree`.",
                   formatCount(filter.mostRead.value_or(0)));
    } else if (tree.hasProfile && filter.limitsTime()) {
        table.note = phrase("A profile has no times, so this is the whole run.");
    } else if (tree.hasSamples) {
        table.note = phrase("The times of functions are estimated from samples.");
    }
    return table;
}

} // namespace warpline
