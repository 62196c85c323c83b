#include "model/tuning/trial_process.h"

#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>

namespace warpline {
namespace {

[[noreturn]] void becomeTrial(char* const* command, char* const* environment)
{
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit noCore{};
    setrlimit(RLIMIT_CORE, &noCore);
    // Input that came from a file is read again from its start.
    struct stat input{};
    const bool isFile = fstat(STDIN_FILENO, &input) == 0 && S_ISREG(input.st_mode);
    dup2(open(isFile ? "/proc/self/fd/0" : "/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    std::signal(SIGPIPE, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    execvpe(command[0], command, environment);
    _exit(127);
}

} // namespace

TrialEnd runDisposable(const std::vector<std::string>& command, const Environment& environment,
                       const std::function<bool()>& shouldStop, int* exitStatus)
{
    sigset_t watched;
    sigemptyset(&watched);
    for (const int signal : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM}) {
        sigaddset(&watched, signal);
    }
    sigprocmask(SIG_BLOCK, &watched, nullptr);
    const auto arguments = pointersTo(command);
    const auto variables = pointersTo(environment.entries());
    const pid_t child = fork();
    if (child == 0) {
        becomeTrial(arguments.data(), variables.data());
    }
    if (child < 0) {
        throw std::system_error(errno, std::generic_category(), "cannot start a process for the trials");
    }

    TrialEnd end = TrialEnd::Exited;
    // It is reaped only after the kill, so that its group's number cannot have gone to another.
    for (siginfo_t state{}; waitid(P_PID, child, &state, WEXITED | WNOHANG | WNOWAIT) == 0 && state.si_pid == 0;) {
        const timespec pause{.tv_nsec = 200'000'000};
        const int signal = sigtimedwait(&watched, nullptr, &pause);
        if ((signal > 0 && signal != SIGCHLD) || shouldStop()) {
            end = signal > 0 && signal != SIGCHLD ? TrialEnd::Interrupted : TrialEnd::Stopped;
            break;
        }
    }
    kill(child, SIGKILL);
    kill(-child, SIGKILL);
    if (int status = 0; waitpid(child, &status, 0) == child && exitStatus != nullptr) {
        *exitStatus = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    while (waitpid(-child, nullptr, 0) > 0) {
    }
    return end;
}

} // namespace warpline
