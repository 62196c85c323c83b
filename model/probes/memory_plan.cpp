// The probes of --memory. An affine loop records its registers once, when it is left. Other accesses record one by one,
// and those of a block that differ only by a constant share a record.
#include "collectors/wire/probe_block.h"
#include "model/binary/affine_loop.h"
#include "model/probes/draft.h"

#include <algorithm>
#include <bit>

namespace warpline {
namespace {

using Kind = MemoryOperand::Kind;

class MemoryPlanner {
public:
    MemoryPlanner(Draft& draft, std::size_t number)
        : draft_(draft), number_(number), function_(draft.binary.function(number)),
          isPlanned_(function_.instructions.size())
    {}

    void planLoop(Ordinal loop)
    {
        const auto affine = analyseAffine(function_, loop);
        std::vector<Input> inputs;
        std::vector<std::pair<Ordinal, AccessForm>> forms;
        for (const AffineAccess& access : affine ? affine->accesses : std::vector<AffineAccess>()) {
            if (isWanted(function_.instructions[access.instruction]) && fits(access, inputs, affine->counter)) {
                forms.push_back({access.instruction,
                                 {sumOf(access.next, inputs), sumOf(access.stride, inputs), std::abs(affine->step)}});
            }
        }
        FunctionPlan* plan = forms.empty() ? nullptr : draft_.planOf(number_);
        if (plan == nullptr) {
            return;
        }
        const Slot mark = draft_.slots.take();
        RecordProbe record{
            draft_.slots.take(), {}, Progress{mark, affine->counter, affine->counterIsNarrow, affine->step < 0}};
        for (const Input& input : inputs) {
            record.values.push_back({.base = input.base, .wordAt = input.offset});
        }
        for (const auto& [index, form] : forms) {
            add(record.stream, index, form);
        }
        planProgress(draft_, *plan, function_, loop, {mark, affine->counter}, std::move(record));
        if (affine->counter == noRegister) {
            plan->blockCounts.emplace(function_.loops[loop].header, mark);
        }
    }

    void planBlock(Ordinal block)
    {
        struct Group {
            RecordedValue value;
            Slot stream;
            std::int64_t shift; ///< What has been added to the registers' sum since it was recorded.
        };
        std::vector<Group> groups;
        for (Ordinal index = function_.blocks[block].first; index <= function_.blocks[block].last; ++index) {
            const Instruction& one = function_.instructions[index];
            const MemoryOperand& memory = one.memory;
            FunctionPlan* plan = isWanted(one) && !isPlanned_[index] ? draft_.planOf(number_) : nullptr;
            if (plan != nullptr && memory.kind != Kind::Plain) {
                plan->before[index].emplace_back(
                    CountProbe{draft_.addTally(ProbeTally::Role::Untraced, one.address, whyUntraced(memory))});
            } else if (plan != nullptr) {
                const bool isAbsolute = memory.base == noRegister && memory.index == noRegister;
                const RecordedValue value{isAbsolute ? wire::moduleBias : memory.base, memory.index, memory.scale};
                auto group = std::ranges::find_if(groups, [&value](const Group& other) {
                    return other.value.base == value.base && other.value.index == value.index &&
                           other.value.scale == value.scale;
                });
                if (group == groups.end()) {
                    group = groups.insert(group, {value, draft_.slots.take(), 0});
                    plan->before[index].emplace_back(RecordProbe{group->stream, {value}});
                }
                const Address constant = static_cast<Address>(memory.displacement + group->shift) -
                                         (memory.base == wire::moduleBias ? draft_.binary.file().extent.start : 0);
                add(group->stream, index, {.next = {.constant = constant, .factors = {isAbsolute ? 0U : 1U}}});
            }
            const bool shifts =
                one.operation == Operation::Add && one.operandBytes == 8 && one.source == noRegister && !memory.isRead;
            for (Group& group : groups) {
                group.shift += shifts ? one.immediate * ((group.value.base == one.destination ? 1 : 0) +
                                                         (group.value.index == one.destination ? group.value.scale : 0))
                                      : 0;
            }
            std::erase_if(groups, [&](const Group& group) {
                return one.isCall() ||
                       (!shifts && (one.changes & (setOf(group.value.base) | setOf(group.value.index))) != 0);
            });
        }
    }

private:
    /// Into a record, whose probe needs two registers that are none of its inputs.
    static bool fits(const AffineAccess& access, const std::vector<Input>& inputs, Register counter)
    {
        std::set<Input> all(inputs.begin(), inputs.end());
        RegisterSet registers = setOf(counter) | setOf(wire::rsp);
        for (const Linear* sum : {&access.next, &access.stride}) {
            std::ranges::transform(sum->factors, std::inserter(all, all.end()),
                                   [](const auto& term) { return term.first; });
        }
        for (const Input& input : all) {
            registers |= setOf(input.base);
        }
        return std::max(access.next.factors.size(), access.stride.factors.size()) <= TupleSum::mostTerms &&
               all.size() < wire::mostRecordValues && std::popcount(registers) <= wire::registerCount - 2;
    }

