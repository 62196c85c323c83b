#include "collectors/runtime/ticker.h"

#include "collectors/runtime/keep_errno.h"
#include "collectors/runtime/spool.h"

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <pthread.h>
#include <thread>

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

void* run(void* argument)
{
    Ticker& ticker = *static_cast<Ticker*>(argument);
    pthread_setname_np(pthread_self(), "warpline");
    for (;;) {
        std::this_thread::sleep_for(20ms);
        const std::lock_guard lock(ticker.busy);
        if (ticker.stopped) {
            return nullptr;
        }
        shielded(ticker.tick);
    }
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
