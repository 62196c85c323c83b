#include "model/capture/sampling/perf_sampler.h"

#include "collectors/wire/launcher.h"
#include "collectors/wire/process_start.h"
#include "model/capture/environment.h"
#include "model/core/command_line.h"

#include <fmt/core.h>
#include <fstream>
#include <linux/perf_event.h>

namespace warpline {
namespace {

struct MappingRecord {
    perf_event_header header;
    std::int32_t pid;
    std::int32_t tid;
    std::uint64_t start;
    std::uint64_t bytes;
    std::uint64_t fileOffset;
    std::uint64_t device;
    std::uint64_t inode;
    std::uint64_t generation;
    std::uint64_t protection;
};

std::string textAt(std::span<const std::byte> bytes, std::size_t offset)
{
    const auto rest = bytes.subspan(std::min(offset, bytes.size()));
    const auto* text = reinterpret_cast<const char*>(rest.data());
    return {text, strnlen(text, rest.size())};
}

std::vector<std::string> wordsOf(std::int32_t pid, std::string_view file)
{
    std::ifstream content(fmt::format("/proc/{}/{}", pid, file));
    std::vector<std::string> words;
    for (std::string word; std::getline(content, word, '\0');) {
        words.push_back(word);
    }
    return words;
}

RowId rowOfProcess(Destination& destination, std::int32_t pid, const std::string& name)
{
    const auto variables = wordsOf(pid, "environ");
    const auto command = wordsOf(pid, "cmdline");
    const auto ticks = static_cast<std::int64_t>(wire::processStartTicks(fmt::format("/proc/{}/stat", pid).c_str()));
    if (command.empty() || ticks == 0) { // It has ended, but a collector may have told of it.
        const auto known = destination.database.integer("SELECT max(id) FROM process WHERE pid = ?", std::int64_t{pid});
        return known ? *known
                     : destination.catalogue.process(
                           {.host = hostName(), .pid = pid, .startTicks = ticks, .command = quoteArgument(name)});
    }
    const std::int32_t rank = wire::launcherRank([&variables](const std::string& key) -> const char* {
        const auto found =
            std::ranges::find_if(variables, [&key](const std::string& entry) { return entry.starts_with(key + '='); });
        return found != variables.end() ? found->c_str() + key.size() + 1 : nullptr;
    });
    const bool hasRank =
        destination.database
            .integer("SELECT max(rank) FROM process WHERE pid = ? AND start_ticks = ?", std::int64_t{pid}, ticks)
            .has_value();
    return destination.catalogue.process({.host = hostName(),
                                          .pid = pid,
                                          .startTicks = ticks,
                                          .rank = rank >= 0 && !hasRank ? rank : unknown,
                                          .command = joinArguments(command)});
}

} // namespace

void PerfSampler::noteTask(std::uint32_t type, std::span<const std::byte> bytes)
{
    const auto [pid, parentPid, tid, parentTid] =
        fieldAt<std::array<std::int32_t, 4>>(bytes, sizeof(perf_event_header));
    if (type == PERF_RECORD_FORK) {
        if (pid != parentPid) {
            processes_[pid] = {.space = processes_[parentPid].space};
        }
        processes_[pid].threads[tid] = {.name = processes_[parentPid].threads[parentTid].name};
    } else if (const auto process = processes_.find(pid); process != processes_.end()) {
        process->second.threads.erase(tid);
        if (process->second.threads.empty()) {
            processes_.erase(process);
        }
    }
}

void PerfSampler::addSample(SampleWriter& writer, const PerfRecord& record)
{
    const auto head = fieldAt<PerfSampleHead>(record.bytes, 0);
    Process& process = processes_[head.pid];
    Thread& thread = process.threads[head.tid];
    if (process.row == 0) {
        process.row = rowOfProcess(writer.destination(), head.pid, thread.name);
    }
    if (thread.row == 0) {
        thread.row = writer.destination().catalogue.thread(process.row, head.tid, thread.name);
    }
    if (record.counter != nullptr) {
        writer.count(record.counter->name, thread.row, process.space.frameAt(head.address), record.counter->period);
        return;
    }
    ThreadState state;
    if (fieldAt<std::uint64_t>(record.bytes, sizeof(head)) == PERF_SAMPLE_REGS_ABI_64 &&
        record.bytes.size() >= perfStackOffset) {
        for (std::size_t offset = sizeof(head); const std::size_t number : perfRegisters) {
            state.registers.at(number) = fieldAt<std::uint64_t>(record.bytes, offset += 8);
        }
        state.stack = std::span(record.bytes).subspan(perfStackOffset);
        state.stackAddress = state.registers[ThreadState::stackPointer];
    } else {
        state.registers[ThreadState::instructionPointer] = head.address;
    }
    writer.add({process.row, thread.row, record.clockNs, periodNs_}, process.space, state);
}

void PerfSampler::drain(SampleWriter& writer, bool isLast)
{
    for (const PerfRecord& record : rings_->take(isLast)) {
        const auto header = fieldAt<perf_event_header>(record.bytes, 0);
        if (header.type == PERF_RECORD_SAMPLE) {
            addSample(writer, record);
        } else if (header.type == PERF_RECORD_MMAP2) {
            const auto mapped = fieldAt<MappingRecord>(record.bytes, 0);
            processes_[mapped.pid].space.map(writer.mappingOf(mapped.start, mapped.start + mapped.bytes,
                                                              mapped.fileOffset, textAt(record.bytes, sizeof(mapped)),
                                                              mapped.inode ^ (mapped.generation << 32U)));
        } else if (header.type == PERF_RECORD_COMM) {
            const auto [pid, tid] = fieldAt<std::array<std::int32_t, 2>>(record.bytes, sizeof(header));
            if ((header.misc & PERF_RECORD_MISC_COMM_EXEC) != 0) {
                processes_[pid] = {};
            }
            processes_[pid].threads[tid].name = textAt(record.bytes, sizeof(header) + 8);
        } else if (header.type == PERF_RECORD_FORK || header.type == PERF_RECORD_EXIT) {
            noteTask(header.type, record.bytes);
        }
    }
}

} // namespace warpline
