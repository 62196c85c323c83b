#include "model/capture/target_process.h"

#include "collectors/wire/process_start.h"
#include "collectors/wire/spool_layout.h"
#include "model/core/files.h"

#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

namespace warpline {

TargetProcess::TargetProcess()
{
    sigemptyset(&watched_);
    for (const int signal : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2}) {
        sigaddset(&watched_, signal);
    }
    pthread_sigmask(SIG_BLOCK, &watched_, &inheritedMask_);
    // A closed terminal or a file-size limit must not end the recorder. The target gets back what was inherited.
    for (const int signal : {SIGCHLD, SIGPIPE, SIGXFSZ}) {
        struct sigaction action{};
        action.sa_handler = signal == SIGCHLD ? SIG_DFL : SIG_IGN;
        sigaction(signal, &action, &inheritedActions_.emplace_back(signal, action).second);
    }
}

TargetProcess::~TargetProcess()
{
    if (watcher_.joinable()) {
        {
            const std::lock_guard lock(mutex_);
            closing_ = true;
        }
        pthread_kill(watcher_.native_handle(), SIGCHLD);
        watcher_.join();
    }
}

void TargetProcess::becomeTarget(char* const* command, char* const* environment, int channel) const
{
    if (char go = 0; read(channel, &go, 1) != 1) {
        _exit(126);
    }
    if (ownGroup_) {
        setpgid(0, 0);
    }
    for (const auto& [signal, action] : inheritedActions_) {
        sigaction(signal, &action, nullptr);
    }
    sigprocmask(SIG_SETMASK, &inheritedMask_, nullptr);
    execvpe(command[0], command, environment);
    const int error = errno;
    _exit(write(channel, &error, sizeof(error)) > 0 ? 127 : 126);
}

int TargetProcess::prepare(const std::vector<std::string>& command, const Environment& environment, bool ownGroup,
                           bool sharesFate)
{
    ownGroup_ = ownGroup;
    // Orphans become the recorder's children, which is how it knows that the target has left some behind.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    const auto arguments = pointersTo(command);
    const auto variables = pointersTo(environment.entries());
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        return errno;
    }
    channel_ = Descriptor(ends[0]);
    const Descriptor childsEnd(ends[1]);
    pid_ = fork();
    if (pid_ == 0) {
        close(ends[0]);
        prctl(PR_SET_PDEATHSIG, sharesFate ? SIGKILL : 0);
        becomeTarget(arguments.data(), variables.data(), ends[1]);
    }
    return pid_ < 0 ? errno : 0;
}

void TargetProcess::cancel()
{
    channel_ = Descriptor();
    waitpid(pid_, nullptr, 0);
}

int TargetProcess::start()
{
    int error = 0;
    if (write(channel_.get(), "g", 1) != 1 || read(channel_.get(), &error, sizeof(error)) > 0) {
        return error != 0 ? error : errno;
    }
    startTicks_ = wire::processStartTicks(fmt::format("/proc/{}/stat", pid_).c_str());
    watcher_ = std::thread(&TargetProcess::watch, this);
    return 0;
}

void TargetProcess::watch()
{
    for (;;) {
        siginfo_t signal{};
        if (sigwaitinfo(&watched_, &signal) < 0) {
            continue;
        }
        const std::lock_guard lock(mutex_);
        if (closing_) {
            return;
        }
        signal.si_signo == SIGCHLD ? reap() : passOn(signal);
        hasNews_ = true;
        changed_.notify_all();
    }
}

void TargetProcess::reap()
{
    int status = 0;
    pid_t child = 0;
    while ((child = waitpid(-1, &status, WNOHANG)) > 0) {
        if (child == pid_ && !state_.exit) {
            const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
            state_.exit = {
                .status = signal != 0 ? 128 + signal : WEXITSTATUS(status), .signal = signal, .timeNs = wire::nowNs()};
        }
    }
    state_.hasDescendants = child == 0;
}

void TargetProcess::passOn(const siginfo_t& signal)
{
    const bool asksToStop = signal.si_signo != SIGUSR1 && signal.si_signo != SIGUSR2;
    state_.stopRequests += asksToStop ? 1 : 0;
    if (ownGroup_) {
        kill(-pid_, asksToStop && state_.stopRequests > 1 ? SIGKILL : signal.si_signo);
        return;
    }
    // The terminal's keys reach the whole foreground group, so the target has had those already.
    const bool fromKeyboard = signal.si_code == SI_KERNEL && signal.si_signo != SIGHUP;
    // A signal that the target sends to its own group, as `kill 0` does, is not sent back either.
    if (!state_.exit && !fromKeyboard && signal.si_pid != pid_) {
        kill(pid_, signal.si_signo);
    }
}

TargetProcess::State TargetProcess::waitFor(std::chrono::milliseconds time)
{
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, time, [this] { return hasNews_; });
    hasNews_ = false;
    return state_;
}

} // namespace warpline
