// Writes a process's memory traces, and what follows from them: patterns, working sets and sharing.
#include "model/capture/probes/process_objects.h"
#include "model/capture/probes/streams.h"
#include "model/core/progress.h"
#include "model/core/units.h"
#include "model/memory/patterns.h"
#include "model/memory/sharing.h"

#include <cmath>
#include <fmt/format.h>

namespace warpline {
namespace {

constexpr std::int64_t stepsPerProcess = 100'000'000;

// A line at the border between two threads' parts of an array is shared too, but is little of what its source line
// does.
constexpr std::int64_t leastContention = 100;
constexpr double leastShareOfLine = 0.1;

template <typename Numbers>
std::string jsonList(const Numbers& numbers)
{
    return fmt::format("[{}]", fmt::join(numbers, ","));
}

template <typename Names>
std::string shortList(const Names& names, std::string_view separator)
{
    constexpr std::ptrdiff_t mostNames = 4;
    return fmt::format("{}{}",
                       fmt::join(names.begin(), std::ranges::next(names.begin(), mostNames, names.end()), separator),
                       std::ssize(names) > mostNames ? std::string(separator) + "…" : "");
}

struct TracedSite {
    ProbedModule* module;
    const Instruction* instruction;
    std::int64_t loop;
    std::array<std::int64_t, 3> place;
};

struct Use : TracedUse {
    const TracedSite* site;
    RowId row;
    std::int64_t accesses;
    std::int64_t steps = 1;
};

class TraceWriter {
public:
    TraceWriter(ProbeRun& run, std::span<ThreadBlock> threads)
        : run_(run), database_(run.destination.database), threads_(threads), footprints_(threads.size())
    {}

    void write()
    {
        for (ThreadBlock& thread : threads_) {
            streams_.push_back(finishStreams(thread));
        }
        if (std::ranges::all_of(streams_, [](const auto& streams) { return streams.empty(); })) {
            return;
        }
        objects_.emplace(objectsOf(run_, threads_));
        for (std::uint32_t thread = 0; thread < threads_.size(); ++thread) {
            for (auto& [name, module] : run_.modules) {
                writeTraces(thread, module);
                writeUntraced(thread, module);
            }
        }
        writeFootprints();
        const SharedLines shared = findSharedLines(footprints_);
        writeThreads(shared);
        writeContention(shared);
    }

private:
    const TracedSite* siteOf(ProbedModule& module, Address address)
    {
        const auto [found, isNew] = sites_.try_emplace({&module, address});
        const Function& function = module.binary->function(module.binary->survey().outlineAt(address).value_or(0));
        if (const Ordinal index = isNew ? function.instructionAt(address) : none; index != none) {
            const Ordinal loop = function.blocks[function.blockOf[index]].loop;
            const Address header = loop != none ? function.addressOf(function.loops[loop].header) : 0;
            run_.tracedLoops.emplace(&module, header);
            found->second = {&module, &function.instructions[index], orNull(static_cast<RowId>(header)),
                             run_.placeOf(module.binary->sourceOf(address))};
        }
        return found->second.module != nullptr ? &found->second : nullptr;
    }

    /// "x, y" for several, and "x or y" where memory was used again.
    std::int64_t objectsAt(std::span<const TimedAddress> places)
    {
        std::set<std::string> all;
        for (const auto& [address, interval] : places) {
            std::set<std::string_view> alternatives;
            for (const Objects::Object* object : objects_->find(address, interval)) {
                std::string& name = objectNames_[object];
                name = name.empty() ? object->name() : name;
                alternatives.insert(name);
            }
            all.insert(shortList(alternatives, " or "));
        }
        all.erase("");
        return all.empty() ? unknown : run_.destination.catalogue.name(shortList(all, ", "));
    }

    RowId insertTrace(std::uint32_t thread, const TracedSite& site, std::int64_t accesses)
    {
        const MemoryOperand& memory = site.instruction->memory;
        return database_.insert(
            "INSERT INTO memory_trace VALUES(NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0, NULL, NULL, NULL)",
            threads_[thread].thread, site.module->name, static_cast<std::int64_t>(site.instruction->address), site.loop,
            site.place[0], site.place[1], site.place[2], std::int64_t{memory.isRead ? 1 : 0},
            std::int64_t{memory.isWritten ? 1 : 0}, std::int64_t{memory.bytes}, accesses);
    }

