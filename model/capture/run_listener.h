// Answers collectors on a socket in the run's folder, from a thread of its own.
#pragma once

#include "model/core/files.h"

#include <functional>
#include <thread>

namespace warpline {

class RunListener {
public:
    /// `serve` gets each connection in turn. Where it cannot listen, the collectors find nobody.
    RunListener(const Path& folder, const char* name, std::function<void(int)> serve);
    RunListener(const RunListener&) = delete;
    RunListener& operator=(const RunListener&) = delete;
    ~RunListener();

private:
    void listenOn() const;

    std::function<void(int)> serve_;
    Descriptor socket_;
    std::thread thread_;
};

} // namespace warpline
