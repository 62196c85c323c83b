// Dominators by the iteration of Cooper, Harvey and Kennedy, and the natural loops that follow from them.
#include "model/binary/function.h"

#include <algorithm>

namespace warpline {
namespace {

std::vector<Ordinal> reversePostorder(std::vector<Block>& blocks)
{
    std::vector<Ordinal> order;
    blocks.front().isReachable = true;
    for (std::vector<std::pair<Ordinal, std::size_t>> path{{0, 0}}; !path.empty();) {
        auto& [block, next] = path.back();
        if (next == blocks[block].successors.size()) {
            order.push_back(block);
            path.pop_back();
        } else if (const Ordinal successor = blocks[block].successors[next++];
                   !std::exchange(blocks[successor].isReachable, true)) {
            path.emplace_back(successor, 0);
        }
    }
    std::ranges::reverse(order);
    return order;
}

void findDominators(std::vector<Block>& blocks, std::span<const Ordinal> order, std::span<const std::size_t> place)
{
    const auto common = [&](Ordinal one, Ordinal other) {
        while (one != other) {
            Ordinal& later = place[one] > place[other] ? one : other;
            later = blocks[later].dominator;
        }
        return one;
    };
    for (bool changed = true; std::exchange(changed, false);) {
        for (const Ordinal block : order.subspan(1)) {
            Ordinal found = none;
            for (const Ordinal predecessor : blocks[block].predecessors) {
                if (predecessor == 0 || blocks[predecessor].dominator != none) {
                    found = found == none ? predecessor : common(found, predecessor);
                }
            }
            changed = std::exchange(blocks[block].dominator, found) != found || changed;
        }
    }
}

void addLoop(Function& function, Loop loop)
{
    const auto index = static_cast<Ordinal>(function.loops.size());
    loop.parent = std::exchange(function.blocks[loop.header].loop, index);
    if (loop.parent != none) {
        loop.depth = function.loops[loop.parent].depth + 1;
        function.loops[loop.parent].isInnermost = false;
    }
    loop.blocks = {loop.header};
    for (std::vector<Ordinal> waiting = loop.latches; !waiting.empty();) {
        const Ordinal next = waiting.back();
        waiting.pop_back();
        if (Block& block = function.blocks[next]; block.isReachable && std::exchange(block.loop, index) != index) {
            loop.blocks.push_back(next);
            waiting.insert(waiting.end(), block.predecessors.begin(), block.predecessors.end());
        }
    }
    std::ranges::sort(loop.blocks);
    function.loops.push_back(std::move(loop));
}

} // namespace

bool Function::dominates(Ordinal one, Ordinal other) const
{
    while (other != none && other != one) {
        other = blocks[other].dominator;
    }
    return other == one;
}

bool Function::isInLoop(Ordinal block, Ordinal loop) const
{
    return std::ranges::binary_search(loops[loop].blocks, block);
}

void findLoops(Function& function)
{
    const std::vector<Ordinal> order = reversePostorder(function.blocks);
    std::vector<std::size_t> place(function.blocks.size());
    for (std::size_t index = 0; index < order.size(); ++index) {
        place[order[index]] = index;
    }
    findDominators(function.blocks, order, place);
    for (const Ordinal header : order) {
        Loop loop{.header = header};
        std::ranges::copy_if(function.blocks[header].predecessors, std::back_inserter(loop.latches), [&](Ordinal from) {
            return place[from] >= place[header] && function.dominates(header, from);
        });
        if (!loop.latches.empty()) {
            addLoop(function, std::move(loop));
        }
    }
}

std::vector<Edge> entriesOf(const Function& function, Ordinal loop)
{
    const Ordinal header = function.loops[loop].header;
    std::vector<Edge> edges(header == 0 ? 1 : 0, {none, header});
    for (const Ordinal from : function.blocks[header].predecessors) {
        edges.insert(edges.end(), function.isInLoop(from, loop) ? 0 : 1, {from, header});
    }
    return edges;
}

std::vector<Edge> exitsOf(const Function& function, Ordinal loop)
{
    std::vector<Edge> edges;
    for (const Ordinal from : function.loops[loop].blocks) {
        edges.insert(edges.end(), function.blocks[from].mayLeave ? 1 : 0, {from, none});
        for (const Ordinal to : function.blocks[from].successors) {
            edges.insert(edges.end(), function.isInLoop(to, loop) ? 0 : 1, {from, to});
        }
    }
    return edges;
}

bool testsAtTop(const Function& function, Ordinal loop)
{
    const Loop& whole = function.loops[loop];
    const auto exits = exitsOf(function, loop);
    const auto leavesFrom = [&exits](Ordinal block) {
        return std::ranges::find(exits, block, &Edge::first) != exits.end();
    };
    const auto onlyTests = [](const Instruction& one) {
        return !one.memory.isWritten &&
               (one.flow == ControlFlow::Branch || one.operation == Operation::Compare ||
                one.operation == Operation::Nop || std::string_view(one.mnemonic).starts_with("mov") ||
                std::string_view(one.mnemonic).starts_with("set") || std::string_view(one.mnemonic) == "test" ||
                std::string_view(one.mnemonic) == "cdqe");
    };
    return whole.blocks.size() > 1 && leavesFrom(whole.header) && std::ranges::none_of(whole.latches, leavesFrom) &&
           std::ranges::all_of(function.instructionsOf(whole.header), onlyTests);
}

} // namespace warpline
