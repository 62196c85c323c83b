#include "model/capture/sampling/sample_writer.h"

#include <sstream>

namespace warpline {
namespace {

constexpr std::size_t samplesPerFlush = 8192;
constexpr Nanoseconds longestSampleNs = 10'000'000'000;

} // namespace

Mapping SampleWriter::mappingOf(std::uint64_t start, std::uint64_t end, std::uint64_t fileOffset,
                                const std::string& path, std::uint64_t identity)
{
    const bool isAnonymous = path.empty() || path.starts_with("//");
    auto& module = modules_[{path, identity}];
    const bool isNew = !module;
    if (isNew) {
        module = std::make_unique<CodeModule>(isAnonymous ? "[generated code]" : path);
    }
    const wire::Id id = std::hash<std::string>()(module->definition()) | 1U;
    if (isNew) {
        destination_.resolver.store().add({.id = id}, blobOf(module->definition()));
    }
    return {start, end, fileOffset, id, module.get()};
}

void SampleWriter::add(const Tick& tick, const AddressSpace& space, const ThreadState& state)
{
    const auto thread = threads_.get(tick.thread, [&] {
        return std::make_shared<Thread>(Thread{
            destination_.catalogue.lane({.kind = EventKind::Sample, .process = tick.process, .thread = tick.thread})});
    });
    Unwound unwound = space.unwind(state);
    unwound.completeFrom(thread->latest);
    std::vector<wire::Frame> frames = unwound.frames;
    if (unwound.isCut) {
        frames.push_back({.moduleOrFile = mappingOf(0, 0, 0, "[stack cut short]", 0).id});
    }
    thread->latest = std::move(unwound);
    frames.resize(destination_.control.callStacks != 0 ? frames.size() : 1);
    const auto [stack, name] = destination_.resolver.sampled(frames);
    // Ticks come a little early or late, and samples must not hide one another.
    const Nanoseconds startNs = std::max(destination_.sinceOrigin(tick.clockNs) - tick.cpuNs, thread->endNs);
    thread->endNs = startNs + tick.cpuNs;
    pending_.push_back(
        {{.lane = thread->lane, .startNs = startNs, .durationNs = tick.cpuNs, .name = name, .stack = stack}});
    if (pending_.size() >= samplesPerFlush) {
        destination_.store(pending_);
    }
}

void SampleWriter::add(RowId process, std::int64_t tid, const wire::StackSample& record,
                       std::span<const std::byte> stack)
{
    const auto space = spaces_.get(record.mappings, [&] {
        auto made = std::make_shared<AddressSpace>();
        std::istringstream lines(destination_.resolver.store().content(record.mappings));
        for (std::string line; std::getline(lines, line);) {
            std::istringstream fields(line);
            std::array<std::uint64_t, 4> numbers{};
            auto& [start, end, offset, inode] = numbers;
            std::string word;
            std::string path;
            char dash = 0;
            fields >> std::hex >> start >> dash >> end >> word >> offset >> word >> std::dec >> inode >> std::ws;
            std::getline(fields, path);
            made->map(mappingOf(start, end, offset, path, inode));
        }
        return std::shared_ptr<const AddressSpace>(made);
    });
    add({process, destination_.catalogue.thread(process, tid, ""), record.timeNs,
         std::clamp<Nanoseconds>(record.cpuNs, 0, longestSampleNs)},
        *space, {record.registers, stack, record.registers[ThreadState::stackPointer]});
}

void SampleWriter::count(std::string_view counter, RowId thread, const wire::Frame& frame, std::int64_t value)
{
    counts_[{counter, thread, destination_.resolver.sampled({&frame, 1}).stack}] += value;
}

void SampleWriter::flush()
{
    destination_.store(pending_);
    for (const auto& [key, value] : std::exchange(counts_, {})) {
        const auto& [counter, thread, stack] = key;
        destination_.database.run(
            "INSERT INTO counter_total VALUES(?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET value = value + ?4", counter,
            thread, stack, value);
    }
}

} // namespace warpline
