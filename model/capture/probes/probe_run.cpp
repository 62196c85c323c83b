#include "model/capture/probes/probe_run.h"

#include "model/capture/environment.h"
#include "model/capture/probes/host_speeds.h"
#include "model/capture/verdict.h"
#include "model/core/units.h"
#include "model/memory/topology.h"
#include "model/rewriting/image.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

namespace warpline {
namespace {

void addImage(ProbeRun& run, const Path& path)
{
    const auto image = ImageFile::read(path);
    auto manifest = image ? Manifest::decode(image->manifest()) : std::nullopt;
    if (!manifest) {
        run.destination.catalogue.addLoss(damagedLoss, 1);
        return;
    }
    const std::string module = image->module().substr(0, image->module().find('\0'));
    auto binary = stampOf(module) == manifest->fileStamp ? Binary::open(module) : Error();
    if (!binary) {
        markIncomplete(
            run.destination.catalogue,
            fmt::format("{} was removed or rebuilt while it ran, so what its probes found is left out.", module));
        return;
    }
    run.modules[path.filename()] = {std::move(*binary), std::move(*manifest), run.destination.catalogue.name(module)};
}

void addBlock(ProbeRun& run, const Path& path)
{
    auto block = ThreadBlock::open(path);
    if (!block) {
        return;
    }
    Destination& into = run.destination;
    const wire::ProbeBlock& head = block->head();
    const auto ticks = static_cast<std::int64_t>(head.processStartTicks);
    // A forked child has told of itself only if another collector saw it do something.
    const auto known = into.database.integer("SELECT id FROM process WHERE pid = ? AND start_ticks = ?",
                                             std::int64_t{head.pid}, ticks);
    block->process = known ? *known
                           : into.catalogue.process({hostName(), head.pid, ticks, unknown,
                                                     into.database.text("SELECT command FROM process").value_or("")});
    block->thread = into.catalogue.thread(block->process, head.tid, "");
    if (head.isShared != 0) {
        into.catalogue.addWarning("A process had more than 256 threads, so later ones count with ones that had ended.");
    }
    run.blocks.push_back(std::move(*block));
}

void writeLeftAlone(ProbeRun& run, ProbedModule& module)
{
    for (const Address entry : module.manifest.leftAlone) {
        const std::size_t number = module.binary->survey().outlineAt(entry).value_or(0);
        const auto [name, file, line] = run.placeOf(module.binary->sourceOfFunction(number));
        run.destination.database.run("INSERT OR IGNORE INTO unmoved_function VALUES(?, ?, ?, ?, ?, ?)", module.name,
                                     static_cast<std::int64_t>(entry), name, file, line,
                                     module.binary->function(number).obstacle);
    }
}

void countLosses(ProbeRun& run)
{
    Catalogue& catalogue = run.destination.catalogue;
    const auto bounded = [](std::uint64_t count) {
        return static_cast<std::int64_t>(std::min<std::uint64_t>(count, 1ULL << 48U));
    };
    for (const ThreadBlock& block : run.blocks) {
        catalogue.addLoss(escapedLoss, bounded(block.head().escapedJumps));
        catalogue.addLoss(skippedLoss, bounded(block.head().skippedProbes));
        catalogue.addLoss(unrecordedLoss, bounded(block.head().lostRecords));
        if (block.head().logIsFull != 0) {
            markIncomplete(catalogue,
                           "A thread's traces and notes filled their 256 MiB or the disk, and stopped there.");
        }
    }
    if (const auto count = run.destination.database.integer("SELECT nullif(count(*), 0) FROM unmoved_function")) {
        catalogue.addWarning(fmt::format("Functions that cannot be moved safely ran without probes: {}. `warpline show "
                                         "unmoved` has the reasons.",
                                         formatCount(*count)));
    }
}

void describeMachine(ProbeRun& run)
{
    Database& database = run.destination.database;
    const auto setReal = [&database](std::string_view key, double value) {
        Query insertion = database.query("INSERT OR REPLACE INTO property VALUES(?, ?)", key);
        insertion.bindReal(value);
        insertion.next();
    };
    if (database.integer("SELECT 1 FROM host_loop")) {
        setReal("cycle_ns", measureCycleNs());
    }
    if (database.integer("SELECT 1 FROM memory_trace WHERE splits > 0")) {
        setReal("split_load_ns", measureSplitPenaltyNs(false));
        setReal("split_store_ns", measureSplitPenaltyNs(true));
    }
    if (database.integer("SELECT 1 FROM memory_trace")) {
        run.destination.catalogue.setProperty("topology", Topology::describeThisMachine());
    }
}

} // namespace

std::string ThreadBlock::Entry::text() const
{
    const auto* start = reinterpret_cast<const char*>(words.data() + 1);
    return words.empty() ? "" : std::string(start, strnlen(start, words.size_bytes() - 8));
}

std::optional<ThreadBlock> ThreadBlock::open(const Path& path)
{
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    const auto bytes = static_cast<std::size_t>(std::max<off_t>(lseek(file.get(), 0, SEEK_END), 0));
    void* memory = bytes >= wire::firstSlot
                       ? mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_NORESERVE, file.get(), 0)
                       : MAP_FAILED;
    if (memory == MAP_FAILED) {
        return std::nullopt;
    }
    ThreadBlock block;
    block.head_.reset(static_cast<wire::ProbeBlock*>(memory), [bytes](void* start) { munmap(start, bytes); });
    wire::ProbeBlock& head = *block.head_;
    head.slotsEnd = static_cast<std::uint32_t>(std::min<std::size_t>({head.slotsEnd, bytes, wire::logStart}));
    head.openTimers = std::min<std::uint32_t>(head.openTimers, head.timers.size());
    const std::size_t logWords = bytes > wire::logStart ? std::min(head.logBytes, bytes - wire::logStart) / 8 : 0;
    constexpr std::size_t headWords = sizeof(wire::LogHead) / 8;
    for (std::span rest(static_cast<std::uint64_t*>(memory) + (logWords > 0 ? wire::logStart / 8 : 0), logWords);
         rest.size() >= headWords;) {
        const auto& entry = *reinterpret_cast<const wire::LogHead*>(rest.data());
        const std::size_t words = std::min(entry.words, rest.size() - headWords);
        block.log_.push_back({entry.kind, entry.slot, rest.subspan(headWords, words)});
        rest = rest.subspan(headWords + words);
    }
    return head.pid != 0 ? std::optional(std::move(block)) : std::nullopt;
}

std::array<std::int64_t, 3> ProbeRun::placeOf(const SourceFrame& source)
{
    return {source.function.empty() ? unknown : destination.catalogue.name(source.function),
            orNull(destination.resolver.sourceFile(source)), orNull(source.line)};
}

void ingestProbes(const Path& folder, Destination& destination)
{
    ProbeRun run{destination};
    std::set<Path> files;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
        files.insert(entry.path());
    }
    for (const Path& path : files) {
        if (path.extension() == wire::imageExtension) {
            addImage(run, path);
        } else if (path.extension() == wire::blockExtension) {
            addBlock(run, path);
        }
    }
    if (run.modules.empty()) {
        return;
    }
    destination.catalogue.setProperty("has_probes", std::int64_t{1});
    for (auto first = run.blocks.begin(); first != run.blocks.end();) {
        const auto end = std::find_if(first, run.blocks.end(), [&first](const ThreadBlock& block) {
            return block.head().image != first->head().image;
        });
        writeTraces(run, {std::exchange(first, end), end});
    }
    for (auto& [name, module] : run.modules) {
        writeLoops(run, module);
        writeLeftAlone(run, module);
    }
    writeScriptResults(run);
    countLosses(run);
    describeMachine(run);
}

} // namespace warpline
