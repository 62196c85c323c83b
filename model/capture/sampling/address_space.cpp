#include "model/capture/sampling/address_space.h"

#include <algorithm>

namespace warpline {
namespace {

constexpr std::size_t deepestStack = 256;
constexpr std::size_t usualStack = 32;

/// For generated code, which has no rules.
bool followFramePointer(ThreadState& state)
{
    const std::uint64_t frame = state.registers[ThreadState::framePointer];
    const auto outerFrame = state.wordAt(frame);
    const auto returnAddress = state.wordAt(frame + 8);
    if (!outerFrame || !returnAddress) {
        return false;
    }
    state.registers[ThreadState::framePointer] = *outerFrame;
    state.registers[ThreadState::stackPointer] = frame + 16;
    state.registers[ThreadState::instructionPointer] = *returnAddress;
    return true;
}

/// With the same stack pointer too, they are all but surely in one function.
bool isNear(const wire::Frame& one, const wire::Frame& other)
{
    constexpr std::uint64_t farthest = 1024;
    return one.moduleOrFile == other.moduleOrFile && one.addressOrLine - other.addressOrLine + farthest < 2 * farthest;
}

} // namespace

void AddressSpace::map(const Mapping& mapping)
{
    if (mapping.start >= mapping.end) {
        return;
    }
    std::vector<Mapping> kept{mapping};
    for (auto old = byEnd_.upper_bound(mapping.start); old != byEnd_.end() && old->second.start < mapping.end;
         old = byEnd_.erase(old)) {
        if (old->second.start < mapping.start) {
            kept.emplace_back(old->second).end = mapping.start;
        }
        if (old->second.end > mapping.end) {
            Mapping& rest = kept.emplace_back(old->second);
            rest.fileOffset += mapping.end - std::exchange(rest.start, mapping.end);
        }
    }
    for (const Mapping& each : kept) {
        byEnd_[each.end] = each;
    }
}

const Mapping* AddressSpace::find(std::uint64_t address) const
{
    const auto found = byEnd_.upper_bound(address);
    return found != byEnd_.end() && found->second.start <= address ? &found->second : nullptr;
}

wire::Frame AddressSpace::frameAt(std::uint64_t address) const
{
    const Mapping* mapping = find(address);
    return mapping != nullptr
               ? wire::Frame{mapping->id,
                             mapping->module->linkedAddress(address - mapping->start + mapping->fileOffset)}
               : wire::Frame{};
}

Unwound AddressSpace::unwind(ThreadState state) const
{
    Unwound stack;
    stack.frames.reserve(usualStack);
    stack.stackPointers.reserve(usualStack);
    for (bool isExact = true; stack.frames.size() < deepestStack;) {
        // One byte before a return address is inside the call, and so on its line.
        const std::uint64_t address = state.registers[ThreadState::instructionPointer] - (isExact ? 0 : 1);
        const std::uint64_t stackPointer = state.registers[ThreadState::stackPointer];
        const Mapping* mapping = find(address);
        if (mapping == nullptr && !stack.frames.empty()) {
            return stack;
        }
        stack.frames.push_back(frameAt(address));
        stack.stackPointers.push_back(stackPointer);
        const auto step = mapping != nullptr ? mapping->module->stepOut(stack.frames.back().addressOrLine, state)
                                             : CodeModule::Step::NoRule;
        isExact = step == CodeModule::Step::ToInterrupted;
        stack.isCut = step == CodeModule::Step::PastCopy;
        if ((step == CodeModule::Step::NoRule && !followFramePointer(state)) ||
            state.registers[ThreadState::stackPointer] <= stackPointer) {
            return stack;
        }
    }
    stack.isCut = true;
    return stack;
}

void Unwound::completeFrom(const Unwound& earlier)
{
    const auto same = static_cast<std::size_t>(std::ranges::lower_bound(earlier.stackPointers, stackPointers.back()) -
                                               earlier.stackPointers.begin());
    if (isCut && same < earlier.frames.size() && earlier.stackPointers[same] == stackPointers.back() &&
        isNear(earlier.frames[same], frames.back()) && frames.size() + earlier.frames.size() - same <= deepestStack) {
        const auto rest = static_cast<std::ptrdiff_t>(same + 1);
        frames.insert(frames.end(), earlier.frames.begin() + rest, earlier.frames.end());
        stackPointers.insert(stackPointers.end(), earlier.stackPointers.begin() + rest, earlier.stackPointers.end());
        isCut = earlier.isCut;
    }
}

} // namespace warpline
