// Gets a kernel's twin from the recorder, and builds it. Where there can be none, these throw wire::NoTwin.
#pragma once

#include "collectors/opencl/driver.h"
#include "collectors/wire/twin.h"

#include <map>
#include <memory>

namespace warpline::collect::opencl {

struct Build;

struct Release {
    void operator()(cl_program program) const { driver.clReleaseProgram(program); }
    void operator()(cl_kernel kernel) const { driver.clReleaseKernel(kernel); }
    void operator()(cl_mem memory) const { driver.clReleaseMemObject(memory); }
    void operator()(cl_event event) const { driver.clReleaseEvent(event); }
    void operator()(cl_command_queue queue) const { driver.clReleaseCommandQueue(queue); }
};

template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

/// `what` ends the sentence "The driver could not …".
void require(cl_int status, std::string_view what);

/// One source that was given to the compiler.
struct Unit {
    wire::ExpandRequest request;

    /// By device, where the source includes files: they may be gone or changed by the time of a launch.
    std::map<cl_device_id, wire::Expansion> expansions;
    std::string obstacle;
};

/// Right after the program's own build. It throws no NoTwin.
std::shared_ptr<const Unit> unitOf(cl_program program, wire::ExpandRequest request,
                                   const std::vector<cl_device_id>& devices);

struct BuiltTwin {
    std::shared_ptr<const Build> build;
    wire::TwinDevice device;
    wire::TwinPlan plan;
    Owned<cl_program> program;
};

std::shared_ptr<const BuiltTwin> twinOf(const std::string& kernel, const std::shared_ptr<const Build>& build,
                                        cl_context context, cl_device_id device);

/// Twins must not keep a context alive.
void forgetTwins(cl_context context);

} // namespace warpline::collect::opencl
