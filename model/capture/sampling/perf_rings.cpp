#include "model/capture/sampling/perf_rings.h"

#include <algorithm>
#include <fmt/core.h>
#include <fstream>
#include <linux/perf_event.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace warpline {
namespace {

constexpr std::size_t largestRing = std::size_t{2} << 20U;
constexpr std::size_t smallestRing = std::size_t{128} << 10U;
constexpr std::size_t mostWaitingBytes = std::size_t{256} << 20U;
constexpr std::int64_t writingNs = 5'000'000; ///< From a record's time to its being in the ring.

// The periods are prime, so that they do not fall in step with a loop.
constexpr std::array counters{PerfCounter{"cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES, 10'000'019},
                              PerfCounter{"instructions", PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS, 10'000'019},
                              PerfCounter{"cache_misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES, 50'021},
                              PerfCounter{"branch_misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES, 50'021},
                              PerfCounter{"page_faults", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS, 251}};

perf_event_attr attributesOf(const PerfCounter& counter)
{
    perf_event_attr attributes{.type = counter.type, .size = sizeof(perf_event_attr), .config = counter.config};
    attributes.sample_period = counter.period;
    attributes.sample_type = PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME;
    attributes.disabled = attributes.enable_on_exec = attributes.inherit = attributes.sample_id_all = 1;
    attributes.exclude_kernel = attributes.exclude_hv = attributes.exclude_callchain_kernel = attributes.use_clockid =
        1;
    attributes.clockid = CLOCK_MONOTONIC;
    return attributes;
}

perf_event_attr clockAttributes(Nanoseconds periodNs, std::uint32_t stackBytes)
{
    perf_event_attr attributes = attributesOf({"", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_CLOCK, periodNs});
    attributes.sample_type |= PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER;
    attributes.sample_regs_user = 0xff01ff; // All but the flags and the segments.
    attributes.sample_stack_user = stackBytes;
    attributes.mmap = attributes.mmap2 = attributes.comm = attributes.comm_exec = attributes.task = 1;
    return attributes; // The kernel wakes the reader when a ring is half full.
}

Descriptor openEvent(perf_event_attr attributes, pid_t pid, int cpu)
{
    return Descriptor(static_cast<int>(syscall(SYS_perf_event_open, &attributes, pid, cpu, -1, PERF_FLAG_FD_CLOEXEC)));
}

/// The kernel stamps samples with the machine's clock, and not with that of a time namespace.
std::int64_t namespaceOffsetNs()
{
    std::ifstream offsets("/proc/self/timens_offsets");
    std::string clock;
    std::int64_t seconds = 0;
    std::int64_t nanoseconds = 0;
    offsets >> clock >> seconds >> nanoseconds;
    return (seconds * 1'000'000'000) + nanoseconds;
}

bool isCaptured(const wire::Control& control, std::int64_t clockNs)
{
    return clockNs >= control.captureFromNs && clockNs < control.captureUntilNs && control.pauseSwitches % 2 == 0 &&
           (control.rangeName[0] == '\0' || control.openRanges > 0);
}

std::size_t pageBytes()
{
    return static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

} // namespace

std::optional<std::string> PerfRings::obstacle()
{
    if (openEvent(clockAttributes(1'000'000, 8), 0, -1)) {
        return std::nullopt;
    }
    const std::string cause = systemError();
    int paranoia = 0;
    std::ifstream("/proc/sys/kernel/perf_event_paranoid") >> paranoia;
    return fmt::format("perf_event_open is refused here ({}). {}", cause,
                       paranoia > 2 ? "Run `sudo sysctl kernel.perf_event_paranoid=2`"
                                    : "In a container, allow that system call, as with --cap-add PERFMON");
}

std::vector<std::string_view> PerfRings::hardwareCounters()
{
    std::vector<std::string_view> names;
    for (const PerfCounter& counter : counters) {
        if (counter.type == PERF_TYPE_HARDWARE && openEvent(attributesOf(counter), 0, -1)) {
            names.push_back(counter.name);
        }
    }
    return names;
}

PerfRings::PerfRings(wire::Control& control)
    : control_(control), clockOffsetNs_(namespaceOffsetNs()), stopSignal_(eventfd(0, EFD_CLOEXEC))
{}

PerfRings::~PerfRings()
{
    stop();
    unmapRings();
}

Result<std::unique_ptr<PerfRings>> PerfRings::open(pid_t pid, Nanoseconds periodNs, wire::Control& control)
{
    if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0) { // The target has its own by now.
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
    auto rings = std::make_unique<PerfRings>(control);
    std::vector<int> cpus;
    for (int cpu = 0; cpu < sysconf(_SC_NPROCESSORS_CONF); ++cpu) {
        if (Descriptor event = openEvent(clockAttributes(periodNs, control.sampledStackBytes), pid, cpu)) {
            rings->rings_.push_back({std::move(event)});
            cpus.push_back(cpu);
        } else if (errno != ENODEV && errno != EINVAL) { // These two mean that the CPU is offline.
            break;
        }
    }
    if (cpus.empty() || std::ssize(cpus) < sysconf(_SC_NPROCESSORS_ONLN)) {
        const std::string cause = systemError();
        return Error{obstacle().value_or(fmt::format("perf_event_open is refused for this program ({})", cause))};
    }
    std::size_t bytes = largestRing;
    while (bytes >= smallestRing && !rings->mapRings(bytes)) {
        bytes /= 2;
    }
    if (bytes < smallestRing) {
        return Error{
            "the kernel has no room for its sampling buffers. Raise `ulimit -l` or kernel.perf_event_mlock_kb"};
    }
    rings->addCounters(pid, cpus);
    rings->watcher_ = std::thread(&PerfRings::watch, rings.get());
    return rings;
}

bool PerfRings::mapRings(std::size_t bytes)
{
    ringBytes_ = bytes;
    for (Ring& ring : rings_) {
        void* memory = mmap(nullptr, pageBytes() + bytes, PROT_READ | PROT_WRITE, MAP_SHARED, ring.event.get(), 0);
        if (memory == MAP_FAILED) {
            unmapRings();
            return false;
        }
        ring.memory = memory;
    }
    return true;
}

void PerfRings::unmapRings()
{
    for (Ring& ring : rings_) {
        if (void* memory = std::exchange(ring.memory, nullptr)) {
            munmap(memory, pageBytes() + ringBytes_);
        }
    }
}

void PerfRings::addCounters(pid_t pid, const std::vector<int>& cpus)
{
    for (const PerfCounter& counter : counters) {
        for (std::size_t index = 0; index < cpus.size(); ++index) {
            Descriptor event = openEvent(attributesOf(counter), pid, cpus[index]);
            if (std::uint64_t id = 0; event && ioctl(event.get(), PERF_EVENT_IOC_ID, &id) == 0 &&
                                      ioctl(event.get(), PERF_EVENT_IOC_SET_OUTPUT, rings_[index].event.get()) == 0) {
                counters_[id] = &counter;
                counterEvents_.push_back(std::move(event));
            }
        }
    }
}

void PerfRings::keep(std::span<const std::byte> bytes, std::vector<PerfRecord>& found)
{
    auto& lost = control_.losses[static_cast<std::size_t>(wire::Loss::LostSamples)];
    const std::uint32_t type = fieldAt<perf_event_header>(bytes, 0).type;
    PerfRecord record{};
    if (type == PERF_RECORD_LOST) {
        lost += fieldAt<std::uint64_t>(bytes, 16);
        return;
    }
    if (type == PERF_RECORD_SAMPLE) {
        const auto head = fieldAt<PerfSampleHead>(bytes, 0);
        const auto counter = counters_.find(head.identifier);
        record = {head.timeNs + clockOffsetNs_, counter != counters_.end() ? counter->second : nullptr};
        if (!isCaptured(control_, record.clockNs)) {
            return;
        }
        if (waitingBytes_ > mostWaitingBytes) {
            ++lost;
            return;
        }
        if (bytes.size() > perfStackOffset) {
            bytes =
                bytes.first(std::min(bytes.size(), perfStackOffset + fieldAt<std::uint64_t>(bytes, bytes.size() - 8)));
        }
    } else {
        record.clockNs = fieldAt<std::int64_t>(bytes, bytes.size() - 16) + clockOffsetNs_;
    }
    record.bytes.assign(bytes.begin(), bytes.end());
    waitingBytes_ += bytes.size();
    found.push_back(std::move(record));
}

void PerfRings::empty(const Ring& ring, std::vector<PerfRecord>& found)
{
    auto* page = static_cast<perf_event_mmap_page*>(ring.memory);
    const std::span<const std::byte> data(static_cast<std::byte*>(ring.memory) + pageBytes(), ringBytes_);
    const std::uint64_t head = std::atomic_ref(page->data_head).load(std::memory_order_acquire);
    std::vector<std::byte> wrapped;
    for (std::uint64_t tail = page->data_tail; tail < head;) {
        const auto rest = data.subspan(tail % ringBytes_);
        const std::size_t size =
            std::max<std::size_t>(fieldAt<perf_event_header>(rest, 0).size, sizeof(perf_event_header));
        if (size > rest.size()) {
            wrapped.assign(rest.begin(), rest.end());
            wrapped.insert(wrapped.end(), data.begin(), data.begin() + static_cast<std::ptrdiff_t>(size - rest.size()));
        }
        keep(size > rest.size() ? std::span<const std::byte>(wrapped) : rest.first(size), found);
        tail += size;
    }
    std::atomic_ref(page->data_tail).store(head, std::memory_order_release);
}

void PerfRings::watch()
{
    std::vector<pollfd> events{{.fd = stopSignal_.get(), .events = POLLIN}};
    for (const Ring& ring : rings_) {
        events.push_back({.fd = ring.event.get(), .events = POLLIN});
    }
    // Whether a range is open is known only for now, so samples must not wait long to be asked about.
    const int patienceMs = control_.rangeName[0] != '\0' ? 1 : 40;
    while (events.front().revents == 0) {
        poll(events.data(), events.size(), patienceMs);
        const std::int64_t startNs = wire::nowNs();
        std::vector<PerfRecord> found;
        for (std::size_t index = 0; index < rings_.size(); ++index) {
            empty(rings_[index], found);
            // The first process has ended. Its descendants may go on.
            events[index + 1].fd = (events[index + 1].revents & POLLHUP) != 0 ? -1 : events[index + 1].fd;
        }
        const std::lock_guard lock(mutex_);
        std::ranges::move(found, std::back_inserter(waiting_));
        wholeUntilNs_ = startNs - writingNs;
    }
}

void PerfRings::stop()
{
    if (watcher_.joinable()) {
        eventfd_write(stopSignal_.get(), 1);
        watcher_.join();
    }
}

std::vector<PerfRecord> PerfRings::take(bool isLast)
{
    if (isLast) {
        stop();
    }
    std::vector<PerfRecord> ready;
    {
        const std::lock_guard lock(mutex_);
        const auto old = std::ranges::stable_partition(
            waiting_, [&](const PerfRecord& record) { return !isLast && record.clockNs >= wholeUntilNs_; });
        std::ranges::move(old, std::back_inserter(ready));
        waiting_.erase(old.begin(), old.end());
    }
    for (const PerfRecord& record : ready) {
        waitingBytes_ -= record.bytes.size();
    }
    std::ranges::stable_sort(ready, {}, &PerfRecord::clockNs);
    return ready;
}

} // namespace warpline
