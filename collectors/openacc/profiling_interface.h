// The layouts and numbers of OpenACC's profiling interface, as far as the adapter reads them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace warpline::collect::openacc {

// NOLINTBEGIN(performance-enum-size): the interface has them as int
enum class EventType : int {
    DeviceInitStart = 1,
    DeviceInitEnd,
    ShutdownStart,
    ShutdownEnd,
    RuntimeShutdown,
    Create,
    Delete,
    Alloc,
    Free,
    EnterDataStart,
    EnterDataEnd,
    ExitDataStart,
    ExitDataEnd,
    UpdateStart,
    UpdateEnd,
    ComputeStart,
    ComputeEnd,
    LaunchStart,
    LaunchEnd,
    UploadStart,
    UploadEnd,
    DownloadStart,
    DownloadEnd,
    WaitStart,
    WaitEnd,
};

enum class Construct : int { Parallel, Kernels, Loop, Data, Serial = 16 };
// NOLINTEND(performance-enum-size)

struct ProfInfo {
    EventType type;
    int validBytes;
    int version;
    int deviceType;
    int deviceNumber;
    int thread;
    std::ptrdiff_t async;
    std::ptrdiff_t asyncQueue;
    const char* file;
    const char* function;
    int line;
};

struct EventInfo {
    EventType type;
    int validBytes;
    Construct parent;
    int isImplicit;
    void* toolInfo;
    const char* name;                 ///< Of the variable or the kernel. Other events end before it.
    std::array<std::size_t, 3> sizes; ///< Bytes and two addresses, or gangs, workers and the vector's length.
};

using Callback = void (*)(ProfInfo*, EventInfo*, void*);
using Register = void (*)(EventType, Callback, int);

} // namespace warpline::collect::openacc