    static const char* whyUntraced(const MemoryOperand& memory)
    {
        return memory.kind == Kind::Gathered ? "gather, not traced"
               : memory.kind == Kind::String ? "string, not traced"
                                             : "32-bit address, not traced";
    }

    /// Spilled registers, thread-local variables, constants and the linker's tables say nothing about the program's
    /// data.
    [[nodiscard]] bool isWanted(const Instruction& one) const
    {
        const MemoryOperand& memory = one.memory;
        const bool isFixed =
            memory.index == noRegister && (memory.base == wire::moduleBias || memory.base == noRegister);
        return memory.isAccess() && memory.bytes > 0 && memory.kind != Kind::ThreadLocal &&
               one.flow == ControlFlow::Next && !isFrameSlot(function_, memory) &&
               !(isFixed && draft_.binary.file().isConstant(static_cast<Address>(memory.displacement)));
    }

    [[nodiscard]] TupleSum sumOf(const Linear& linear, std::vector<Input>& inputs) const
    {
        TupleSum sum{.constant = linear.constant};
        for (std::size_t term = 0; const auto& [input, factor] : linear.factors) {
            const auto position = std::ranges::find(inputs, input) - inputs.begin();
            inputs.insert(inputs.end(), position == std::ssize(inputs) ? 1 : 0, input);
            sum.constant -= input.base == wire::moduleBias ? factor * draft_.binary.file().extent.start : 0;
            sum.positions.at(term) = static_cast<std::uint8_t>(position);
            sum.factors.at(term++) = factor;
        }
        return sum;
    }

    void add(Slot stream, Ordinal index, const AccessForm& form)
    {
        isPlanned_[index] = true;
        draft_.manifest.accesses.push_back({stream, function_.instructions[index].address, form});
    }

    Draft& draft_;
    std::size_t number_;
    const Function& function_;
    std::vector<bool> isPlanned_;
};

} // namespace

void planMemory(Draft& draft, std::size_t function, const NameFilter& filter)
{
    const Function& whole = draft.binary.function(function);
    const std::vector<bool> chosen = chosenLoops(draft.binary, function, filter);
    const bool isChosen = filter(draft.binary.name(function));
    MemoryPlanner planner(draft, function);
    // For checking that what is worked out from a loop's registers is what tracing each access gives.
    static const bool isOneByOne = std::getenv("WARPLINE_TRACE_EACH_ACCESS") != nullptr;
    for (Ordinal loop = 0; loop < std::ssize(whole.loops) && !isOneByOne; ++loop) {
        if (chosen[loop]) {
            planner.planLoop(loop);
        }
    }
    for (Ordinal block = 0; block < std::ssize(whole.blocks); ++block) {
        if (isChosen || (whole.blocks[block].loop != none && chosen[whole.blocks[block].loop])) {
            planner.planBlock(block);
        }
    }
}

} // namespace warpline
