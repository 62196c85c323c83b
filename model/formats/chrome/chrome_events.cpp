#include "model/formats/chrome/chrome_events.h"

#include "model/core/command_line.h"
#include "model/core/units.h"
#include "model/formats/common/decimal.h"
#include "model/formats/common/vocabulary.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline::formats {
namespace {

enum Field : std::uint8_t {
    Phase,
    Category,
    Name,
    Pid,
    Tid,
    Start,
    Duration,
    Id,
    GlobalId,
    Scope,
    Title,
    Correlation,
    Sequence,
    DeviceNumber,
    StreamNumber,
    Grid,
    Block,
    Registers,
    SharedBytes,
    Instrumented,
    Bytes,
    BeginNs,
    EndNs,
    HostPid,
    Items,
    FlatItems,
    FlatBlock,
    RawName,
    File,
    Line,
    Status,
    ToDevice,
    GraphNode,
    Kind,
    Own,
    OwnRank,
    OwnHost,
    OwnTid,
    OwnCommand,
    OwnKey,
    OwnValue
};

constexpr std::array<std::string_view, OwnValue + 1> fieldPaths{"ph",
                                                                "cat",
                                                                "name",
                                                                "pid",
                                                                "tid",
                                                                "ts",
                                                                "dur",
                                                                "id|id2.local",
                                                                "id2.global",
                                                                "scope",
                                                                "args.name",
                                                                "args.correlation",
                                                                "args.Sequence number",
                                                                "args.device|args.dev-id|args.gpu-id",
                                                                "args.stream|args.stream-id",
                                                                "args.grid",
                                                                "args.block",
                                                                "args.registers per thread|args.vgpr|args.arch_vgpr",
                                                                "args.shared memory|args.lds",
                                                                "args.instrumented",
                                                                "args.bytes|args.size",
                                                                "args.BeginNs",
                                                                "args.EndNs",
                                                                "args.pid",
                                                                "args.items",
                                                                "args.grd",
                                                                "args.wgr",
                                                                "args.raw_name",
                                                                "args.file",
                                                                "args.line",
                                                                "args.status",
                                                                "args.to_device|args.toDevice|args.peer",
                                                                "args.graph node id",
                                                                "args.kind",
                                                                "args.warpline_process",
                                                                "args.rank",
                                                                "args.host",
                                                                "args.tid",
                                                                "args.command",
                                                                "args.key",
                                                                "args.value"};

constexpr int microseconds = 3;

struct Meaning {
    Role role = Role::Range;
    OperationKind operation = OperationKind::Other;
    bool isPyTorchs = false;
    bool isAside = false; ///< The profiler's own, or a copy of a host's range on a device's row.
};

Meaning meaningOf(std::string_view category)
{
    static const std::unordered_map<std::string_view, Meaning> meanings{
        {"cpu_op", {.role = Role::Operator, .isPyTorchs = true}},
        {"Operator", {.role = Role::Operator, .isPyTorchs = true}},
        {"python_function", {.role = Role::PythonFrame, .isPyTorchs = true}},
        {"user_annotation", {.isPyTorchs = true}},
        {"cuda_runtime", {Role::Call}},
        {"cuda_driver", {Role::Call}},
        {"xpu_runtime", {Role::Call}},
        {"Runtime", {Role::Call}},
        {"api_call", {Role::Call}},
        {"kernel", {Role::Launch}},
        {"Kernel", {Role::Launch}},
        {"gpu_memcpy", {Role::Transfer}},
        {"Memcpy", {Role::Transfer}},
        {"gpu_memset", {Role::Operation, OperationKind::Fill}},
        {"Memset", {Role::Operation, OperationKind::Fill}},
        {"cuda_sync", {Role::Operation, OperationKind::Synchronisation}},
        {"gpu_operation", {Role::Operation}},
        {"detached_range", {Role::Detached}},
        {"Trace", {.isAside = true}},
        {"overhead", {.isAside = true}},
        {"gpu_user_annotation", {.isAside = true}},
        {"cuda_profiler_range", {.isAside = true}}};
    const auto found = meanings.find(category);
    return found != meanings.end() ? found->second : Meaning();
}

std::int64_t numberOr(std::string_view text, std::int64_t otherwise)
{
    return scaledDecimal(text).value_or(otherwise);
}

} // namespace

ChromeEvents::ChromeEvents(Staging& staging)
    : staging_(staging), owner_(staging.process(unknown, "devices")),
      firstTrack_(static_cast<Index>(staging.tracks.size()))
{}

JsonPaths ChromeEvents::paths()
{
    return fieldPaths;
}

