// Starts the target, passes signals on to it, and tells when it and its descendants have ended.
#pragma once

#include "model/capture/environment.h"
#include "model/core/files.h"
#include "model/core/subject.h"

#include <chrono>
#include <condition_variable>
#include <csignal>
#include <optional>
#include <thread>

namespace warpline {

struct TargetExit {
    int status = 0; ///< As a shell gives it: 128 + the signal, if one ended it.
    int signal = 0;
    Nanoseconds timeNs = 0;
};

/// One at a time in a process, made before any other thread: it takes over signals and the waiting for children.
class TargetProcess {
public:
    TargetProcess();
    TargetProcess(const TargetProcess&) = delete;
    TargetProcess& operator=(const TargetProcess&) = delete;
    ~TargetProcess();

    /// Makes the process, which waits for start(), so that it can be sampled from its first instruction. With
    /// `sharesFate` it is killed when the recorder is, as a launcher means it to be.
    /// Both return 0, or the errno that kept it from starting.
    int prepare(const std::vector<std::string>& command, const Environment& environment, bool ownGroup,
                bool sharesFate = false);
    int start();

    /// In place of start().
    void cancel();

    struct State {
        std::optional<TargetExit> exit;
        bool hasDescendants = true;
        int stopRequests = 0;
    };

    /// Returns early when the state changes.
    State waitFor(std::chrono::milliseconds time);

    [[nodiscard]] pid_t pid() const { return pid_; }
    [[nodiscard]] std::uint64_t startTicks() const { return startTicks_; }

private:
    [[noreturn]] void becomeTarget(char* const* command, char* const* environment, int channel) const;
    void watch();
    void reap();
    void passOn(const siginfo_t& signal);

    pid_t pid_ = 0;
    std::uint64_t startTicks_ = 0;
    bool ownGroup_ = false;
    Descriptor channel_;
    sigset_t watched_{};
    sigset_t inheritedMask_{};
    std::vector<std::pair<int, struct sigaction>> inheritedActions_;

    std::mutex mutex_;
    std::condition_variable changed_;
    State state_;
    bool hasNews_ = false;
    bool closing_ = false;
    std::thread watcher_;
};

} // namespace warpline
