#include "collectors/runtime/ticker.h"

#include "collectors/runtime/keep_errno.h"
#include "collectors/runtime/spool.h"

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <pthread.h>
#include <sys/stat.h>
#include <thread>
#include <unistd.h>

namespace warpline::collect {
namespace {

using namespace std::chrono_literals;

struct Ticker {
    void (*tick)();
    void (*last)();
    std::timed_mutex busy;
    std::atomic<bool> stopped;
};

std::atomic<Ticker*> current;
std::atomic<bool> started;

/// A program whose main thread has called pthread_exit ends with its last thread, which must not be this one. The
/// count allows for the ended main thread and for another collector's ticker. Neither call takes a descriptor.
bool keepsProcessAlive()
{
    struct stat tasks{};
    char ignored = 0;
    return readlink("/proc/self/exe", &ignored, 1) < 0 && stat("/proc/self/task", &tasks) == 0 &&
           tasks.st_nlink - 2 <= 3;
}

void* run(void* argument)
{
    Ticker& ticker = *static_cast<Ticker*>(argument);
    pthread_setname_np(pthread_self(), "warpline");
    while (!keepsProcessAlive()) {
        std::this_thread::sleep_for(20ms);
        const std::lock_guard lock(ticker.busy);
        if (ticker.stopped) {
            return nullptr;
        }
        shielded(ticker.tick);
    }
    return nullptr;
}

void stopAtExit()
{
    Ticker* ticker = current.exchange(nullptr);
    if (ticker == nullptr) {
        return;
    }
    ticker->stopped = true;
    // A tick may be stuck behind a lock that the exiting thread holds, when exit() comes from a signal handler.
    if (const std::unique_lock lock(ticker->busy, 2s); lock) {
        shielded(ticker->last);
    }
}

} // namespace

void startTicker(void (*tick)(), void (*last)())
{
    if (started.load(std::memory_order_relaxed) || started.exchange(true)) {
        return;
    }
    const KeepErrno keepErrno;
    [[maybe_unused]] static const int forkHandler = pthread_atfork(nullptr, nullptr, [] {
        current = nullptr;
        started = false;
    });
    auto* ticker = new Ticker{.tick = tick, .last = last};
    current = ticker;
    std::atexit(stopAtExit);

    // The thread starts with every signal blocked, so that none meant for the target is delivered to it.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    if (pthread_t thread{}; pthread_create(&thread, nullptr, run, ticker) == 0) {
        pthread_detach(thread);
    }
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

} // namespace warpline::collect