    void writeTraces(std::uint32_t thread, ProbedModule& module)
    {
        std::map<Slot, RowId> rows;
        for (const TracedAccess& access : module.manifest.accesses) {
            const auto found = streams_[thread].find(access.stream);
            const TracedSite* site =
                found != streams_[thread].end() && found->second.width > 0 ? siteOf(module, access.address) : nullptr;
            if (site == nullptr) {
                continue;
            }
            const Stream& stream = found->second;
            if (!rows.contains(access.stream)) {
                const std::string packed = packTerms(stream.terms);
                rows[access.stream] = database_.insert("INSERT INTO memory_stream VALUES(NULL, ?, ?)",
                                                       std::int64_t{stream.width}, blobOf(packed));
            }
            const MemoryOperand& memory = site->instruction->memory;
            const AddressTrace trace{stream.terms, stream.width, access.form};
            const TraceSummary summary = summarise(trace, memory.bytes);
            // Past the limit, the trips of a loop are taken to have gone on as before.
            const double perTuple =
                summary.tuples > 0 ? static_cast<double>(summary.accesses) / static_cast<double>(summary.tuples) : 1;
            const std::int64_t accesses = stream.isCut ? std::llround(perTuple * static_cast<double>(stream.tuples))
                                                       : static_cast<std::int64_t>(summary.accesses);
            const RowId row = insertTrace(thread, *site, accesses);
            database_.run("UPDATE memory_trace SET kept = ?, splits = ?, stream = ?, form = ? WHERE id = ?",
                          static_cast<std::int64_t>(summary.accesses), static_cast<std::int64_t>(summary.splitAccesses),
                          rows[access.stream], blobOf(std::span(&access.form, 1)), row);
            writePatterns(row, summary);
            uses_.push_back({{trace, memory.bytes, thread, memory.isWritten}, site, row, accesses});
        }
    }

    void writePatterns(RowId trace, const TraceSummary& summary)
    {
        for (const StridePattern& pattern : summary.patterns) {
            const auto listOf = [&pattern](const std::vector<std::int64_t>& numbers) {
                return pattern.isIrregular ? std::nullopt : std::optional(jsonList(numbers));
            };
            database_.run("INSERT INTO memory_pattern VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?)", trace,
                          listOf(pattern.strides), listOf(pattern.trips), std::int64_t{pattern.tripsVary ? 1 : 0},
                          static_cast<std::int64_t>(pattern.accesses), static_cast<std::int64_t>(pattern.start),
                          objectsAt(pattern.landmarks), std::int64_t{pattern.firstInterval},
                          std::int64_t{pattern.lastInterval});
        }
    }

    void writeUntraced(std::uint32_t thread, ProbedModule& module)
    {
        for (const ProbeTally& tally : module.manifest.tallies) {
            const auto count =
                tally.role == ProbeTally::Role::Untraced ? threads_[thread].at<std::int64_t>(tally.slot) : 0;
            if (const TracedSite* site = count > 0 ? siteOf(module, tally.address) : nullptr) {
                database_.run("UPDATE memory_trace SET remark = ? WHERE id = ?", module.manifest.texts[tally.name],
                              insertTrace(thread, *site, count));
            }
        }
    }

    void writeFootprints()
    {
        const auto loopOf = [](const Use& use) {
            return std::tuple(use.thread, use.site->module->name, use.site->loop);
        };
        std::ranges::stable_sort(uses_, {}, loopOf);
        std::int64_t steps = stepsPerProcess;
        Footprint inLoop;
        for (std::size_t index = 0; index < uses_.size(); ++index) {
            Use& use = uses_[index];
            // One trace may take several times its part, and leaves what it does not need to the others.
            const std::int64_t allowed =
                steps / std::max<std::int64_t>(std::ssize(uses_) - static_cast<std::int64_t>(index), 8) * 4;
            std::int64_t left = allowed;
            isPartial_ = !inLoop.add(use.trace, use.bytes, use.site->instruction->memory.isRead, use.isStore, left) ||
                         isPartial_;
            use.steps = std::max<std::int64_t>(allowed - left, 1);
            steps -= use.steps;
            if (index + 1 == uses_.size() || loopOf(uses_[index + 1]) != loopOf(use)) {
                if (use.site->loop != unknown) {
                    database_.run("INSERT INTO memory_loop VALUES(?, ?, ?, ?)", use.site->module->name, use.site->loop,
                                  threads_[use.thread].thread, static_cast<std::int64_t>(inLoop.bytes()));
                }
                footprints_[use.thread].add(std::exchange(inLoop, {}));
            }
        }
    }

    [[nodiscard]] std::string numbersOf(std::span<const std::int64_t> positions) const
    {
        std::vector<std::int32_t> numbers;
        std::ranges::transform(positions, std::back_inserter(numbers),
                               [this](std::size_t one) { return threads_[one].head().number; });
        return jsonList(numbers);
    }

