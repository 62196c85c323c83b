// The callouts that are frequent and simple. This file is compiled without vector registers, which so need no saving.
#include "collectors/probes/callouts.h"

namespace warpline::collect::probes {
namespace {

using wire::Action;
using wire::ProbeBlock;

/// A range is closed by the slow path, with an action that says no more than that.
void closeAt(ProbeBlock& block, std::uint32_t depth, std::uint64_t nowTicks, Context& context)
{
    const wire::OpenTimer& open = block.timers[depth];
    if (open.isRange != 0) {
        static constinit wire::Callout closing{.action = Action::CloseRange};
        warplineSaveVectors(&context, &closing);
    } else {
        auto& timer = slotOf<wire::TimerSlot>(block, open.slot);
        timer.totalTicks += --timer.depth == 0 ? nowTicks - open.startTicks : 0;
        timer.selfTicks += nowTicks - open.startTicks - open.innerTicks;
    }
    if (depth > 0) {
        block.timers[depth - 1].innerTicks += open.isRange != 0 ? open.innerTicks : nowTicks - open.startTicks;
    }
    for (--block.openTimers; depth < block.openTimers; ++depth) {
        wire::OpenTimer& lower = block.timers[depth];
        const wire::OpenTimer& upper = block.timers[depth + 1];
        lower = {upper.stackPointer, upper.startTicks, upper.innerTicks, upper.slot, upper.isRange};
    }
}

/// An exception or a longjmp passes no exit, so what was opened deeper in the stack is closed at the next chance.
void closeAbandoned(ProbeBlock& block, Context& context, std::uint32_t reopened)
{
    const std::uint64_t stackPointer = context.registers[wire::rsp];
    while (block.openTimers > 0) {
        const wire::OpenTimer& top = block.timers[block.openTimers - 1];
        if (top.stackPointer > stackPointer || (top.stackPointer == stackPointer && top.slot != reopened)) {
            break;
        }
        closeAt(block, block.openTimers - 1, block.lastTicks, context);
    }
}

void openTimer(ProbeBlock& block, Context& context, wire::Callout& callout)
{
    closeAbandoned(block, context, callout.slot);
    const bool isRange = callout.action == Action::OpenRange;
    auto& timer = slotOf<wire::TimerSlot>(block, callout.slot);
    ++timer.visits;
    if (block.openTimers == block.timers.size()) {
        ++block.skippedProbes;
        return;
    }
    if (isRange) {
        warplineSaveVectors(&context, &callout);
    } else {
        ++timer.depth;
    }
    block.timers[block.openTimers++] = {context.registers[wire::rsp], block.lastTicks, 0, callout.slot,
                                        isRange ? 1U : 0U};
}

void closeTimer(ProbeBlock& block, Context& context, std::uint32_t slot)
{
    std::uint32_t depth = block.openTimers;
    while (depth > 0 && block.timers[depth - 1].slot != slot) {
        --depth;
    }
    // The visits of a recursion that found no room must not close those that did.
    const std::uint64_t stackPointer = context.registers[wire::rsp];
    if (depth == 0 || (block.openTimers == block.timers.size() && stackPointer < block.timers.back().stackPointer)) {
        return;
    }
    while (block.openTimers > depth &&
           block.timers[block.openTimers - 1].stackPointer < block.timers[depth - 1].stackPointer) {
        closeAt(block, block.openTimers - 1, block.lastTicks, context);
    }
    closeAt(block, depth - 1, block.lastTicks, context);
}

void run(Context& context, wire::Callout& callout)
{
    ProbeBlock& block = ownBlock();
    if (callout.condition != 0 && slotOf<std::uint64_t>(block, callout.condition) == 0) {
        return;
    }
    if (block.isBusy != 0) { // A signal handler, or the user's probe, has run into probes.
        const bool isFull = callout.action == Action::DrainRecords;
        ++(isFull ? block.lostRecords : block.skippedProbes);
        block.cursor = isFull ? -ProbeBlock::recordBytes : block.cursor;
        return;
    }
    block.isBusy = 1;
    asm volatile("" ::: "memory");
    if (callout.action == Action::Count) {
        ++slotOf<std::uint64_t>(block, callout.slot);
    } else if (callout.action > Action::Unwound) {
        warplineSaveVectors(&context, &callout);
    } else {
        block.lastTicks = __builtin_ia32_rdtsc();
        if (callout.action == Action::Unwound) {
            closeAbandoned(block, context, 0);
        } else if (callout.action == Action::StartTimer || callout.action == Action::OpenRange) {
            openTimer(block, context, callout);
        } else {
            closeTimer(block, context, callout.slot);
        }
    }
    asm volatile("" ::: "memory");
    block.isBusy = 0;
}

} // namespace

void warplineDispatch(Context* context)
{
    run(*context, *reinterpret_cast<wire::Callout*>(context->returnAddress + context->calloutDistance));
}

void runDirectly(wire::Callout& callout)
{
    Context context{};
    context.registers[wire::rsp] = ~std::uint64_t{0}; // Above every frame.
    run(context, callout);
}

} // namespace warpline::collect::probes
