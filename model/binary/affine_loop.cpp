#include "model/binary/affine_loop.h"

#include <algorithm>

namespace warpline {
namespace {

using Value = std::optional<Linear>;

Linear linearOf(Input input)
{
    return {.factors = {{input, 1}}};
}

/// Runs one iteration on symbols: each register becomes a sum of what the registers held at the header, or unknown.
class Iteration {
public:
    Iteration(const Function& function, const Loop& loop) : function_(function), loop_(loop)
    {
        for (Register one = 0; one < wire::registerCount; ++one) {
            values_[one] = linearOf({one});
        }
        for (const Instruction& instruction : function.instructions) {
            const bool takesAddress =
                instruction.operation == Operation::LoadAddress && instruction.memory.base == wire::rsp;
            const bool copiesPointer = instruction.source == wire::rsp && instruction.destination != wire::rsp;
            if (takesAddress || copiesPointer) {
                lowestShared_ = std::min(lowestShared_, takesAddress ? instruction.memory.displacement : 0);
            }
        }
    }

    void run(const Instruction& instruction)
    {
        const Value result = instruction.operandBytes == 8 || isConstant(instruction) ? resultOf(instruction) : Value();
        forget(instruction.changes);
        if (result) {
            values_[instruction.destination] = result;
        }
    }

    void forget(RegisterSet registers)
    {
        for (Register one = 0; one < wire::registerCount; ++one) {
            values_[one] = (registers & setOf(one)) != 0 ? Value() : values_[one];
        }
    }

    [[nodiscard]] Value addressOf(const MemoryOperand& memory) const
    {
        Linear sum{static_cast<std::uint64_t>(memory.displacement)};
        for (const auto& [one, factor] :
             {std::pair(memory.base, std::uint8_t{1}), std::pair(memory.index, memory.scale)}) {
            if (one < wire::registerCount && !values_[one]) {
                return std::nullopt;
            }
            if (one != noRegister) {
                sum.add(one == wire::moduleBias ? linearOf({one}) : *values_[one], factor);
            }
        }
        return memory.kind == MemoryOperand::Kind::Plain ? Value(sum) : std::nullopt;
    }

    /// After the whole iteration: what the next one adds to a sum, if that is the same every time.
    [[nodiscard]] Value strideOf(const Linear& sum) const
    {
        Linear stride;
        for (const auto& [input, factor] : sum.factors) {
            Value step = isInvariant(input) ? linearOf(input) : values_[input.base];
            if (!step || !std::ranges::all_of(step->add(linearOf(input), ~std::uint64_t{0}).factors,
                                              [this](const auto& term) { return isInvariant(term.first); })) {
                return std::nullopt;
            }
            stride.add(*step, factor);
        }
        return stride;
    }

private:
    static bool isConstant(const Instruction& one)
    {
        return one.operation == Operation::Move && one.source == noRegister && !one.memory.isRead && one.immediate >= 0;
    }

    [[nodiscard]] bool isInvariant(const Input& input) const
    {
        return input.offset || input.base == wire::moduleBias || values_[input.base] == linearOf(input);
    }

    /// A spilled register: no pointer leads to it, since it lies below all that has its address taken.
    [[nodiscard]] Value spilled(const MemoryOperand& memory) const
    {
        const auto overwrites = [&memory](const Instruction& one) {
            const MemoryOperand& other = one.memory;
            return other.isWritten && other.base == wire::rsp &&
                   (other.index != noRegister || (other.displacement < memory.displacement + 8 &&
                                                  memory.displacement < other.displacement + other.bytes));
        };
        const bool isKept = memory.base == wire::rsp && memory.index == noRegister &&
                            memory.displacement + 8 <= lowestShared_ &&
                            std::ranges::none_of(loop_.blocks, [&](Ordinal block) {
                                return std::ranges::any_of(function_.instructionsOf(block), overwrites);
                            });
        return isKept ? Value(linearOf({wire::rsp, static_cast<std::int32_t>(memory.displacement)})) : std::nullopt;
    }

    [[nodiscard]] Value resultOf(const Instruction& one) const
    {
        const auto immediate = static_cast<std::uint64_t>(one.immediate);
        Value source = one.source != noRegister ? values_[one.source]
                       : one.memory.isRead      ? spilled(one.memory)
                                                : Linear{immediate};
        const auto scaled = [](const Value& value, std::uint64_t times) {
            return value ? Value(Linear().add(*value, times)) : std::nullopt;
        };
        switch (one.operation) {
        case Operation::Move:
            return source;
        case Operation::LoadAddress:
            return addressOf(one.memory);
        case Operation::Add:
        case Operation::Subtract:
            source = scaled(source, one.operation == Operation::Add ? 1 : ~std::uint64_t{0});
            return source && values_[one.destination] ? Value(source->add(*values_[one.destination])) : std::nullopt;
        case Operation::Scale:
            return scaled(source, immediate);
        case Operation::Negate:
            return scaled(values_[one.destination], ~std::uint64_t{0});
        default:
            return std::nullopt;
        }
    }

