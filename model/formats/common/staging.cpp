#include "model/formats/common/staging.h"

#include "model/core/units.h"
#include "model/formats/common/decimal.h"
#include "model/formats/common/format_error.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline::formats {
namespace {

// These leave room to add up and shift without overflow. The year 2116, 11 days, and a terabyte.
constexpr Nanoseconds latestNs = INT64_MAX / 2;
constexpr Nanoseconds longestNs = 1'000'000'000'000'000;
constexpr std::int64_t largestAmount = std::int64_t{1} << 40U;
constexpr std::ptrdiff_t mostOpenSearched = 1000;

template <typename List, typename Make>
Index findOrAdd(std::unordered_map<std::string, Index>& index, const std::string& key, List& list, const Make& make)
{
    const auto [place, isNew] = index.try_emplace(key, static_cast<Index>(list.size()));
    if (isNew) {
        list.push_back(make());
    }
    return place->second;
}

} // namespace

bool StagedInput::zeroIsMissing() const
{
    constexpr Nanoseconds hourNs = 3'600'000'000'000;
    return hasClock && !originNs && firstNs != INT64_MAX && firstNs > hourNs && firstNs / 100 > lastNs - firstNs;
}

void StagedShape::setGrid(const std::array<std::int64_t, 3>& grid)
{
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const bool isKnown = grid[axis] > 0 && block[axis] > 0 && grid[axis] < INT64_MAX / 4 / block[axis];
        items[axis] = isKnown ? grid[axis] * block[axis] : unknown;
    }
}

Staging::Staging(const Path& scratchStem) : events(scratchStem), stem_(scratchStem) {}

void Staging::beginInput(std::string name, std::string format)
{
    inputs.push_back({.name = std::move(name), .format = std::move(format)});
    edges_.emplace(stem_);
}

void Staging::endInput()
{
    pairEdges();
    events.endGroup();
    if (input().zeroIsMissing()) {
        lose(loss::noTime, input().eventsAtZero);
    }
    if (input().clockNs < 0 || input().clockNs > latestNs - std::max<Nanoseconds>(input().lastNs, 0)) {
        input().clockNs = 0;
    }
}

std::string Staging::family() const
{
    return inputs.back().family.empty() ? std::to_string(inputs.size()) : '=' + inputs.back().family;
}

Index Staging::name(std::string_view text)
{
    if (const auto known = nameIndex_.find(text); known != nameIndex_.end() || text.empty()) {
        return text.empty() ? 0 : known->second;
    }
    if (text.size() > longestName) {
        throw FormatError(fmt::format("has a name that is longer than the limit of {}: \"{}…\".",
                                      formatBytes(std::int64_t{longestName}), text.substr(0, 40)));
    }
    const auto index = static_cast<Index>(names.size());
    nameIndex_.emplace(names.emplace_back(text), index);
    return index;
}

Index Staging::process(std::int64_t pid, std::string_view key)
{
    return findOrAdd(index_, fmt::format("p{}/{}/{}", family(), pid, key), processes,
                     [&] { return StagedProcess{{.pid = pid}, inputs.size() - 1}; });
}

Index Staging::device(std::int64_t number)
{
    return number < 0 ? 0
                      : findOrAdd(
                            index_, fmt::format("d{}/{}", family(), number), devices,
                            [number] { return StagedDevice{number}; });
}

Index Staging::track(const std::string& key, StagedTrack track)
{
    if (tracks.size() > mostTracks) {
        throw FormatError(
            fmt::format("has more threads and streams than the limit of {}.", formatCount(std::int64_t{mostTracks})));
    }
    return findOrAdd(index_, key, tracks, [&track] { return std::move(track); });
}

Index Staging::thread(Index process, std::int64_t tid, std::string_view key)
{
    return track(fmt::format("t{}/{}/{}", process, tid, key), {.process = process, .number = tid});
}

Index Staging::stream(Index process, Index device, std::int64_t number)
{
    number = number < 0 || number == UINT32_MAX ? unknown : number; // CUPTI's mark for a whole context.
    return track(fmt::format("s{}/{}/{}", process, device, number), {process, number, true, device});
}

Index Staging::shape(Index kernel, StagedShape shape)
{
    shape.kernel = kernel;
    shape.instrumented = shape.instrumented == 1 ? 1 : 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        shape.block[axis] = shape.block[axis] > 0 && shape.block[axis] <= INT32_MAX ? shape.block[axis] : unknown;
        shape.items[axis] = shape.items[axis] > 0 && shape.items[axis] < latestNs ? shape.items[axis] : unknown;
    }
    for (std::int64_t* figure : {&shape.registers, &shape.sharedBytes, &shape.privateBytes}) {
        *figure = *figure >= 0 && *figure <= INT32_MAX ? *figure : unknown;
    }
    return findOrAdd(index_, 'h' + std::string(reinterpret_cast<const char*>(&shape), sizeof(shape)), shapes,
                     [&shape] { return shape; });
}

Index Staging::stack(std::vector<SourceFrame> innermostFirst)
{
    std::string key = "c";
    for (const SourceFrame& frame : innermostFirst) {
        key += fmt::format("{} {} {} {},", name(frame.function), name(frame.module), name(frame.file), frame.line);
    }
    return innermostFirst.empty() ? 0 : findOrAdd(index_, key, stacks, [&] { return std::move(innermostFirst); });
}

