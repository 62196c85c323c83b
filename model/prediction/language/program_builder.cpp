#include "model/prediction/language/program_builder.h"

#include "model/prediction/language/work_costs.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <fmt/core.h>
#include <utility>

namespace warpline::prediction {
namespace {

constexpr std::int64_t mostProgramSteps = 10'000'000;
constexpr std::int64_t mostNodes = 1'000'000;
constexpr std::chrono::seconds mostCostingTime(20);
constexpr std::int64_t arrayAlignment = 64;

template <typename... Values>
void appendBytes(std::string& key, const Values&... values)
{
    (key.append(reinterpret_cast<const char*>(&values), sizeof(values)), ...);
}

std::int64_t countNodes(const Work& work)
{
    std::int64_t count = 1;
    std::ranges::for_each(work.body, [&count](const Work& inner) { count += countNodes(inner); });
    return count;
}

} // namespace

ProgramBuilder::ProgramBuilder(const Hardware& hardware)
    : hardware_(hardware), program_{.phases = {Program::Phase(1)}, .parts = {"main"}}, partNumbers_{{"main", 0}}
{}

void ProgramBuilder::beginPhase(std::int64_t ranks)
{
    if (ranks < 1 || ranks > std::min(hardware_.cores(), mostRanks)) {
        throw std::runtime_error(fmt::format("it asks for {} ranks, and the hardware has room for 1 to {}", ranks,
                                             std::min(hardware_.cores(), mostRanks)));
    }
    beginRank(0);
    steps_ += ranks;
    program_.phases.emplace_back(static_cast<std::size_t>(ranks));
}

void ProgramBuilder::beginRank(std::int64_t rank)
{
    endRank();
    if (std::exchange(rank_, rank) != rank) {
        seenByRank_.clear();
    }
}

void ProgramBuilder::endRank()
{
    if (std::exchange(usesGpu_, false)) {
        add({Step::Kind::Synchronize, line_});
    }
    add({Step::Kind::Wait, line_});
}

std::string ProgramBuilder::enterPart(const std::string& name)
{
    const auto [found, isNew] = partNumbers_.try_emplace(name, program_.parts.size());
    program_.parts.insert(program_.parts.end(), isNew ? 1 : 0, name);
    return program_.parts[std::exchange(part_, found->second)];
}

std::size_t ProgramBuilder::addArray(std::int64_t bytes, std::optional<std::int64_t> address)
{
    nodes_ += 1;
    arrays_.push_back({{0, bytes - 1}, address});
    return arrays_.size() - 1;
}

void ProgramBuilder::checkRange(const Affine& affine) const
{
    double most = std::abs(static_cast<double>(affine.constant));
    for (std::size_t depth = 0; depth < mostDepth; ++depth) {
        most += std::abs(static_cast<double>(affine.factors[depth])) *
                (depth < depth_ ? static_cast<double>(std::max(
                                      {std::abs(box_[depth].first), std::abs(box_[depth].last), std::int64_t{1}}))
                                : 1e18);
    }
    if (most > 1e15) {
        throw std::runtime_error(affine.mask() >> depth_ != 0 ? "it uses a loop's index outside that loop"
                                                              : "a bound or an address is past 10^15");
    }
}

void ProgramBuilder::add(Work work)
{
    if (nodes_ + (std::ssize(key_) / 64) > mostNodes || open_.size() > 100) {
        throw std::runtime_error("it has too much different work. Use loop() and not Lua's for, which repeats it all");
    }
    work.part = part_;
    line_ = work.line;
    appendBytes(key_, work.kind, work.part, work.amount, work.step, work.name.size(), work.firsts.size(),
                work.lasts.size());
    key_ += work.name;
    if (work.kind == Work::Kind::Access) {
        checkRange(work.address);
        Span& bytes = arrays_.at(work.array).bytes;
        bytes = {std::min(bytes.first, work.address.over(box_).first),
                 std::max(bytes.last, work.address.over(box_).last)};
        appendBytes(key_, work.array, work.address);
        hasAccesses_ = true;
    } else if (work.kind == Work::Kind::Loop) {
        for (const auto* bounds : {&work.firsts, &work.lasts}) {
            std::ranges::for_each(*bounds,
                                  [this](const Affine& bound) { checkRange(bound), appendBytes(key_, bound); });
        }
        bool isExact = true;
        const Span trips = work.tripsOver(box_, isExact);
        work.depth = depth_++;
        box_.at(work.depth) = {trips.first, std::max(trips.first, trips.last)};
    } else if (work.kind == Work::Kind::Operations && !computer().operationNs.contains(work.name)) {
        throw std::runtime_error(fmt::format("the hardware has no cost for \"{}\". Add it to operation_ns", work.name));
    }
    const bool hasBody = work.kind == Work::Kind::Loop || work.kind == Work::Kind::Branch;
    (hasBody ? open_ : open_.back().body).push_back(std::move(work));
}

void ProgramBuilder::close()
{
    Work work = std::move(open_.back());
    open_.pop_back();
    work.close();
    depth_ -= work.kind == Work::Kind::Loop ? 1 : 0;
    open_.back().body.push_back(std::move(work));
    key_ += '\xff';
}

void ProgramBuilder::endSegment()
{
    if (open_.size() > 1) {
        throw std::runtime_error(
            "a message, a GPU's work or parallel() cannot be inside loop() or branch(). Use Lua's for and if");
    }
    if (key_.empty()) {
        return;
    }
    const Computer* own = &computer();
    appendBytes(key_, reinterpret_cast<std::uintptr_t>(own));
    const std::uint32_t part = open_[0].body[0].part;
    const auto numberOf = [&](bool isWarm) {
        const auto [found, isNew] = segmentNumbers_.try_emplace(key_ + (isWarm ? 'w' : 'c'), segments_.size());
        if (isNew) {
            nodes_ += countNodes(open_[0]);
            segments_.push_back({open_[0], own, isWarm});
        }
        return found->second;
    };
    std::size_t number = numberOf(false);
    number = std::exchange(hasAccesses_, false) && !seenByRank_.insert(number).second ? numberOf(true) : number;
    ++segments_[number].runs;
    open_[0].body.clear();
    key_.clear();
    push({Step::Kind::Compute, line_, part, static_cast<std::uint32_t>(number)});
}

void ProgramBuilder::add(Step step)
{
    endSegment();
    const bool isMessage = step.kind == Step::Kind::Send || step.kind == Step::Kind::Receive;
    if (isMessage && step.other >= program_.phases.back().size()) {
        throw std::runtime_error(fmt::format("there is no rank {} among {}", static_cast<std::int32_t>(step.other),
                                             program_.phases.back().size()));
    }
    usesGpu_ = step.kind == Step::Kind::Synchronize ? false : usesGpu_ || step.kind >= Step::Kind::Upload;
    step.part = part_;
    line_ = step.line;
    push(step);
}

void ProgramBuilder::push(Step step)
{
    if (++steps_ > mostProgramSteps) {
        throw std::runtime_error("it has more than 10 million steps. Model fewer, and scale the result");
    }
    program_.phases.back().at(static_cast<std::size_t>(rank_)).push_back(step);
}

void ProgramBuilder::placeArrays(Work& work) const
{
    work.address.constant += work.kind == Work::Kind::Access ? arrays_[work.array].address.value() : 0;
    std::ranges::for_each(work.body, [this](Work& inner) { placeArrays(inner); });
}

void ProgramBuilder::addCosts(Segment& segment)
{
    const Computer& computer = *segment.computer;
    placeArrays(segment.root);
    const std::vector<AccessMisses> all =
        arrays_.empty() ? std::vector<AccessMisses>() : estimateMisses(segment.root, computer.caches, segment.isWarm);
    program_.costs.push_back(costsOf(segment.root, all, computer));
    program_.caches.resize(std::max(program_.caches.size(), computer.caches.size()));
    const auto runs = static_cast<double>(segment.runs);
    for (const auto& [access, executions, misses] : all) {
        for (std::size_t level = 0; level < misses.size(); ++level) {
            program_.caches[level].accesses += runs * (level == 0 ? executions : misses[level - 1]);
            program_.caches[level].misses += runs * misses[level];
        }
    }
}

Program ProgramBuilder::finish()
{
    endRank();
    program_.overlap = hardware_.computers.front().overlap;
    // So far up that no address is negative, and at the start of every cache's first set.
    constexpr std::int64_t origin = std::int64_t{45045} << 40U;
    std::int64_t next = origin;
    for (Array& array : arrays_) {
        array.address = array.address
                            ? origin + *array.address
                            : (next - array.bytes.first + arrayAlignment - 1) / arrayAlignment * arrayAlignment;
        next = std::min(*array.address + array.bytes.last + 1, 2 * origin);
    }
    const auto deadline = std::chrono::steady_clock::now() + mostCostingTime;
    for (Segment& segment : segments_) {
        addCosts(segment);
        if (&segment != &segments_.back() && std::chrono::steady_clock::now() > deadline) {
            throw ModelError(
                segment.root.body[0].line,
                "it has too many different loop nests to estimate. Let ranks and steps use the same bounds and arrays");
        }
    }
    return std::move(program_);
}

} // namespace warpline::prediction