void ChromeEvents::markAsKineto()
{
    StagedInput& input = staging_.input();
    if (!std::exchange(isKineto_, true)) {
        input.holdsKernels = input.holdsTransfers = true;
        input.format = "PyTorch profiler";
    }
}

ChromeEvents::Row& ChromeEvents::rowOf(const JsonRecord& event)
{
    const std::string_view pid = event.text(Pid);
    const std::string_view tid = event.text(Tid);
    if (latestRow_ == nullptr || latestRow_->pid != pid || latestRow_->tid != tid) {
        latestRow_ =
            &rows_.try_emplace(std::string(pid).append(1, '\n').append(tid), Row{std::string(pid), std::string(tid)})
                 .first->second;
    }
    return *latestRow_;
}

Index ChromeEvents::processOf(const std::string& pid)
{
    Index& process = processes_[pid];
    return process != 0 ? process : process = staging_.process(numberOr(pid, unknown), pid);
}

Index ChromeEvents::threadOf(const JsonRecord& event)
{
    Row& row = rowOf(event);
    if (row.track == 0 || staging_.tracks[row.track].isStream) {
        const Index thread = staging_.thread(processOf(row.pid), numberOr(row.tid, unknown), row.tid);
        row.track = row.track == 0 ? thread : row.track;
        return thread;
    }
    return row.track;
}

Index ChromeEvents::sideThreadOf(const JsonRecord& event)
{
    const bool isOnDevice = event.text(Category).starts_with("gpu_") || event.text(Category).starts_with("cuda_");
    const std::string name =
        isOnDevice ? fmt::format("Device {}, stream {}", event.text(Pid), event.text(Tid)) : "Profiler";
    const Index thread = staging_.thread(owner_, unknown, name);
    staging_.tracks[thread].name = name;
    return thread;
}

Index ChromeEvents::streamOf(const JsonRecord& event)
{
    Row& row = rowOf(event);
    if (staging_.input().originNs && staging_.tracks[row.track].isStream) {
        return row.track;
    }
    const Index process = event.has(HostPid) ? processOf(std::string(event.text(HostPid))) : owner_;
    const std::int64_t stream =
        numberOr(event.text(StreamNumber), numberOr(row.tid.substr(row.tid.rfind(' ') + 1), unknown));
    const Index track =
        staging_.stream(process, staging_.device(event.number(event.has(DeviceNumber) ? DeviceNumber : Pid)), stream);
    row.track = row.track == 0 || staging_.tracks[row.track].isStream ? track : row.track;
    return track;
}

Index ChromeEvents::siteOf(const JsonRecord& event)
{
    const std::int64_t line = event.number(Line);
    return line > 0 && line <= INT32_MAX && event.has(File)
               ? staging_.stack({{.file = std::string(event.text(File)), .line = static_cast<int>(line)}})
               : 0;
}

std::int64_t ChromeEvents::keyOf(std::string_view key)
{
    return static_cast<std::int64_t>(std::hash<std::string_view>()(key) >> 1U);
}

void ChromeEvents::add(const JsonRecord& event)
{
    const char phase = event.text(Phase).empty() ? '\0' : event.text(Phase).front();
    const StagedEvent staged{.startNs = event.number(Start, microseconds)};
    const auto isAmong = [phase](std::string_view phases) { return phases.find(phase) != std::string_view::npos; };
    if (phase == 'X') {
        addSlice(event, staged);
    } else if (isAmong("stf")) {
        addFlow(event, staged, phase);
    } else if (isAmong("BEbeSF")) {
        addEdge(event, staged, phase);
    } else if (isAmong("iIRnTp")) {
        addInstant(event, staged);
    } else if (phase == 'M') {
        addMetadata(event);
    } else if (phase != '\0') {
        ++passedOver_[phase == 'C' ? "counter values" : phase == 'P' ? "samples" : "objects and other records"];
    } else if (event.has(Name) || event.has(Start)) {
        staging_.lose(loss::malformed);
    }
}

void ChromeEvents::addMetadata(const JsonRecord& event)
{
    if (event.text(Name).starts_with("warpline_") || event.has(Own)) {
        addOwnMetadata(event);
    } else if (event.text(Name) == "process_name") {
        processNames_[std::string(event.text(Pid))] = event.text(Title);
    } else if (event.text(Name) == "thread_name") {
        rowOf(event).name = event.text(Title);
    }
}

