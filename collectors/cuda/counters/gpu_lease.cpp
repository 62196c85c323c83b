#include "collectors/cuda/counters/gpu_lease.h"

#include "collectors/cuda/driver_calls.h"

#include <cerrno>
#include <fcntl.h>
#include <thread>
#include <unistd.h>

namespace warpline::collect::cuda {
namespace {

/// Unlike its ordinal, it is the same in every process.
off_t busAddressOfDevice()
{
    CUdevice device{};
    callDriver("cuCtxGetDevice", &device);
    off_t address = 0;
    for (const auto part :
         {CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID, CU_DEVICE_ATTRIBUTE_PCI_BUS_ID, CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID}) {
        int value = 0;
        callDriver("cuDeviceGetAttribute", &value, part, device);
        address = (address * 256) + static_cast<unsigned>(value);
    }
    return address;
}

} // namespace

// Whoever can use a GPU can open this file, so a lock on one of its bytes holds between users too.
GpuLease::GpuLease(std::chrono::milliseconds longestWait) : file_(open("/dev/nvidiactl", O_RDWR | O_CLOEXEC))
{
    const auto deadline = std::chrono::steady_clock::now() + longestWait;
    const flock byte{.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = busAddressOfDevice(), .l_len = 1};
    while (file_ >= 0 && !isRefused_ && fcntl(file_, F_OFD_SETLK, &byte) != 0 && errno == EAGAIN) {
        isRefused_ = std::chrono::steady_clock::now() >= deadline;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
}

GpuLease::~GpuLease()
{
    if (file_ >= 0) {
        const flock all{.l_type = F_UNLCK, .l_whence = SEEK_SET}; // A forked child may still have the file open.
        fcntl(file_, F_OFD_SETLK, &all);
        close(file_);
    }
}

} // namespace warpline::collect::cuda
