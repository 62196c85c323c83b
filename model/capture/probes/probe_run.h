// What a run's probes have left in its folder: the modules' images, and each thread's block.
#pragma once

#include "collectors/wire/probe_block.h"
#include "model/binary/binary.h"
#include "model/capture/ingest/destination.h"
#include "model/probes/manifest.h"

namespace warpline {

struct ProbedModule {
    std::unique_ptr<Binary> binary;
    Manifest manifest;
    RowId name; ///< Its path's.
};

/// A private copy, in which what the thread left unfinished can be finished. The program may have damaged any of it.
class ThreadBlock {
public:
    struct Entry {
        wire::Logged kind;
        Slot slot;
        std::span<std::uint64_t> words;

        [[nodiscard]] std::string text() const; ///< That follows its first word.
    };

    static std::optional<ThreadBlock> open(const Path& path);

    [[nodiscard]] wire::ProbeBlock& head() const { return *head_; }
    [[nodiscard]] const std::vector<Entry>& log() const { return log_; }

    /// Zeros past the end.
    template <typename Value>
    [[nodiscard]] Value at(Slot slot) const
    {
        Value value{};
        if (slot >= wire::firstSlot && slot + sizeof(Value) <= head_->slotsEnd) {
            std::memcpy(&value, reinterpret_cast<const char*>(head_.get()) + slot, sizeof(value));
        }
        return value;
    }

    RowId process = 0;
    RowId thread = 0;

private:
    std::shared_ptr<wire::ProbeBlock> head_;
    std::vector<Entry> log_;
};

struct ProbeRun {
    Destination& destination;
    std::map<std::string, ProbedModule> modules; ///< By their images' names.
    std::vector<ThreadBlock> blocks;             ///< Those of a process together, in the order of their creation.

    /// The loops that have been traced, by their module and their header.
    std::set<std::pair<const ProbedModule*, Address>> tracedLoops;

    /// Columns for a function's name, a file and a line.
    std::array<std::int64_t, 3> placeOf(const SourceFrame& source);
};

/// Reads them into the recording. Nothing happens where the run had no probes.
void ingestProbes(const Path& folder, Destination& destination);

void writeLoops(ProbeRun& run, ProbedModule& module);
void writeScriptResults(ProbeRun& run);

/// For the threads of one process.
void writeTraces(ProbeRun& run, std::span<ThreadBlock> threads);

} // namespace warpline
