// Writes Chrome trace JSON, with Kineto's categories and arguments so that tools for PyTorch's traces read it too.
#include "model/analysis/event_walk.h"
#include "model/core/markup.h"
#include "model/formats/common/exporter.h"
#include "model/recording/events.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <set>

namespace warpline::formats {
namespace {

// Above every pid and tid of Linux.
constexpr std::int64_t firstMadeUpId = 1 << 23;

std::string inMicroseconds(Nanoseconds timeNs)
{
    return fmt::format("{}{}.{:03}", timeNs < 0 ? "-" : "", std::abs(timeNs / 1000), std::abs(timeNs % 1000));
}

/// With a comma in front. Nothing for what is unknown.
std::string member(std::string_view key, std::int64_t value)
{
    return value != unknown ? fmt::format(",\"{}\":{}", key, value) : "";
}

std::string shapeArguments(const Recording& recording, RowId id, RowId name)
{
    const LaunchShape shape = shapeOf(recording, id);
    std::string text = member("registers per thread", shape.registers) + member("shared memory", shape.sharedBytes);
    text += shape.instrumented != 0 ? member("instrumented", 1) : "";
    const auto isKnown = [](const std::array<std::int64_t, 3>& sides) { return std::ranges::min(sides) > 0; };
    std::array grid = shape.items;
    bool isWhole = isKnown(shape.block);
    for (std::size_t axis = 0; axis < 3 && isKnown(shape.block) && isKnown(shape.items); ++axis) {
        grid.at(axis) = ((shape.items.at(axis) - 1) / shape.block.at(axis)) + 1;
        isWhole = isWhole && shape.items.at(axis) % shape.block.at(axis) == 0;
    }
    text += isKnown(shape.block) && isKnown(grid) ? fmt::format(",\"grid\":[{}]", fmt::join(grid, ",")) : "";
    text += isKnown(shape.block) ? fmt::format(",\"block\":[{}]", fmt::join(shape.block, ",")) : "";
    text += isKnown(shape.items) && !isWhole ? fmt::format(",\"items\":[{}]", fmt::join(shape.items, ",")) : "";
    return text + (shape.kernel != name && shape.kernel != 0
                       ? ",\"raw_name\":" + jsonString(recording.name(shape.kernel))
                       : "");
}

class ChromeWriter {
public:
    ChromeWriter(const Recording& recording, const Path& output) : recording_(recording), file_(output)
    {
        for (EventOwner& owner : ownersOf(recording)) {
            owners_.emplace(owner.key, std::move(owner));
        }
    }

    void write()
    {
        file_ << R"({"displayTimeUnit":"ns","traceEvents":[)";
        for (const auto& [key, value] : ownFactsOf(recording_)) {
            emit(fmt::format(R"("ph":"M","name":"warpline_fact","pid":0,"tid":0,"args":{{"key":{},"value":{}}})",
                             jsonString(key), jsonString(value)));
        }
        walkEvents(recording_, [this](const WalkedEvent& event) { add(event); });
        file_ << "\n]}\n";
        file_.finish();
    }

private:
    void emit(std::string_view members)
    {
        file_ << (std::exchange(isFirst_, false) ? "\n{" : ",\n{") << members << "}";
    }

    /// Keeps the real one where no other machine or layer has taken it.
    std::int64_t idFor(std::int64_t wanted, std::set<std::int64_t>& taken)
    {
        return wanted > 0 && wanted < firstMadeUpId && taken.insert(wanted).second ? wanted : firstMadeUpId + madeUp_++;
    }

