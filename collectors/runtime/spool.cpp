#include "collectors/runtime/spool.h"

#include "collectors/runtime/definitions.h"
#include "collectors/runtime/keep_errno.h"
#include "collectors/runtime/process_identity.h"
#include "collectors/wire/launcher.h"

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace warpline::collect {
namespace {

using Path = std::array<char, PATH_MAX + 128>;

enum class State : std::uint8_t { Closed, Opening, Open, Failed };

// Nothing here has a destructor: the target's own exit handlers may still call in.
struct Process {
    const char* collector;
    wire::Control* control;
    wire::SpoolHeader* header;
    std::array<char, PATH_MAX> folder;
    Path path;
    std::uint64_t salt;
    pthread_key_t threadExit;
    std::atomic<State> state;
    std::atomic<std::int64_t> retryAtNs;
};

// A collector's constructor attaches first, so an initialiser that ran later would forget its spool.
constinit Process process{};

struct Cursor {
    wire::ChunkHeader* chunk;
    std::uint32_t used;
    std::uint64_t seed;
};

thread_local std::array<Cursor, wire::channelCount> cursors;

constexpr std::int64_t fullDiskRetryNs = 20'000'000;

/// Maps a part of a file once the disk has promised room for it; a store into a hole of a full disk is a SIGBUS.
void* mapBacked(int file, std::int64_t offset, std::size_t bytes)
{
    rlimit limit{};
    const bool overLimit = getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < offset + bytes;
    if (overLimit || posix_fallocate(file, offset, static_cast<off_t>(bytes)) != 0) {
        return nullptr;
    }
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, offset);
    if (memory == MAP_FAILED) {
        return nullptr;
    }
    madvise(memory, bytes, MADV_DONTFORK);
    return memory;
}

bool createSpool()
{
    const KeepErrno keepErrno;
    Path draft{};
    std::snprintf(draft.data(), draft.size(), "%s/%d-%016lx", process.folder.data(), getpid(), process.salt);
    const int file = open(draft.data(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0) {
        return false;
    }
    // The mapping keeps the lock alive until exit or exec, so the target never sees a descriptor of ours.
    flock(file, LOCK_SH);
    process.header = static_cast<wire::SpoolHeader*>(mapBacked(file, 0, sizeof(wire::SpoolHeader)));
    close(file);
    if (process.header == nullptr) {
        unlink(draft.data());
        return false;
    }
    describeProcess(*process.header, process.collector);
    std::snprintf(process.path.data(), process.path.size(), "%s/%d-%016lx%s", process.folder.data(), getpid(),
                  process.salt, wire::spoolExtension);
    return rename(draft.data(), process.path.data()) == 0;
}

/// Null when the spool cannot be made. A forked child gets its own on first use, so most children make none.
wire::SpoolHeader* spool()
{
    State state = process.state.load(std::memory_order_acquire);
    if (state == State::Closed && process.state.compare_exchange_strong(state, State::Opening)) {
        state = createSpool() ? State::Open : State::Failed;
        process.state.store(state, std::memory_order_release);
    }
    while (state == State::Opening) {
        sched_yield();
        state = process.state.load(std::memory_order_acquire);
    }
    return state == State::Open ? process.header : nullptr;
}

void seal(Cursor& cursor)
{
    if (cursor.chunk != nullptr) {
        std::atomic_ref(cursor.chunk->committed)
            .store(wire::commitWord(cursor.used | wire::sealedBit), std::memory_order_release);
        munmap(cursor.chunk, wire::chunkBytes);
        cursor = {};
    }
}

void* mapNextChunk(wire::SpoolHeader& header)
{
    // After a failure, wait a little: each try uses up a chunk's index and costs the target system calls.
    if (wire::nowNs() < process.retryAtNs.load(std::memory_order_relaxed)) {
        return nullptr;
    }
    void* memory = nullptr;
    if (const int file = open(process.path.data(), O_RDWR | O_CLOEXEC); file >= 0) {
        memory = mapBacked(file, wire::chunkOffset(std::atomic_ref(header.chunkCount).fetch_add(1)), wire::chunkBytes);
        close(file);
    }
    if (memory == nullptr) {
        process.retryAtNs.store(wire::nowNs() + fullDiskRetryNs, std::memory_order_relaxed);
    }
    return memory;
}

bool claimChunk(wire::Channel channel, Cursor& cursor)
{
    const KeepErrno keepErrno;
    const bool isBusy = cursor.chunk != nullptr;
    seal(cursor);
    wire::Control& run = *process.control;
    if (run.claimedChunks.load() >= run.freedChunks.load() + run.backlogLimitChunks) {
        countLoss(wire::Loss::SpoolOverflow);
        return false;
    }
    wire::SpoolHeader* header = spool();
    void* memory = header != nullptr ? mapNextChunk(*header) : nullptr;
    if (memory == nullptr) {
        countLoss(wire::Loss::SpoolUnwritable);
        return false;
    }
    if (isBusy) { // One call in place of a fault a page. A thread's first chunk mostly stays nearly empty.
        madvise(memory, wire::chunkBytes, MADV_POPULATE_WRITE);
    }
    cursor = {.chunk = static_cast<wire::ChunkHeader*>(memory), .used = sizeof(wire::ChunkHeader)};
    cursor.chunk->channel = static_cast<std::uint32_t>(channel);
    cursor.chunk->tid = gettid();
    prctl(PR_GET_NAME, cursor.chunk->threadName.data());
    cursor.seed = cursor.chunk->seed();
    // In this order, so that a claimed chunk which the recorder never finds has been damaged.
    std::atomic_ref(cursor.chunk->committed).store(wire::commitWord(cursor.used), std::memory_order_release);
    run.claimedChunks.fetch_add(1);
    pthread_setspecific(process.threadExit, &cursors);
    return true;
}

void sealThread(void* /*unused*/)
{
    for (Cursor& cursor : cursors) {
        seal(cursor);
    }
}

void renewSalt()
{
    process.salt = mix(mix(hashOf(process.collector), getpid()), wire::nowNs());
}

/// The parent's mappings are not inherited, and its other threads are gone.
void resetInChild()
{
    cursors = {};
    process.header = nullptr;
    process.state = State::Closed;
    renewSalt();
    forgetDefinitions();
}

wire::Control* mapControl()
{
    Path path{};
    std::snprintf(path.data(), path.size(), "%s/%s", process.folder.data(), wire::controlName);
    const int file = open(path.data(), O_RDWR | O_CLOEXEC);
    if (file < 0) {
        return nullptr;
    }
    void* memory = mmap(nullptr, sizeof(wire::Control), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    auto* block = static_cast<wire::Control*>(memory);
    return memory != MAP_FAILED && block->magic == wire::magic ? block : nullptr;
}

bool attachOnce(const char* collectorName)
{
    const KeepErrno keepErrno;
    const char* folder = secure_getenv(wire::folderVariable);
    const char* home = secure_getenv(wire::homeVariable);
    if (folder == nullptr || (home != nullptr && std::strcmp(home, wire::clockName().data()) != 0)) {
        return false;
    }
    std::snprintf(process.folder.data(), process.folder.size(), "%s", folder);
    process.collector = collectorName;
    process.control = mapControl();
    if (process.control == nullptr || pthread_key_create(&process.threadExit, sealThread) != 0) {
        return false;
    }
    renewSalt();
    pthread_atfork(nullptr, nullptr, resetInChild);
    spool();
    return true;
}

} // namespace

bool attach(const char* collectorName)
{
    static const bool attached = attachOnce(collectorName);
    return attached;
}

wire::Control& control()
{
    return *process.control;
}

const char* spoolFolder()
{
    return process.folder.data();
}

bool capturing()
{
    const wire::Control& run = *process.control;
    if (run.pauseSwitches.load(std::memory_order_relaxed) % 2 == 1 ||
        (run.rangeName[0] != '\0' && run.openRanges.load(std::memory_order_relaxed) <= 0)) {
        return false;
    }
    if (run.captureFromNs == run.originNs && run.captureUntilNs == INT64_MAX) {
        return true;
    }
    const std::int64_t timeNs = wire::nowNs();
    return timeNs >= run.captureFromNs && timeNs < run.captureUntilNs;
}

void countLoss(wire::Loss loss, std::uint64_t count)
{
    process.control->losses[static_cast<std::size_t>(loss)].fetch_add(count, std::memory_order_relaxed);
}

void countSubmitted(std::uint64_t commands)
{
    if (wire::SpoolHeader* header = spool()) {
        std::atomic_ref(header->submittedCommands).fetch_add(commands, std::memory_order_relaxed);
    }
}

void countSettled(std::uint64_t commands)
{
    if (wire::SpoolHeader* header = spool()) {
        std::atomic_ref(header->settledCommands).fetch_add(commands, std::memory_order_release);
    }
}

void setMayHoldEvents(bool holds)
{
    if (wire::SpoolHeader* header = spool()) {
        std::atomic_ref(header->mayHoldEvents).store(holds ? 1 : 0, std::memory_order_relaxed);
    }
}

void setPlaceInWorld(std::int32_t rank, std::int32_t size, bool finalised)
{
    if (wire::SpoolHeader* header = spool()) {
        header->rank = rank;
        header->worldSize = size;
        header->finalised = finalised ? 1 : 0;
    }
}

std::uint64_t processSalt()
{
    return process.salt;
}

std::byte* reserve(wire::Channel channel, std::uint32_t bytes)
{
    Cursor& cursor = cursors[static_cast<std::size_t>(channel)];
    if ((cursor.chunk == nullptr || cursor.used + bytes > wire::chunkBytes) && !claimChunk(channel, cursor)) {
        return nullptr;
    }
    return reinterpret_cast<std::byte*>(cursor.chunk) + cursor.used;
}

void commit(wire::Channel channel, std::uint32_t bytes)
{
    Cursor& cursor = cursors[static_cast<std::size_t>(channel)];
    std::byte* record = reinterpret_cast<std::byte*>(cursor.chunk) + cursor.used;
    const auto checksum = wire::checksumOfRecord({record, bytes}, cursor.seed + cursor.used);
    std::memcpy(record + offsetof(wire::Header, checksum), checksum.data(), checksum.size());
    cursor.used += bytes;
    std::atomic_ref(cursor.chunk->committed).store(wire::commitWord(cursor.used), std::memory_order_release);
}

} // namespace warpline::collect