/// chrome_export.cpp writes these first.
void ChromeEvents::addOwnMetadata(const JsonRecord& event)
{
    const std::string key(event.text(OwnKey));
    if (event.has(Own)) {
        const Index process = staging_.process(event.number(HostPid), event.text(Own));
        staging_.processes[process].rank = event.number(OwnRank);
        staging_.processes[process].host = event.text(OwnHost);
        staging_.processes[process].command = event.text(OwnCommand);
        rowOf(event).track = event.has(OwnTid) ? staging_.thread(process, event.number(OwnTid), key)
                                               : staging_.stream(process, staging_.device(event.number(DeviceNumber)),
                                                                 event.number(StreamNumber));
        staging_.tracks[rowOf(event).track].name = event.text(OwnValue);
    } else {
        staging_.takeOwnFact(key, event.text(OwnValue));
    }
}

void ChromeEvents::addSlice(const JsonRecord& event, StagedEvent staged)
{
    staged.durationNs = event.text(Kind) == "unknown duration" ? unknown : event.number(Duration, microseconds);
    if (event.has(BeginNs) && event.has(EndNs)) {
        addRocprofSlice(event, staged);
        return;
    }
    const std::string_view category = event.text(Category);
    const Meaning meaning = meaningOf(category);
    staged.role = category == "Runtime" && !event.has(Correlation) ? Role::Range : meaning.role;
    staged.operation = meaning.operation;
    staged.stack = event.has(File) ? siteOf(event) : 0;
    if (staged.role >= Role::Call) {
        staged.link =
            event.has(Correlation) ? std::clamp<std::int64_t>(event.number(Correlation), -1, INT64_MAX - 1) + 1 : 0;
    } else if (staged.role == Role::Operator && event.has(Sequence)) {
        staged.link = std::clamp<std::int64_t>(event.number(Sequence), -1, INT64_MAX - 1) + 1;
    }
    if (staged.role > Role::Call) {
        addWork(event, staged);
        return;
    }
    if (meaning.isPyTorchs) {
        markAsKineto();
    }
    const bool isCall = staged.role == Role::Call;
    isAmd_ = isAmd_ || (isCall && event.text(Name).starts_with("hip"));
    staged.amount = isCall ? event.number(Status) : unknown;
    staged.track = meaning.isAside && isKineto_ ? sideThreadOf(event) : threadOf(event);
    if (const Index process = staging_.tracks[staged.track].process;
        process != owner_ && (isCall ? !hasCalls_ : caller_ == 0)) {
        caller_ = process;
        hasCalls_ = isCall;
    }
    staged.name = meaning.isAside && category == "gpu_user_annotation"
                      ? staging_.name(std::string(event.text(Name)) + " (on the device)")
                      : staging_.name(event.text(Name));
    staging_.add(staged);
}

/// rocprof tells its kinds of event apart by the names of made-up processes.
void ChromeEvents::addRocprofSlice(const JsonRecord& event, StagedEvent staged)
{
    StagedInput& input = staging_.input();
    input.format = "rocprof";
    input.holdsKernels = input.holdsTransfers = isAmd_ = true;
    staged.startNs = event.number(BeginNs);
    staged.durationNs = timeBetween(staged.startNs, event.number(EndNs));
    const std::string& group = processNames_[std::string(event.text(Pid))];
    const std::string_view name = event.text(Name);
    if (group == "COPY" || group.starts_with("GPU")) {
        const bool isCopy = name.starts_with("Copy") || name.starts_with("async-copy");
        const bool isKernel =
            group != "COPY" && name != "Unknown command type" && name != "<barrier packet>" && name != "FillBuffer";
        staged.role = isKernel ? Role::Launch : isCopy ? Role::Transfer : Role::Operation;
        staged.operation = name == "FillBuffer" ? OperationKind::Fill : OperationKind::Other;
        addWork(event, staged);
        return;
    }
    Row& row = rowOf(event);
    row.track = row.track != 0
                    ? row.track
                    : staging_.thread(processOf(std::string(event.text(HostPid))), numberOr(row.tid, unknown), row.tid);
    staged.track = threadOf(event);
    staged.role = group.ends_with("API") ? Role::Call : Role::Range;
    staged.name = staging_.name(name);
    staging_.add(staged);
}