    std::int64_t pidOf(const EventOwner& owner)
    {
        const auto [known, isNew] = pids_.try_emplace({owner.process, owner.isStream(), owner.device});
        if (isNew) {
            known->second = idFor(owner.isStream() ? unknown : owner.pid, takenPids_);
            const auto device = recording_.database().text("SELECT name FROM device WHERE id = ?", owner.device);
            const std::string title = owner.isStream()
                                          ? fmt::format("{} of {}", device.value_or("Device"), owner.processTitle())
                                          : owner.processTitle();
            emit(fmt::format(R"("ph":"M","name":"process_name","pid":{},"tid":0,"args":{{"name":{}}})", known->second,
                             jsonString(title)));
        }
        return known->second;
    }

    /// The members "pid" and "tid". A row's first use names it.
    const std::string& rowOf(const WalkedEvent& event)
    {
        const auto [known, isNew] = rows_.try_emplace({event.owner, event.layer});
        if (isNew) {
            const EventOwner& owner = owners_.at(event.owner);
            const std::int64_t pid = pidOf(owner);
            known->second =
                fmt::format(R"("pid":{},"tid":{})", pid,
                            idFor(owner.isStream() || event.layer > 0 ? unknown : owner.number, takenTids_));
            const std::string place = owner.isStream()
                                          ? member("device", owner.device) + member("stream", owner.number)
                                          : fmt::format(R"(,"tid":"{}","key":{},"value":{})",
                                                        owner.number != unknown ? std::to_string(owner.number) : "",
                                                        owner.key, jsonString(owner.name));
            emit(fmt::format(
                R"("ph":"M","name":"thread_name",{},"args":{{"name":{},"warpline_process":{},"host":{},"command":{}{}{}{}}})",
                known->second,
                jsonString(owner.title() + (event.layer > 0 ? fmt::format(" ({})", event.layer + 1) : "")),
                owner.process, jsonString(owner.host), jsonString(owner.command), member("pid", owner.pid),
                member("rank", owner.rank), place));
        }
        return known->second;
    }

    template <typename Make>
    static const std::string& cached(std::unordered_map<RowId, std::string>& texts, RowId id, const Make& make)
    {
        const auto found = texts.find(id);
        return found != texts.end() ? found->second : texts[id] = make();
    }

    const std::string& siteOf(RowId stack)
    {
        return cached(sites_, stack, [&] {
            Query site = recording_.database().query(
                "SELECT f.path, c.line FROM stack c JOIN source_file f ON f.id = c.file WHERE c.id = ?", stack);
            return site.next() ? ",\"file\":" + jsonString(site.text(0)) + member("line", site.integer(1)) : "";
        });
    }

    void addArrowEnd(const WalkedEvent& event, bool isStart, std::string_view category, std::int64_t id)
    {
        emit(fmt::format(R"("ph":{0},"cat":"{1}","name":"{1}","id":{2},{3},"ts":{4})",
                         isStart ? R"("s")" : R"("f","bp":"e")", category, id, rowOf(event),
                         inMicroseconds(event.startNs)));
    }

    void addInstant(const WalkedEvent& event, std::string_view name)
    {
        const bool isSend = event.kind == WalkedKind::Send;
        const std::string own = !event.isMessage()
                                    ? fmt::format(R"("cat":"mark","name":{})", name)
                                    : fmt::format(R"("cat":"{0}","name":"{0}","args":{{"peer":{1},"key":{2}{3}}})",
                                                  isSend ? "message_sent" : "message_received", event.detail,
                                                  event.call, member("bytes", event.amount));
        emit(fmt::format(R"("ph":"i","s":"t",{},{},"ts":{})", own, rowOf(event), inMicroseconds(event.startNs)));
        if (event.isMessage()) {
            addArrowEnd(event, isSend, "message", (std::int64_t{1} << 40U) + event.id);
        }
    }

