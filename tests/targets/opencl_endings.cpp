// The ways in which programs run, multiply and end.
#include "opencl_session.h"

#include <chrono>
#include <csignal>
#include <filesystem>
#include <sys/resource.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>

namespace {

std::string self()
{
    return std::filesystem::read_symlink("/proc/self/exe");
}

void dieBySignal(long signal)
{
    const rlimit noCore{};
    setrlimit(RLIMIT_CORE, &noCore);
    Session().launchAndWait(25);
    // PoCL's compiler has put in handlers of its own.
    std::signal(static_cast<int>(signal), SIG_DFL);
    std::raise(static_cast<int>(signal));
}

/// Launches in two halves, and between them waits for a line on its standard input.
void pauseBetween(long count)
{
    const Session session;
    session.launchAndWait(count);
    std::printf("ready %d\n", getpid());
    std::getchar();
    session.launchAndWait(count);
    std::puts("done");
}

void leaveUnfinished(long count)
{
    const Session session;
    cl_event last = nullptr;
    session.launch(9);
    session.launch(1, &last);
    // Not a wait that the collector can see.
    static volatile std::sig_atomic_t finished = 0;
    clSetEventCallback(last, CL_COMPLETE, [](cl_event, cl_int, void*) { finished = 1; }, nullptr);
    clFlush(session.queue);
    while (finished == 0) {
        usleep(100);
    }
    session.launch(count, nullptr, clCreateUserEvent(session.context, nullptr));
}

/// Needs a device without threads of its own, such as PoCL's "basic".
void forkWorkers(long workers)
{
    const Session session;
    session.launchAndWait(10);
    for (long worker = 0; worker < workers; ++worker) {
        if (fork() == 0) {
            session.launchAndWait(worker + 1);
            clReleaseMemObject(session.data);
            worker % 2 == 0 ? std::exit(0) : _exit(0);
        }
    }
    while (wait(nullptr) > 0) {
    }
    session.launchAndWait(10);
}

void callSystemThenExec(long /*unused*/)
{
    Session().launchAndWait(10);
    check(std::system(("'" + self() + "' launch 3").c_str()));
    execl(self().c_str(), "replaced", "launch", "5", nullptr);
}

void launchFromThreads(long each)
{
    const Session shared;
    std::vector<std::jthread> threads;
    threads.reserve(8);
    for (int index = 0; index < 8; ++index) {
        threads.emplace_back([own = shared, index, each]() mutable {
            if (index % 2 == 0) {
                own.queue = clCreateCommandQueue(own.context, own.device, 0, nullptr);
            }
            own.launchAndWait(each);
        });
    }
}

void launchInBatches(long count)
{
    const Session session;
    for (long done = 0; done < count; done += 1000) {
        session.launchAndWait(std::min(count - done, 1000L));
    }
}

/// Prints its pid, and for each launch that it has waited for, the clock before and after.
void keepLedger(long count)
{
    const auto nowNs = [] { return static_cast<long>(std::chrono::steady_clock::now().time_since_epoch().count()); };
    std::printf("%d\n", getpid());
    const Session session;
    for (long done = 0; done < count; ++done) {
        const std::size_t block = 1;
        const std::size_t items = 1 + (done % 61);
        const long beforeNs = nowNs();
        check(clEnqueueNDRangeKernel(session.queue, session.bump, 1, nullptr, &items, &block, 0, nullptr, nullptr));
        check(clFinish(session.queue));
        std::printf("%ld %ld\n", beforeNs, nowNs());
    }
}

void launchSlowly(long count)
{
    const Session session;
    for (long done = 0; done < count; ++done) {
        session.launchAndWait(1);
        usleep(10000);
    }
}

} // namespace

void addEndings(Scenarios& scenarios)
{
    scenarios["launch"] = [](long count) { Session().launchAndWait(count); };
    scenarios["batches"] = launchInBatches;
    scenarios["slow"] = launchSlowly;
    scenarios["ledger"] = keepLedger;
    scenarios["idle"] = [](long) { const Session unused; };
    scenarios["signal"] = dieBySignal;
    scenarios["_exit"] = [](long status) {
        Session().launchAndWait(25);
        _exit(static_cast<int>(status));
    };
    scenarios["pthread_exit"] = [](long count) {
        Session().launchAndWait(count);
        pthread_exit(nullptr);
    };
    scenarios["pause"] = pauseBetween;
    scenarios["unfinished"] = leaveUnfinished;
    scenarios["fork"] = forkWorkers;
    scenarios["system-exec"] = callSystemThenExec;
    scenarios["threads"] = launchFromThreads;
}