void ChromeEvents::addWork(const JsonRecord& event, StagedEvent staged)
{
    const std::string_view name = event.text(Name);
    staged.track = streamOf(event);
    if (staged.role == Role::Launch) {
        StagedShape shape{{.block = event.sides(Block),
                           .registers = event.number(Registers),
                           .sharedBytes = event.number(SharedBytes),
                           .instrumented = event.number(Instrumented)}};
        shape.setGrid(event.sides(Grid));
        shape.items = event.has(Items) ? event.sides(Items) : shape.items;
        if (event.has(FlatItems)) {
            shape.items = {event.number(FlatItems), 1, 1};
            shape.block = {event.number(FlatBlock), 1, 1};
        }
        staged.detail = staging_.shape(staging_.name(event.has(RawName) ? event.text(RawName) : name), shape);
        staged.amount = event.number(GraphNode);
    } else if (staged.role == Role::Transfer) {
        staged.amount = event.number(Bytes);
        staged.direction = directionIn(std::string(name).append(event.text(Kind)));
        staged.hostMemory = hostMemoryIn(name);
        staged.detail = staging_.device(event.number(ToDevice));
    } else {
        staged.amount = event.number(Bytes);
        staged.name = staging_.name(name);
    }
    staging_.add(staged);
}

void ChromeEvents::addEdge(const JsonRecord& event, StagedEvent staged, char phase)
{
    const bool isNested = phase == 'B' || phase == 'E';
    const bool isEnd = phase == 'E' || phase == 'e' || phase == 'F';
    staged.track = threadOf(event);
    staged.role = isEnd ? Role::End : isNested ? Role::Range : Role::Detached;
    staged.name = phase == 'E' ? 0 : staging_.name(event.text(Name));
    // Only the older S and F may end in another process, unless the id says that it is global.
    const bool isGlobal = event.has(GlobalId) || phase == 'S' || phase == 'F';
    staged.link = isNested
                      ? -std::int64_t{staged.track}
                      : keyOf(fmt::format("{}\n{}\n{}\n{}{}", isGlobal ? "" : event.text(Pid), event.text(Category),
                                          event.text(Scope), event.text(Id), event.text(GlobalId)));
    staging_.addEdge(staged);
}

void ChromeEvents::addInstant(const JsonRecord& event, StagedEvent staged)
{
    const std::string_view category = event.text(Category);
    const bool isMessage =
        (category == "message_sent" || category == "message_received") && event.number(ToDevice) >= 0;
    staged.role = !isMessage ? Role::Mark : category == "message_sent" ? Role::Send : Role::Receipt;
    staged.track = isKineto_ && event.number(Pid) == unknown ? sideThreadOf(event) : threadOf(event);
    staged.durationNs = 0;
    staged.name = staging_.name(event.text(Name));
    if (isMessage) {
        staged.detail = static_cast<Index>(event.number(ToDevice));
        staged.amount = event.number(Bytes);
        staged.link = std::max<std::int64_t>(event.number(OwnKey), 0);
    }
    staging_.add(staged);
}

/// Kineto's and Warpline's arrows repeat what the events' correlation and sequence numbers say.
void ChromeEvents::addFlow(const JsonRecord& event, StagedEvent staged, char phase)
{
    const std::string_view category = event.text(Category);
    if (category == "DataFlow" && rowOf(event).track != 0) {
        staged.role = phase == 's' ? Role::FlowStart : Role::FlowEnd;
        staged.track = rowOf(event).track;
        staged.link = keyOf(event.text(Id));
        if (staged.startNs > 0) {
            staging_.add(staged);
        }
    } else if (phase == 's' && !isKineto_ && !staging_.input().originNs && category != "ac2g") {
        ++passedOver_["arrows between ranges"];
    }
}

void ChromeEvents::finish(std::int64_t rank, const std::string& host)
{
    for (const auto& [key, row] : rows_) {
        if (StagedTrack& track = staging_.tracks[row.track]; row.track != 0 && track.name.empty()) {
            track.name = row.name.empty() && track.number == unknown ? row.tid : row.name;
        }
    }
    for (const auto& [pid, index] : processes_) {
        StagedProcess& process = staging_.processes[index];
        const std::string name = processNames_.contains(pid) ? processNames_[pid] : process.pid == unknown ? pid : "";
        process.command = name.empty() ? "" : quoteArgument(name);
    }
    for (Index index = firstTrack_; index < staging_.tracks.size() && !staging_.input().originNs; ++index) {
        StagedTrack& track = staging_.tracks[index];
        track.process = track.process == owner_ && caller_ != 0 ? caller_ : track.process;
        staging_.processes[track.process].rank = rank;
        staging_.processes[track.process].host = host;
        if (track.device != 0) {
            staging_.devices[track.device].features.try_emplace("api", isAmd_ ? "hip" : "cuda");
        }
    }
    for (const auto& [what, count] : passedOver_) {
        staging_.warn(fmt::format("has {} ({}), which Warpline does not show.", what, formatCount(count)));
    }
}

} // namespace warpline::formats
