#include "advisor/engine.h"

#include "advisor/end_to_end.h"
#include "advisor/lua_rules.h"
#include "advisor/rules/rules.h"
#include "model/core/function_name.h"
#include "model/design/design.h"

#include <algorithm>
#include <fmt/format.h>
#include <set>

namespace warpline {
namespace {

constexpr std::array<std::pair<const char*, rules::Rule*>, 23> builtInRules{{
    {"block-size", rules::blockSize},
    {"shared-memory", rules::sharedMemory},
    {"registers", rules::registers},
    {"small-grid", rules::smallGrid},
    {"placement", rules::placement},
    {"redundant-transfer", rules::redundantTransfer},
    {"pageable-transfer", rules::pageableTransfer},
    {"needless-sync", rules::needlessSync},
    {"launch-bound", rules::launchBound},
    {"idle-device", rules::idleDevice},
    {"load-balance", rules::unevenRanks},
    {"load-balance", rules::unevenThreads},
    {"load-balance", rules::offloadShare},
    {"late-sender", rules::lateSender},
    {"divergence", rules::divergence},
    {"uncoalesced", rules::uncoalesced},
    {"loop-interchange", rules::loopInterchange},
    {"array-split", rules::arraySplit},
    {"alignment", rules::alignment},
    {"false-sharing", rules::falseSharing},
    {"affinity", rules::affinity},
    {"thread-count", rules::threadCount},
    {"thread-count", rules::oversubscription},
}};

constexpr double leastShareOfKernelTime = 0.01;

void rank(std::vector<Advice>& advice)
{
    std::ranges::stable_sort(advice, std::greater(),
                             [](const Advice& one) { return std::pair(one.fixesFailure, one.gainNs.value_or(-1)); });
}

/// One change to one kernel at one line is one piece of advice, however many sizes, ranks and devices it has. Its words
/// are those of the launches that gain most.
std::vector<Advice> merged(std::vector<Advice> pieces)
{
    rank(pieces);
    std::vector<Advice> whole;
    std::map<std::tuple<std::string, RowId, std::string, std::int64_t, bool>, std::size_t> places;
    for (Advice& piece : pieces) {
        const auto [place, isNew] = places.try_emplace(
            {piece.change.front().id, piece.kernel, piece.file, piece.line, piece.fixesFailure}, whole.size());
        if (isNew) {
            whole.push_back(std::move(piece));
        } else if (Advice& first = whole[place->second]; first.gainNs && piece.gainNs) {
            *first.gainNs += *piece.gainNs;
        }
    }
    return whole;
}

void addSite(Advice& advice, Database& database)
{
    Query site = database.query("SELECT f.path, c.line FROM stack c JOIN source_file f ON f.id = c.file WHERE c.id = ?",
                                advice.stack);
    if (advice.file.empty() && site.next()) {
        advice.file = site.text(0);
        advice.line = site.integer(1);
    }
}

void addElements(Advice& advice, const Design& design, const Recording& recording)
{
    const Subject& subject = advice.subject;
    const bool isEvent = subject.kind == Subject::Kind::Event;
    const RowId kernel = subject.kind == Subject::Kind::Kernel ? subject.id : advice.kernel;
    const DesignWork* work = design.find(EventKind::Launch, kernel, advice.stack);
    if (isEvent && (work == nullptr || subject.eventKind == EventKind::Transfer)) {
        work = workNear(design, recording, subject.eventKind, subject.id);
    }
    const TraceMap& map = design.map;
    ElementList elements = work != nullptr ? work->elements : ElementList();
    if (work == nullptr && kernel != 0) {
        elements = map.elementsNamed(recording.name(kernel), ""); // None of its launches ran.
    }
    elements = map.takersOf(elements, advice.rule);
    std::ranges::transform(elements, std::back_inserter(advice.elements),
                           [&map](ElementIndex one) { return map[one].id; });
    if (elements.empty() || design.source == Design::Source::Code) {
        return;
    }
    const ElementList upwards = map.withAncestors({elements.front()});
    const auto named = std::ranges::find_if(upwards, [&](ElementIndex one) {
        return design.source == Design::Source::TraceMap || (map[one].type != "Kernel" && map[one].type != "Operator");
    });
    advice.elementName = named != upwards.end() && map[upwards.back()].type != "Unattributed" ? map[*named].name : "";
}

/// The author of a model knows a task by its name in the design, and the generator does the rest.
void addRequest(Advice& advice, const Design& design)
{
    const Element& element = design.map[design.map.find(advice.elements.front())];
    Message& first = advice.change.front();
    if (element.type == "Property") {
        std::ranges::replace(first.arguments, std::string(shortName(advice.subjectName)), element.name);
    }
    if (first.id == "block-size.use" && advice.suggestedBlock && element.type == "Property") {
        advice.request = {element.id, volumeOf(*advice.suggestedBlock)};
        std::erase_if(advice.change, [](const Message& one) { return one.id == "block-size.round"; });
    } else if (first.id == "placement.host" && element.type == "Abstraction") {
        advice.request = {element.id, std::nullopt, "host"};
        first.arguments.back() = element.detail.substr(0, element.detail.rfind(" → "));
    }
}

std::vector<Message> notesOn(const Evidence& evidence, const AdviceOptions& options)
{
    std::vector<Message> notes;
    std::set<std::string> withoutRegisters;
    std::set<std::string> unknownDevices;
    bool hasCpu = false;
    for (const LaunchGroup& group : evidence.launches()) {
        const Device& device = evidence.device(group.device);
        hasCpu = hasCpu || device.isCpu();
        if (device.hasOccupancy() && group.config.registers == 0 && withoutRegisters.size() < 5) {
            withoutRegisters.insert(evidence.kernelName(group.name));
        } else if (!device.hasOccupancy() && !device.isCpu()) {
            unknownDevices.insert(device.name);
        }
    }
    if (options.asDevice) {
        notes.push_back({"note.as-device",
                         "This is the advice for {0}. Its gains are shares of the times that were recorded.",
                         {options.asDevice->name}});
    }
    if (hasCpu && !evidence.wasTuned()) {
        notes.push_back(
            {"note.cpu",
             "Occupancy does not apply to a CPU, so no block size is predicted there. Tuning measures one."});
    }
    for (const std::string& name : unknownDevices) {
        notes.push_back(name.empty()
                            ? Message{"note.unnamed-device", "The file does not name its device, so no block size is "
                                                             "predicted. Choose one to get advice for."}
                            : Message{"note.unknown-device",
                                      "No device file describes {0}, so no block size is predicted there.",
                                      {name}});
    }
    if (!withoutRegisters.empty()) {
        notes.push_back({"note.registers",
                         "The driver reported no registers for {0}, so they are taken not to limit.",
                         {fmt::format("{}", fmt::join(withoutRegisters, ", "))}});
    }
    if (evidence.lacksTimeline()) {
        notes.insert(
            notes.end(), evidence.launches().empty() ? 0 : 1,
            {"note.no-timeline",
             "The file has no start times or no calls, so needless copies, waits and idle time were not looked for."});
    } else if (evidence.hasHoles()) {
        notes.push_back({"note.holes", "Events are missing from a part of the run, so needless copies, waits and "
                                       "idle time were not looked for."});
    }
    if (const auto cutAtNs = evidence.schedule().cutAtNs) {
        notes.push_back({"note.cut",
                         "Only the first {0} of the run were read for copies and waits, and the first {1} launches for "
                         "block sizes.",
                         {formatDuration(*cutAtNs), formatCount(evidence.mostLaunches())}});
    }
    return notes;
}

} // namespace

Findings advise(const Recording& recording, const AdviceOptions& options)
{
    const Evidence evidence(recording, options);
    Findings findings{.notes = notesOn(evidence, options),
                      .runNs = evidence.schedule().cutAtNs
                                   ? std::nullopt
                                   : std::optional(recording.facts().isUntimed ? 0 : recording.facts().durationNs)};
    Nanoseconds kernelNs = 0;
    for (const LaunchGroup& group : evidence.launches()) {
        kernelNs += group.totalNs;
    }
    for (const auto& [name, rule] : builtInRules) {
        std::vector<Advice> pieces = rule(evidence);
        for (Advice& piece : pieces) {
            piece.rule = name;
            piece.canBeVerified = piece.canBeVerified && !evidence.isImported();
            addSite(piece, recording.database());
        }
        std::ranges::copy_if(merged(std::move(pieces)), std::back_inserter(findings.advice),
                             [kernelNs](const Advice& one) {
                                 return !one.gainNs || one.basis == Basis::Measured ||
                                        *one.gainNs > scaled(kernelNs, leastShareOfKernelTime);
                             });
    }
    rank(findings.advice);
    replayGains(findings.advice, evidence);
    std::vector<Path> folders = options.ruleFolders;
    if (!userFolder().empty()) {
        folders.push_back(userFolder() / "rules");
    }
    runLuaRules(evidence, folders, findings);
    rank(findings.advice);
    if (findings.advice.empty() && !evidence.launches().empty() && evidence.counted().empty() && !evidence.wasTuned() &&
        !evidence.isImported()) {
        findings.notes.push_back({"note.look-inside",
                                  "These rules saw the kernels only from outside. Recording with --counters looks "
                                  "inside them, and warpline tune measures other blocks."});
    }
    if (!findings.advice.empty()) {
        const Design design = designOf(recording, {}, options.mostEvents);
        for (Advice& advice : findings.advice) {
            addElements(advice, design, recording);
            if (design.isGenerated() && !advice.elements.empty()) {
                addRequest(advice, design);
            }
        }
        if (design.isStale) {
            findings.notes.push_back(
                {"note.stale-map", "The trace map is older than its model, so the elements may be out of date."});
        }
    }
    return findings;
}

Message describeGain(const Advice& advice, std::optional<Nanoseconds> runNs)
{
    if (!advice.gainNs) {
        return advice.fixesFailure ? Message{"gain.failure", "Lets the launch run."}
                                   : Message{"gain.unknown", "The gain is unknown."};
    }
    if (runNs == 0) {
        const std::vector gain{formatDuration(*advice.gainNs)};
        return advice.isUpperBound ? Message{"gain.alone-at-most", "Saves up to {0}.", gain}
                                   : Message{"gain.alone", "Saves about {0}.", gain};
    }
    if (!runNs) {
        const std::vector gain{formatDuration(*advice.gainNs)};
        return advice.isUpperBound
                   ? Message{"gain.part-at-most", "Saves up to {0} in the part of the run that was read.", gain}
                   : Message{"gain.part", "Saves about {0} in the part of the run that was read.", gain};
    }
    const double share = static_cast<double>(*advice.gainNs) / static_cast<double>(std::max<Nanoseconds>(*runNs, 1));
    const std::vector figures{formatDuration(*advice.gainNs), formatPercent(std::min(share, 1.0))};
    if (advice.isUpperBound) {
        return {"gain.at-most", "Saves up to {0}, {1} of the run.", figures};
    }
    return advice.basis == Basis::Measured ? Message{"gain.measured", "Saves {0}, {1} of the run.", figures}
                                           : Message{"gain.predicted", "Saves about {0}, {1} of the run.", figures};
}

} // namespace warpline