    void writeThreads(const SharedLines& shared)
    {
        std::vector<std::int64_t> sharedBytes(threads_.size());
        for (const auto& [sharers, lines] : shared.counts) {
            database_.run("INSERT INTO memory_sharers VALUES(?, ?, ?, ?)", threads_[0].process,
                          numbersOf(sharers.loaders), numbersOf(sharers.storers), static_cast<std::int64_t>(lines));
            std::set<std::size_t> all(sharers.loaders.begin(), sharers.loaders.end());
            all.insert(sharers.storers.begin(), sharers.storers.end());
            for (const std::size_t thread : all) {
                sharedBytes[thread] += static_cast<std::int64_t>(lines * lineBytes);
            }
        }
        for (std::size_t thread = 0; thread < threads_.size(); ++thread) {
            const wire::ProbeBlock& head = threads_[thread].head();
            if (!streams_[thread].empty()) {
                database_.run("INSERT OR REPLACE INTO memory_thread VALUES(?, ?, ?, ?, ?, ?)", threads_[thread].thread,
                              std::int64_t{head.number}, head.cpu >= 0 ? head.cpu : unknown,
                              static_cast<std::int64_t>(footprints_[thread].bytes()), sharedBytes[thread],
                              std::int64_t{isPartial_ ? 1 : 0});
            }
        }
    }

    void writeContention(const SharedLines& shared)
    {
        std::ranges::stable_sort(uses_, std::greater(), [](const Use& use) { return use.accesses / use.steps; });
        const Contentions found = findContention(std::vector<TracedUse>(uses_.begin(), uses_.end()), shared.contested);
        if (found.isPartial) {
            run_.destination.catalogue.setProperty("sharing_is_partial", std::int64_t{1});
        }
        struct Total {
            std::int64_t lines = 0;
            std::int64_t accesses = 0;
            std::set<std::int64_t> threads;
            const TracedSite* other = nullptr;
        };
        using SourcePlace = decltype(TracedSite::place);
        std::map<SourcePlace, std::vector<std::int64_t>> storesByLine; // For each thread.
        for (const Use& use : uses_) {
            storesByLine.try_emplace(use.site->place, threads_.size()).first->second[use.thread] +=
                use.isStore ? use.accesses : 0;
        }
        std::map<std::tuple<bool, std::int64_t, SourcePlace>, Total> totals;
        for (const Contention& line : found.lines) {
            const std::array<TimedAddress, 2> both{{{line.address, line.interval}, {line.otherAddress, line.interval}}};
            Total& total = totals[{line.isFalse, objectsAt(std::span(both).first(line.isFalse ? 2 : 1)),
                                   uses_[line.storer].site->place}];
            ++total.lines;
            total.accesses += static_cast<std::int64_t>(line.accesses);
            total.threads.insert(line.threads.begin(), line.threads.end());
            total.other = uses_[line.other].site;
        }
        for (const auto& [key, total] : totals) {
            const auto& [isFalse, object, place] = key;
            const auto stores = static_cast<double>(std::ranges::max(storesByLine[place]));
            if (total.accesses >= leastContention &&
                (!isFalse || static_cast<double>(total.accesses) >= leastShareOfLine * stores)) {
                database_.run("INSERT INTO memory_contention VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                              threads_[0].process, std::int64_t{isFalse ? 1 : 0}, object,
                              numbersOf(std::vector(total.threads.begin(), total.threads.end())), total.lines,
                              total.accesses, place[0], place[1], place[2], total.other->place[1],
                              total.other->place[2]);
            }
        }
    }

    ProbeRun& run_;
    Database& database_;
    std::span<ThreadBlock> threads_;
    std::vector<std::map<Slot, Stream>> streams_;
    std::optional<Objects> objects_;
    std::map<const Objects::Object*, std::string> objectNames_;
    std::map<std::pair<ProbedModule*, Address>, TracedSite> sites_;
    std::vector<Use> uses_;
    std::vector<Footprint> footprints_;
    bool isPartial_ = false;
};

} // namespace

void writeTraces(ProbeRun& run, std::span<ThreadBlock> threads)
{
    TraceWriter(run, threads).write();
    const std::uint64_t limit = threads[0].head().traceLimitWords * std::uint64_t{8};
    if (run.destination.database.integer("SELECT 1 FROM memory_trace WHERE kept < accesses AND stream IS NOT NULL")) {
        run.destination.catalogue.addWarning(fmt::format(
            "Some irregular traces stopped at {} each, and were only counted from there. --trace-limit raises that.",
            formatBytes(static_cast<std::int64_t>(limit))));
    }
}

} // namespace warpline
