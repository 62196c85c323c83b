// Samples each thread by a timer on its CPU time, where the kernel will not sample it.
#include "collectors/runtime/definitions.h"
#include "collectors/runtime/keep_errno.h"
#include "collectors/runtime/spool.h"
#include "collectors/sampling/mappings.h"

#include <algorithm>
#include <csignal>
#include <dlfcn.h>
#include <pthread.h>
#include <ucontext.h>
#include <unistd.h>
#include <utility>

namespace warpline::collect::sampling {
namespace {

/// It is ignored by default, so one that is pending across exec does no harm.
constexpr int tick = SIGURG;

struct Thread {
    timer_t timer;
    bool hasTimer;
    std::int64_t cpuNs;
    std::uintptr_t stackStart;
    std::uintptr_t stackEnd;
};

[[gnu::tls_model("initial-exec")]] thread_local Thread self;
pthread_key_t threadExit;
bool isSampling = false;

std::int64_t cpuTimeNs()
{
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (time.tv_sec * 1'000'000'000) + time.tv_nsec;
}

/// One tick at a time, so that they stop once the program takes the signal for itself.
void arm()
{
    const std::int64_t periodNs = control().timerPeriodNs;
    const itimerspec once{.it_value = {periodNs / 1'000'000'000, periodNs % 1'000'000'000}};
    timer_settime(self.timer, 0, &once, nullptr);
}

void takeSample(int /*signal*/, siginfo_t* cause, void* context)
{
    if (cause->si_code != SI_TIMER || !self.hasTimer) {
        return;
    }
    const KeepErrno keepErrno;
    const std::int64_t cpuNs = cpuTimeNs();
    wire::StackSample sample{.timeNs = wire::nowNs(), .cpuNs = cpuNs - std::exchange(self.cpuNs, cpuNs)};
    if (capturing()) {
        constexpr std::array places{REG_RAX, REG_RDX, REG_RCX, REG_RBX, REG_RSI, REG_RDI, REG_RBP, REG_RSP, REG_R8,
                                    REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15, REG_RIP};
        for (std::size_t number = 0; number < places.size(); ++number) {
            sample.registers[number] = static_cast<ucontext_t*>(context)->uc_mcontext.gregs[places[number]];
        }
        sample.mappings = mappingsAround(sample.registers.back(), sample.timeNs);
        const std::uintptr_t top = sample.registers[7];
        const bool isOwnStack = top >= self.stackStart && top < self.stackEnd;
        write(sample, {reinterpret_cast<const std::byte*>(top),
                       isOwnStack ? std::min<std::uintptr_t>(
                                        {self.stackEnd - top, control().sampledStackBytes, wire::maxTailBytes})
                                  : 0});
    }
    arm();
}

void startTimer()
{
    sigevent event{.sigev_signo = tick, .sigev_notify = SIGEV_THREAD_ID};
    event._sigev_un._tid = gettid();
    self.cpuNs = cpuTimeNs();
    self.hasTimer = timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &self.timer) == 0;
    self.hasTimer ? arm() : countLoss(wire::Loss::CollectorFailure);
}

bool ownsSignal()
{
    struct sigaction action{};
    return sigaction(tick, nullptr, &action) == 0 && action.sa_sigaction == takeSample;
}

void enterThread()
{
    const KeepErrno keepErrno;
    if (pthread_attr_t attributes; pthread_getattr_np(pthread_self(), &attributes) == 0) {
        void* start = nullptr;
        std::size_t bytes = 0;
        pthread_attr_getstack(&attributes, &start, &bytes);
        pthread_attr_destroy(&attributes);
        self.stackStart = reinterpret_cast<std::uintptr_t>(start);
        self.stackEnd = self.stackStart + bytes;
    }
    if (ownsSignal()) {
        pthread_setspecific(threadExit, &self);
        startTimer();
    }
}

void leaveThread(void* /*unused*/)
{
    if (std::exchange(self.hasTimer, false)) {
        timer_delete(self.timer);
    }
}

struct Start {
    void* (*function)(void*);
    void* argument;
};

void* runThread(void* packed)
{
    const Start start = *static_cast<Start*>(packed);
    delete static_cast<Start*>(packed);
    enterThread();
    return start.function(start.argument);
}

[[gnu::constructor]] void begin()
{
    // The key comes before the spool's, so that a thread's timer has stopped when its chunks are sealed.
    if (pthread_key_create(&threadExit, leaveThread) != 0 || !attach("timer") || control().timerPeriodNs <= 0) {
        return;
    }
    struct sigaction action{};
    sigaction(tick, nullptr, &action);
    isSampling = true;
    if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) {
        action = {.sa_flags = SA_SIGINFO | SA_RESTART};
        action.sa_sigaction = takeSample;
        sigfillset(&action.sa_mask);
        sigaction(tick, &action, nullptr);
    }
    pthread_atfork(nullptr, nullptr, [] {
        forgetMappings();
        if (std::exchange(self.hasTimer, false) && ownsSignal()) {
            startTimer();
        }
    });
    enterThread();
}

[[gnu::destructor]] void end()
{
    leaveThread(nullptr);
    if (isSampling && !ownsSignal()) {
        shielded(
            [] { warn("The program handles SIGURG itself, which the sampling timer needs, so samples are missing."); });
    }
}

} // namespace
} // namespace warpline::collect::sampling

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's are reserved names
extern "C" [[gnu::visibility("default")]] int pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                                                             void* (*function)(void*), void* argument) noexcept
{
    using namespace warpline::collect::sampling;
    static const auto real = reinterpret_cast<decltype(&pthread_create)>(dlsym(RTLD_NEXT, "pthread_create"));
    auto* start = isSampling ? new (std::nothrow) Start{function, argument} : nullptr;
    const int error =
        start != nullptr ? real(thread, attributes, runThread, start) : real(thread, attributes, function, argument);
    if (error != 0) {
        delete start;
    }
    return error;
}