bool Staging::admit(StagedEvent& event)
{
    StagedInput& own = input();
    event.order = event.order != 0 ? event.order : nextOrder();
    event.durationNs = event.durationNs >= 0 && event.durationNs <= longestNs ? event.durationNs : unknown;
    if (event.role == Role::Transfer || event.role == Role::Operation || event.role == Role::Send) {
        event.amount = event.amount >= 0 && event.amount <= largestAmount ? event.amount : unknown;
    }
    const Nanoseconds lengthNs = std::max<Nanoseconds>(event.durationNs, 0);
    if (!own.hasClock) {
        event.startNs = std::exchange(untimedNs_, std::min(untimedNs_ + lengthNs, latestNs));
    }
    if (event.startNs < -longestNs || event.startNs > latestNs) {
        lose(loss::noTime);
        return false;
    }
    own.firstNs = event.startNs != 0 ? std::min(own.firstNs, event.startNs) : own.firstNs;
    own.lastNs = std::max(own.lastNs, event.startNs + lengthNs);
    own.eventsAtZero += event.startNs == 0 ? 1 : 0;
    own.copiesWithoutSize += event.role == Role::Transfer && event.amount == unknown ? 1 : 0;
    own.launchesWithoutDuration += event.role == Role::Launch && event.durationNs == unknown ? 1 : 0;
    ++own.events;
    return true;
}

void Staging::add(StagedEvent event)
{
    if (admit(event)) {
        events.add(event);
    }
}

void Staging::addEdge(StagedEvent edge)
{
    edge.durationNs = unknown;
    if (admit(edge)) {
        edges_->add(edge);
    }
}

void Staging::pairEdges()
{
    std::unordered_map<std::int64_t, std::vector<StagedEvent>> open;
    const auto conclude = [this](StagedEvent event, Nanoseconds durationNs) {
        event.link = 0;
        event.durationNs = durationNs <= longestNs ? durationNs : unknown;
        events.add(event);
    };
    edges_->endGroup();
    edges_->drain(std::array{EventSorter::Shift{.dropsZero = input().zeroIsMissing()}}, [&](const StagedEvent& edge) {
        std::vector<StagedEvent>& begun = open[edge.link];
        const auto last = begun.rbegin() + std::min(std::ssize(begun), mostOpenSearched);
        if (edge.role != Role::End) {
            begun.push_back(edge);
        } else if (const auto own = edge.name == 0
                                        ? begun.rbegin()
                                        : std::ranges::find(begun.rbegin(), last, edge.name, &StagedEvent::name);
                   own == last) {
            lose(loss::noBeginning);
        } else {
            conclude(*own, edge.startNs - own->startNs);
            begun.erase(std::next(own).base());
        }
        if (begun.empty()) {
            open.erase(edge.link);
        }
    });
    std::int64_t unended = 0;
    for (const auto& [link, begun] : open) {
        std::ranges::for_each(begun, [&](const StagedEvent& event) { conclude(event, unknown); });
        unended += std::ssize(begun);
    }
    if (unended > 0) {
        warn(fmt::format("has {} with no end, and so with no duration.", formatCount(unended, "range", "ranges")));
    }
}

void Staging::addSum(StagedEvent sum, std::int64_t count)
{
    if (count > mostEventsFromSums - eventsFromSums_) {
        throw FormatError(fmt::format("sums up more launches, copies and calls than the limit of {}.",
                                      formatCount(mostEventsFromSums)));
    }
    input().hasSums = input().hasSums || (count > 1 && sum.durationNs != unknown);
    for (; count > 0; --count, ++eventsFromSums_) {
        StagedEvent one = sum;
        for (const auto part : {&StagedEvent::durationNs, &StagedEvent::amount}) {
            if (sum.*part >= 0) {
                one.*part = sum.*part / count;
                sum.*part -= one.*part;
            }
        }
        add(one);
    }
}

void Staging::takeOwnFact(std::string_view key, std::string_view value)
{
    const std::map<std::string_view, bool StagedInput::*> flags{{"complete", &StagedInput::isComplete},
                                                                {"has_clock", &StagedInput::hasClock},
                                                                {"has_sums", &StagedInput::hasSums},
                                                                {"holds_kernels", &StagedInput::holdsKernels},
                                                                {"holds_transfers", &StagedInput::holdsTransfers}};
    const std::int64_t number = std::clamp<std::int64_t>(scaledDecimal(value).value_or(0), 0, latestNs);
    const std::string_view rest = key.substr(key.find('/') + 1);
    if (const auto flag = flags.find(key); flag != flags.end()) {
        input().*flag->second = number != 0;
    } else if (key == "duration_ns") {
        input().originNs = 0;
        input().endNs = number;
    } else if (key == "command") {
        input().command = value;
    } else if (key.starts_with("loss/")) {
        input().losses[std::string(rest)] = std::min(number, largestAmount);
    } else if (key.starts_with("device/")) {
        const Index own = device(scaledDecimal(rest.substr(0, rest.find('/'))).value_or(unknown));
        devices[own].features[std::string(rest.substr(rest.find('/') + 1))] = value;
    }
}

void Staging::warn(std::string afterTheFilesName)
{
    constexpr std::size_t mostWarnings = 50;
    auto& warnings = input().warnings;
    if (warnings.size() < mostWarnings && std::ranges::find(warnings, afterTheFilesName) == warnings.end()) {
        warnings.push_back(std::move(afterTheFilesName));
    }
}

} // namespace warpline::formats
