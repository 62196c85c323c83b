#include "model/formats/common/event_sorter.h"

#include <algorithm>

namespace warpline::formats {
namespace {

constexpr std::size_t eventsPerRun = std::size_t{1} << 19U;
constexpr std::int64_t eventsPerRead = 1024;

constexpr auto comesBefore = [](const StagedEvent& one, const StagedEvent& other) {
    if (one.startNs != other.startNs) {
        return one.startNs < other.startNs;
    }
    // As an unsigned number, an unknown duration is the longest: such a range never ended.
    const auto key = [](const StagedEvent& event) {
        return std::pair(~static_cast<std::uint64_t>(event.durationNs), event.order);
    };
    return key(one) < key(other);
};

} // namespace

void EventSorter::add(const StagedEvent& event)
{
    filling_.push_back(event);
    ++added_;
    if (filling_.size() == eventsPerRun) {
        spill();
    }
}

void EventSorter::spill()
{
    if (spilled_.valid()) {
        spilled_.get();
    }
    if (filling_.empty()) {
        return;
    }
    if (!file_) {
        file_.emplace(stem_).unlink();
    }
    runs_.push_back({.next = added_ - std::ssize(filling_), .end = added_, .group = group_});
    spilling_.swap(filling_);
    filling_.clear();
    spilled_ = std::async(std::launch::async, [this] {
        std::ranges::stable_sort(spilling_, comesBefore); // Files are sorted in stretches, which merging is fast on.
        file_->append({reinterpret_cast<const char*>(spilling_.data()), spilling_.size() * sizeof(StagedEvent)});
    });
}

void EventSorter::endGroup()
{
    spill();
    ++group_;
}

bool EventSorter::refill(Run& run, Shift shift)
{
    while (run.loaded.empty() && run.next < run.end) {
        run.loaded.resize(static_cast<std::size_t>(std::min(eventsPerRead, run.end - run.next)));
        file_->read(run.next * std::int64_t{sizeof(StagedEvent)}, run.loaded.data(),
                    run.loaded.size() * sizeof(StagedEvent));
        run.next += std::ssize(run.loaded);
        if (shift.dropsZero) {
            std::erase_if(run.loaded, [](const StagedEvent& event) { return event.startNs == 0; });
        }
        std::ranges::reverse(run.loaded);
        for (StagedEvent& event : run.loaded) {
            event.startNs += shift.byNs;
        }
    }
    return !run.loaded.empty();
}

void EventSorter::drain(std::span<const Shift> shifts, const std::function<void(const StagedEvent&)>& use)
{
    if (spilled_.valid()) {
        spilled_.get();
    }
    filling_ = std::vector<StagedEvent>();
    spilling_ = std::vector<StagedEvent>();
    std::vector<Run*> heap;
    for (Run& run : runs_) {
        if (refill(run, shifts[run.group])) {
            heap.push_back(&run);
        }
    }
    const auto isLater = [](const Run* one, const Run* other) {
        return comesBefore(other->loaded.back(), one->loaded.back());
    };
    std::ranges::make_heap(heap, isLater);
    while (!heap.empty()) {
        std::ranges::pop_heap(heap, isLater);
        Run& run = *heap.back();
        do {
            use(run.loaded.back());
            run.loaded.pop_back();
        } while (refill(run, shifts[run.group]) && (heap.size() == 1 || !isLater(&run, heap.front())));
        if (run.loaded.empty()) {
            heap.pop_back();
        } else {
            std::ranges::push_heap(heap, isLater);
        }
    }
}

} // namespace warpline::formats
