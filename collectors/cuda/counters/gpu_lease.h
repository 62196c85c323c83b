// Lets the processes of a machine take turns at a GPU's counters, which serve one at a time.
#pragma once

#include <chrono>

namespace warpline::collect::cuda {

/// On the current context's GPU. It ends with its process at the latest.
class GpuLease {
public:
    explicit GpuLease(std::chrono::milliseconds longestWait);
    GpuLease(const GpuLease&) = delete;
    GpuLease& operator=(const GpuLease&) = delete;
    ~GpuLease();

    /// False where another process has kept it all that time.
    explicit operator bool() const { return !isRefused_; }

private:
    int file_;
    bool isRefused_ = false;
};

} // namespace warpline::collect::cuda
