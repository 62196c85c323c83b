#include "collectors/probes/blocks.h"

#include "collectors/runtime/keep_errno.h"
#include "collectors/runtime/spool.h"
#include "collectors/wire/process_start.h"

#include <algorithm>
#include <asm/prctl.h>
#include <climits>
#include <csignal>
#include <dlfcn.h>
#include <fcntl.h>
#include <mutex>
#include <string>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <tuple>
#include <unistd.h>
#include <utility>
#include <vector>

namespace warpline::collect::probes {
namespace {

constexpr std::size_t reservedBytes = std::size_t{wire::logStart} + wire::mostLogBytes;
constexpr std::size_t usualStackBytes = std::size_t{8} << 20U;
constexpr std::size_t smallStackBytes = std::size_t{1} << 20U;
constexpr std::size_t probesStackBytes = std::size_t{128} << 10U;

/// Past this many, a new thread goes on in the block of one that has ended.
constexpr std::size_t mostBlocks = 256;

struct Thread {
    wire::ProbeBlock* block;
    std::int32_t number;
    pid_t tid;
    std::uint64_t stackStart;
    std::uint64_t stackEnd;
    std::uint32_t slotsEnd = 0; ///< 0 while the block is only addresses.
};

struct Process {
    std::mutex mutex;
    std::vector<Thread> threads;
    std::vector<std::pair<std::uint64_t, std::string>> modules;
    std::uint64_t image = 0;
    std::uint32_t slotsEnd = 0;
    std::uint32_t traceLimitWords = 0;
    std::atomic<std::int32_t> nextNumber = 1;
};

Process* process = nullptr;

int openBlock(std::uint64_t image, std::int32_t number)
{
    std::array<char, PATH_MAX + 64> path{};
    std::snprintf(path.data(), path.size(), "%s/%016lx-%06d%.*s", spoolFolder(), image, number,
                  static_cast<int>(wire::blockExtension.size()), wire::blockExtension.begin());
    return open(path.data(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
}

/// A store into a hole of a full disk would be a SIGBUS, and a file past the limit a SIGXFSZ.
bool allocate(int file, std::size_t from, std::size_t to)
{
    rlimit limit{};
    return file >= 0 && getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur >= to &&
           posix_fallocate(file, static_cast<off_t>(from), static_cast<off_t>(to - from)) == 0;
}

void describe(const Thread& thread)
{
    wire::ProbeBlock& block = *thread.block;
    block.stackStart = thread.stackStart;
    block.stackEnd = thread.stackEnd;
    block.tid = thread.tid;
    block.interval = presentInterval();
    block.cpu = thread.tid == gettid() ? sched_getcpu() : -1;
}

/// Where the disk has no room the probes count into plain memory, so the program runs on.
void back(Thread& thread)
{
    const std::uint32_t from = std::exchange(thread.slotsEnd, process->slotsEnd);
    if (from >= process->slotsEnd) {
        return;
    }
    constexpr int readWrite = PROT_READ | PROT_WRITE;
    wire::ProbeBlock* block = thread.block;
    const int file = openBlock(process->image, thread.number);
    const bool isKept = (from == 0 || block->slotsEnd == from) && allocate(file, from, process->slotsEnd) &&
                        (from > 0 || mmap(block, reservedBytes, readWrite, MAP_SHARED | MAP_FIXED, file, 0) == block);
    close(file);
    if (!isKept) {
        countLoss(wire::Loss::SpoolUnwritable);
        std::ignore = mmap(reinterpret_cast<char*>(block) + from, process->slotsEnd - from, readWrite,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
    }
    block->slotsEnd = isKept ? process->slotsEnd : block->slotsEnd;
    block->traceLimitWords = process->traceLimitWords;
    if (from == 0) {
        block->self = block;
        block->cursor = -wire::ProbeBlock::recordBytes;
        block->image = process->image;
        block->processStartTicks = wire::processStartTicks("/proc/self/stat");
        block->pid = getpid();
        block->number = thread.number;
        block->logIsFull = isKept ? 0 : 1;
        describe(thread);
    }
}

/// For the calling thread. Without one of its own it stays on its creator's.
bool takeBlock(std::int32_t number, std::size_t stackBytes)
{
    const auto stackEnd = reinterpret_cast<std::uint64_t>(__builtin_frame_address(0)) + 4096;
    Thread own{nullptr, number, gettid(), stackEnd - stackBytes, stackEnd};
    const auto hasEnded = [](const Thread& other) { return tgkill(getpid(), other.tid, 0) != 0; };
    auto& threads = process->threads;
    auto place = threads.size() >= mostBlocks ? std::ranges::find_if(threads, hasEnded) : threads.end();
    if (place != threads.end()) {
        *place = {place->block, place->number, own.tid, own.stackStart, own.stackEnd, place->slotsEnd};
        if (place->slotsEnd > 0) {
            place->block->isShared = 1;
            place->block->openTimers = place->block->isBusy = 0;
            describe(*place);
        }
    } else {
        void* room = mmap(nullptr, reservedBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (room == MAP_FAILED) {
            return false;
        }
        own.block = static_cast<wire::ProbeBlock*>(room);
        place = threads.insert(threads.end(), own);
    }
    back(*place);
    return syscall(SYS_arch_prctl, ARCH_SET_GS, place->block) == 0;
}

std::size_t mainStackBytes()
{
    rlimit limit{};
    return getrlimit(RLIMIT_STACK, &limit) == 0 ? std::min<std::size_t>(limit.rlim_cur, 1UL << 36U) : usualStackBytes;
}

void startImage()
{
    process->image = static_cast<std::uint64_t>(wire::nowNs()) ^ (static_cast<std::uint64_t>(getpid()) << 42U);
}

/// The parent's blocks are shared mappings, so the child must leave them.
void startAfterFork()
{
    const KeepErrno keepErrno;
    process->mutex.unlock();
    const std::vector<Thread> inherited = std::exchange(process->threads, {});
    process->nextNumber = 1;
    startImage();
    if (!takeBlock(0, mainStackBytes())) {
        return;
    }
    for (const Thread& thread : inherited) {
        munmap(thread.block, reservedBytes);
    }
    for (const auto& [bias, name] : process->modules) {
        addToLog(wire::Logged::Module, bias, name);
    }
}

struct Start {
    void* (*function)(void*);
    void* argument;
    std::int32_t number;
    std::uint32_t interval; ///< Its creator may be waiting for others by the time that it runs.
    std::size_t stackBytes;
};

bool hasOwnStack(const pthread_attr_t& attributes)
{
    void* start = nullptr;
    std::size_t bytes = 0;
    return pthread_attr_getstack(&attributes, &start, &bytes) != 0 ||
           reinterpret_cast<std::uintptr_t>(start) + bytes != 0;
}

void* runThread(void* given)
{
    const Start start = *static_cast<Start*>(given);
    delete static_cast<Start*>(given);
    {
        const KeepErrno keepErrno;
        const std::lock_guard lock(process->mutex);
        const bool isTaken = takeBlock(start.number, start.stackBytes);
        if (process->slotsEnd > 0 && isTaken) {
            ownBlock().interval = start.interval;
        } else if (process->slotsEnd > 0) {
            countLoss(wire::Loss::CollectorFailure);
        }
    }
    return start.function(start.argument);
}

} // namespace

bool reserveBlocks()
{
    static const bool isReserved = [] {
        const KeepErrno keepErrno;
        std::uint64_t used = 0;
        if (secure_getenv(wire::folderVariable) == nullptr || syscall(SYS_arch_prctl, ARCH_GET_GS, &used) != 0 ||
            used != 0) {
            return false;
        }
        process = new Process();
        startImage();
        return takeBlock(0, mainStackBytes()) &&
               pthread_atfork([] { process->mutex.lock(); }, [] { process->mutex.unlock(); }, startAfterFork) == 0;
    }();
    return isReserved;
}

void addModule(std::uint32_t slotsEnd, std::uint32_t traceLimitWords, std::uint64_t bias, std::string_view imageName)
{
    const std::lock_guard lock(process->mutex);
    process->slotsEnd = std::max(process->slotsEnd, slotsEnd);
    process->traceLimitWords = traceLimitWords;
    process->modules.emplace_back(bias, imageName);
    std::ranges::for_each(process->threads, back);
    addToLog(wire::Logged::Module, bias, imageName);
}

std::uint64_t* addToLog(wire::Logged kind, std::uint32_t slot, std::span<const std::uint64_t> words,
                        std::size_t moreWords)
{
    wire::ProbeBlock& block = ownBlock();
    const std::size_t end = block.logBytes + sizeof(wire::LogHead) + (8 * (words.size() + moreWords));
    if (block.logIsFull == 0 && end > block.logRoom) {
        const std::size_t room = std::min<std::size_t>(end + std::max<std::size_t>(end / 4, 65536), wire::mostLogBytes);
        const int file = openBlock(block.image, block.number);
        block.logIsFull = end <= room && allocate(file, wire::logStart + block.logRoom, wire::logStart + room) ? 0 : 1;
        block.logRoom = room;
        close(file);
    }
    if (block.logIsFull != 0) {
        return nullptr;
    }
    auto& head = slotOf<wire::LogHead>(block, wire::logStart + static_cast<std::uint32_t>(block.logBytes));
    head = {kind, slot, words.size() + moreWords};
    auto* content = reinterpret_cast<std::uint64_t*>(&head + 1);
    std::ranges::copy(words, content);
    std::atomic_ref(block.logBytes).store(end, std::memory_order_release);
    return content;
}

std::uint64_t* addToLog(wire::Logged kind, std::uint64_t word, std::string_view text)
{
    std::uint64_t* content = addToLog(kind, 0, {&word, 1}, (text.size() / 8) + 1);
    if (content != nullptr) {
        text.copy(reinterpret_cast<char*>(content + 1), text.size());
    }
    return content;
}

} // namespace warpline::collect::probes

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's are reserved names
extern "C" [[gnu::visibility("default")]] int pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                                                             void* (*function)(void*), void* argument) noexcept
{
    using namespace warpline::collect::probes;
    static const auto real = reinterpret_cast<decltype(&pthread_create)>(dlsym(RTLD_NEXT, "pthread_create"));
    auto* start = reserveBlocks() ? new (std::nothrow)
                                        Start{function, argument, process->nextNumber++, presentInterval()}
                                  : nullptr;
    if (start == nullptr) {
        return real(thread, attributes, function, argument);
    }
    if (attributes == nullptr || pthread_attr_getstacksize(attributes, &start->stackBytes) != 0) {
        start->stackBytes = usualStackBytes;
    }
    pthread_attr_t widened;
    if (attributes != nullptr && start->stackBytes < smallStackBytes && !hasOwnStack(*attributes)) {
        widened = *attributes; // It shares what the original points to, and so is not destroyed.
        start->stackBytes += probesStackBytes;
        pthread_attr_setstacksize(&widened, start->stackBytes);
        attributes = &widened;
    }
    const int error = real(thread, attributes, runThread, start);
    if (error != 0) {
        delete start;
    }
    return error;
}