    void add(const WalkedEvent& event)
    {
        constexpr std::array directions{"", " HtoD", " DtoH", " DtoD", " HtoH", " PtoP"};
        std::string name = cached(names_, event.name, [&] { return jsonString(recording_.name(event.name)); });
        if (event.isMessage() || event.kind == WalkedKind::Mark) {
            addInstant(event, name);
            return;
        }
        std::string arguments = member("correlation", orNull(event.call)) + siteOf(event.stack);
        const char* category = event.kind == WalkedKind::Detached ? "detached_range" : "range";
        if (event.kind == WalkedKind::Call) {
            category = name.starts_with("\"cu") || name.starts_with("\"hip") ? "cuda_runtime" : "api_call";
            arguments += member("status", event.amount);
        } else if (event.kind == WalkedKind::Launch) {
            category = "kernel";
            arguments +=
                cached(shapes_, event.detail, [&] { return shapeArguments(recording_, event.detail, event.name); }) +
                member("graph node id", event.amount);
        } else if (event.kind == WalkedKind::Transfer) {
            category = "gpu_memcpy";
            const std::string memory = recording_.name(event.hostMemory);
            name = jsonString(fmt::format("Memcpy{}{}", directions.at(event.detail),
                                          memory.empty()        ? ""
                                          : memory == "managed" ? " (migration)"
                                                                : " (" + memory + ')'));
            arguments += member("bytes", event.amount) + member("to_device", event.toDevice);
        } else if (event.kind == WalkedKind::Operation) {
            const auto operation = static_cast<OperationKind>(event.detail);
            category = operation == OperationKind::Fill              ? "gpu_memset"
                       : operation == OperationKind::Synchronisation ? "cuda_sync"
                                                                     : "gpu_operation";
            arguments += member("bytes", event.amount);
        }
        if (const EventOwner& owner = owners_.at(event.owner); event.isWork()) {
            arguments += member("device", owner.device) + member("stream", owner.number);
        }
        arguments += event.durationNs == unknown ? R"(,"kind":"unknown duration")" : "";
        emit(fmt::format(R"("ph":"X","cat":"{}","name":{},{},"ts":{},"dur":{},"args":{{{}}})", category, name,
                         rowOf(event), inMicroseconds(event.startNs), inMicroseconds(event.endNs - event.startNs),
                         std::string_view(arguments).substr(arguments.empty() ? 0 : 1)));
        addArrows(event);
    }

    /// Streams are walked before threads, so a call knows by then how many arrows leave it.
    void addArrows(const WalkedEvent& event)
    {
        if (event.call <= 0 || event.call > INT32_MAX) {
            return;
        }
        // Each piece of a graph has an arrow of its own, or they would be drawn as one chain.
        const auto idOf = [&event](std::int64_t piece) { return (piece << 41U) + event.call; };
        arrows_.resize(std::max<std::size_t>(arrows_.size(), event.call + 1));
        std::uint16_t& arrows = arrows_[event.call];
        if (event.isWork() && arrows < mostArrowsOfACall) {
            addArrowEnd(event, false, "ac2g", idOf(arrows++));
        }
        for (std::int64_t piece = 0; !event.isWork() && piece < arrows; ++piece) {
            addArrowEnd(event, true, "ac2g", idOf(piece));
        }
    }

    static constexpr std::uint16_t mostArrowsOfACall = 4096; ///< Keeps the ids within what JavaScript counts exactly.

    const Recording& recording_;
    OutputFile file_;
    bool isFirst_ = true;
    std::unordered_map<RowId, EventOwner> owners_;
    std::map<std::tuple<RowId, bool, std::int64_t>, std::int64_t> pids_;
    std::map<std::pair<RowId, std::size_t>, std::string> rows_;
    std::set<std::int64_t> takenPids_;
    std::set<std::int64_t> takenTids_;
    std::int64_t madeUp_ = 0;
    std::unordered_map<RowId, std::string> names_;
    std::unordered_map<RowId, std::string> sites_;
    std::unordered_map<RowId, std::string> shapes_;
    std::vector<std::uint16_t> arrows_; ///< By call.
};

} // namespace

void exportChrome(const Recording& recording, const Path& output)
{
    ChromeWriter(recording, output).write();
}

} // namespace warpline::formats