    const Function& function_;
    const Loop& loop_;
    std::array<Value, wire::registerCount> values_;
    std::int64_t lowestShared_ = INT32_MAX;
};

/// One with two ways in is no natural loop, but repeats its blocks all the same.
bool hasInnerCycle(const Function& function, const Loop& loop)
{
    std::map<Ordinal, std::size_t> passed;
    std::size_t reached = 0;
    for (std::vector<Ordinal> ready{loop.header}; !ready.empty(); ++reached) {
        const Ordinal block = ready.back();
        ready.pop_back();
        for (const Ordinal next : function.blocks[block].successors) {
            const auto& sources = function.blocks[next].predecessors;
            const auto count =
                std::ranges::count_if(sources, [&](Ordinal one) { return function.blocks[one].isReachable; });
            const bool isInside = next != loop.header && std::ranges::binary_search(loop.blocks, next);
            ready.insert(ready.end(), isInside && std::cmp_equal(++passed[next], count) ? 1 : 0, next);
        }
    }
    return reached != loop.blocks.size();
}

/// A register that only one instruction of the loop changes, by a constant.
void findCounter(AffineLoop& affine, const Function& function, std::span<const Ordinal> chain, RegisterSet sometimes)
{
    RegisterSet once = 0;
    for (const Ordinal block : chain) {
        for (const Instruction& one : function.instructionsOf(block)) {
            sometimes |= once & one.changes;
            once |= one.changes;
        }
    }
    for (const Ordinal block : chain) {
        for (const Instruction& one : function.instructionsOf(block)) {
            const bool adds = one.operation == Operation::Add || one.operation == Operation::Subtract;
            const bool isNarrow = one.operandBytes == 4;
            // 32 bits are enough only for the count that the loop itself tests, which cannot have wrapped around.
            const auto latch = function.instructionsOf(chain.back());
            const auto test = std::find_if(latch.rbegin(), latch.rend(),
                                           [](const Instruction& each) { return (each.changes & statusFlags) != 0; });
            const bool isTested = test != latch.rend() && test->operandBytes == 4 &&
                                  (test->reads & setOf(one.destination)) != 0 && std::abs(one.immediate) == 1 &&
                                  !test->memory.isRead;
            if (adds && one.source == noRegister && !one.memory.isRead && one.immediate != 0 &&
                (sometimes & setOf(one.destination)) == 0 &&
                (!isNarrow || (isTested && affine.counter == noRegister))) {
                affine.counter = one.destination;
                affine.counterIsNarrow = isNarrow;
                affine.step = one.operation == Operation::Add ? one.immediate : -one.immediate;
            }
        }
    }
}

} // namespace

Linear& Linear::add(const Linear& other, std::uint64_t times)
{
    constant += other.constant * times;
    for (const auto& [input, factor] : other.factors) {
        factors[input] += factor * times;
    }
    std::erase_if(factors, [](const auto& term) { return term.second == 0; });
    return *this;
}

std::optional<AffineLoop> analyseAffine(const Function& function, Ordinal loop)
{
    const Loop& whole = function.loops[loop];
    const auto exits = exitsOf(function, loop);
    if (!whole.isInnermost || whole.latches.size() != 1 || exits.size() != 1 || exits[0].first != whole.latches[0] ||
        exits[0].second == none || hasInnerCycle(function, whole)) {
        return std::nullopt;
    }
    std::vector<Ordinal> chain = whole.latches; // The blocks that every iteration passes.
    while (chain.front() != whole.header) {
        chain.insert(chain.begin(), function.blocks[chain.front()].dominator);
    }
    RegisterSet sometimes = 0;
    for (const Ordinal block : whole.blocks) {
        const bool isOnChain = std::ranges::find(chain, block) != chain.end();
        for (const Instruction& one : function.instructionsOf(block)) {
            if (one.isCall() || one.flow == ControlFlow::IndirectJump || (one.changes & setOf(wire::rsp)) != 0) {
                return std::nullopt;
            }
            sometimes |= isOnChain ? 0 : one.changes;
        }
    }
    Iteration iteration(function, whole);
    std::vector<std::pair<Ordinal, Linear>> addresses;
    for (const Ordinal block : chain) {
        iteration.forget(block != whole.header ? sometimes : 0);
        for (Ordinal index = function.blocks[block].first; index <= function.blocks[block].last; ++index) {
            const Instruction& one = function.instructions[index];
            if (const Value address = one.memory.isAccess() ? iteration.addressOf(one.memory) : std::nullopt) {
                addresses.emplace_back(index, *address);
            }
            iteration.run(one);
        }
    }
    AffineLoop affine;
    for (const auto& [index, address] : addresses) {
        if (const Value stride = iteration.strideOf(address)) {
            affine.accesses.push_back({index, address, *stride});
        }
    }
    findCounter(affine, function, chain, sometimes);
    return affine;
}

} // namespace warpline
