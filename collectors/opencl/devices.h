// Describes OpenCL devices and contexts.
#pragma once

#include "collectors/opencl/driver.h"
#include "collectors/runtime/definitions.h"

namespace warpline::collect::opencl {

struct Device {
    std::shared_ptr<const Properties> properties;
    bool sharesHostMemory = false;
    bool isNvidia = false;
    cl_uint ordinal = 0; ///< Among its platform's devices.
    cl_ulong localBytes = 0;
    cl_uint warpWidth = 0; ///< 0 where it has none, or does not tell.
    bool isPoclCpu = false;
};

struct Context {
    std::shared_ptr<const Properties> properties;
    std::shared_ptr<const Device> onlyDevice; ///< Null when it has several, so that a buffer's place is not known.
    bool sharesHostMemory = true;
};

/// A sub-device gives the device that it is part of.
std::shared_ptr<const Device> deviceOf(cl_device_id device);

std::shared_ptr<const Context> contextOf(cl_context context);
std::shared_ptr<const Context> registerContext(cl_context handle);

} // namespace warpline::collect::opencl
