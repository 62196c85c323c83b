// Runs a launch ahead of its time on saved memory, so that one launch can serve all instruments.
#pragma once

#include "collectors/cuda/launch_call.h"

#include <cupti_checkpoint.h>

namespace warpline::collect::cuda {

/// The context must be idle, and stay so until this is destroyed. Nobody else may be able to see its memory.
class Rehearsal {
public:
    Rehearsal(CUcontext context, const LaunchCall& launch, std::string_view kernel);
    Rehearsal(const Rehearsal&) = delete;
    Rehearsal& operator=(const Rehearsal&) = delete;
    ~Rehearsal();

    /// False where the kernel could leave a trace that the saved memory does not undo, or there is no room to save it.
    explicit operator bool() const { return isSaved_; }

    /// To its end. False where the driver refuses it, or it faults.
    bool run();

    void undo();

private:
    const LaunchCall& launch_;
    NV::Cupti::Checkpoint::CUpti_Checkpoint checkpoint_;
    bool isSaved_ = false;
    bool hasRun_ = false;
};

} // namespace warpline::collect::cuda
