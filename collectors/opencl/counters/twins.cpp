#include "collectors/opencl/counters/twins.h"

#include "collectors/opencl/devices.h"
#include "collectors/opencl/programs.h"
#include "collectors/runtime/keep_errno.h"
#include "collectors/runtime/registry.h"
#include "collectors/runtime/spool.h"

#include <algorithm>
#include <fcntl.h>
#include <filesystem>
#include <utility>

namespace warpline::collect::opencl {
namespace {

using wire::NoTwin;
using Twins = std::map<cl_context,
                       std::map<std::tuple<cl_device_id, const Build*, std::string>, std::shared_ptr<const BuiltTwin>>>;

constexpr int mostProbes = 16;

template <typename Answer, typename Request>
Answer ask(wire::TwinStep step, const Request& request)
{
    wire::Archive question;
    question.put(step).put(request);
    const KeepErrno keepErrno;
    const int folder = open(spoolFolder(), O_PATH | O_CLOEXEC);
    const int connection = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const sockaddr_un address = wire::socketIn(folder, wire::twinSocket);
    const bool isConnected = connect(connection, reinterpret_cast<const sockaddr*>(&address), sizeof(address)) == 0;
    close(folder);
    wire::Archive answer;
    if (isConnected) {
        question.send(connection);
        answer = wire::Archive::receive(connection);
    }
    close(connection);
    if (const auto reason = isConnected ? answer.take<std::string>() : "The recorder cannot be reached.";
        !reason.empty()) {
        throw NoTwin(reason);
    }
    return answer.take<Answer>();
}

Owned<cl_program> compile(cl_context context, cl_device_id device, const std::string& source,
                          const std::string& options)
{
    const char* text = source.c_str();
    cl_int status = CL_SUCCESS;
    Owned<cl_program> program(driver.clCreateProgramWithSource(context, 1, &text, nullptr, &status));
    require(status, "make a program");
    if (driver.clBuildProgram(program.get(), 1, &device, options.c_str(), nullptr, nullptr) != CL_SUCCESS) {
        const std::string log =
            queryText(driver.clGetProgramBuildInfo, program.get(), device, cl_program_build_info{CL_PROGRAM_BUILD_LOG});
        const std::size_t start = log.rfind('\n', log.find("rror")) + 1;
        const std::string line = log.substr(start, log.find('\n', start) - start);
        const std::size_t place = line.rfind(": "); // It is in a text that the user has never seen.
        throw NoTwin("The device's compiler refused its twin: " +
                     line.substr(place != std::string::npos ? place + 2 : 0));
    }
    return program;
}

std::string runProbe(cl_context context, cl_device_id device, const wire::Expansion& probe)
{
    const auto program = compile(context, device, probe.text, probe.options);
    const Owned<cl_kernel> kernel(driver.clCreateKernel(program.get(), wire::probeKernel, nullptr));
    const Owned<cl_command_queue> queue(driver.clCreateCommandQueue(context, device, 0, nullptr));
    std::string text(wire::probeBytes, '\0');
    const Owned<cl_mem> buffer(driver.clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, text.size(), text.data(), nullptr));
    cl_mem argument = buffer.get();
    const std::size_t one = 1;
    constexpr std::string_view what = "tell its macros";
    require(driver.clSetKernelArg(kernel.get(), 0, sizeof(void*), static_cast<const void*>(&argument)), what);
    require(driver.clEnqueueNDRangeKernel(queue.get(), kernel.get(), 1, nullptr, &one, &one, 0, nullptr, nullptr),
            what);
    require(
        driver.clEnqueueReadBuffer(queue.get(), argument, CL_TRUE, 0, text.size(), text.data(), 0, nullptr, nullptr),
        what);
    return text.substr(0, text.find('\0'));
}

/// The macros decide which files are included, and those may ask about more macros.
wire::Expansion expand(wire::ExpandRequest request, cl_context context, cl_device_id device)
{
    for (int probes = 0; probes < mostProbes; ++probes) {
        auto expansion = ask<wire::Expansion>(wire::TwinStep::Expand, request);
        if (!expansion.isProbe) {
            return expansion;
        }
        request.macros += runProbe(context, device, expansion);
    }
    throw NoTwin("The device's macros could not be learned.");
}

wire::InstrumentRequest requestFor(const std::string& kernel, cl_device_id id)
{
    const std::string extensions = queryText(driver.clGetDeviceInfo, id, cl_device_info{CL_DEVICE_EXTENSIONS});
    const auto has = [&extensions](const char* name) { return extensions.find(name) != std::string::npos; };
    const auto device = deviceOf(id);
    const char* clock = std::getenv("WARPLINE_KERNEL_CLOCK");
    return {
        .kernel = kernel,
        .clock = clock != nullptr             ? clock
                 : has("cl_khr_kernel_clock") ? "clock_read_sub_group()"
                                              : "",
        .device = {.warpWidth = device->warpWidth != 0 ? device->warpWidth : 32,
                   .addressBits = query<cl_uint>(driver.clGetDeviceInfo, id, cl_device_info{CL_DEVICE_ADDRESS_BITS}),
                   .isNvidia = device->isNvidia,
                   .hasWideAtomics = has("cl_khr_int64_base_atomics") && has("cl_khr_int64_extended_atomics"),
                   .runsGroupsSerially = device->isPoclCpu,
                   .countsWarps = control().countsWarps != 0}};
}

std::shared_ptr<const BuiltTwin> makeTwin(const std::string& kernel, const std::shared_ptr<const Build>& build,
                                          cl_context context, cl_device_id device)
{
    if (!build || build->units.empty() || std::ranges::count(build->units, nullptr) > 0) {
        throw NoTwin("Its program arrived as a binary, which has no source. Where the program caches its builds, turn "
                     "that off.");
    }
    auto request = requestFor(kernel, device);
    for (const auto& unit : build->units) {
        if (!unit->obstacle.empty()) {
            throw NoTwin(unit->obstacle);
        }
        const auto known = unit->expansions.find(device);
        request.units.push_back(known != unit->expansions.end() ? known->second
                                                                : expand(unit->request, context, device));
    }
    const auto attempt = [&] {
        auto twin = ask<wire::Twin>(wire::TwinStep::Instrument, request);
        auto program = compile(context, device, twin.source, twin.options);
        return std::make_shared<BuiltTwin>(BuiltTwin{build, request.device, std::move(twin.plan), std::move(program)});
    };
    try {
        return attempt();
    } catch (const NoTwin&) {
        if (std::exchange(request.clock, {}).empty()) {
            throw;
        }
    }
    auto twin = attempt();
    twin->plan.remark =
        twin->plan.remark.empty() ? "The device's compiler refused the code that reads its clock." : twin->plan.remark;
    return twin;
}

} // namespace

void require(cl_int status, std::string_view what)
{
    if (status != CL_SUCCESS) {
        throw NoTwin("The driver could not " + std::string(what) + " (OpenCL error " + std::to_string(status) + ").");
    }
}

std::shared_ptr<const Unit> unitOf(cl_program program, wire::ExpandRequest request,
                                   const std::vector<cl_device_id>& devices)
{
    if (request.source.empty()) {
        return nullptr;
    }
    std::error_code ignored;
    request.folder = std::filesystem::current_path(ignored);
    auto unit = std::make_shared<Unit>(Unit{std::move(request)});
    if ((unit->request.source + unit->request.options).find("include") != std::string::npos) {
        try {
            auto* const context =
                query<cl_context>(driver.clGetProgramInfo, program, cl_program_info{CL_PROGRAM_CONTEXT});
            for (cl_device_id device : devices) {
                unit->expansions[device] = expand(unit->request, context, device);
            }
        } catch (const NoTwin& obstacle) {
            unit->obstacle = obstacle.what();
        }
    }
    return unit;
}

std::shared_ptr<const BuiltTwin> twinOf(const std::string& kernel, const std::shared_ptr<const Build>& build,
                                        cl_context context, cl_device_id device)
{
    const std::tuple key(device, build.get(), kernel);
    std::unique_lock lock(registryMutex());
    if (const auto known = immortal<Twins>()[context].find(key); known != immortal<Twins>()[context].end()) {
        return known->second;
    }
    lock.unlock();
    auto twin = makeTwin(kernel, build, context, device);
    lock.lock();
    immortal<Twins>()[context].emplace(key, twin);
    lock.unlock();
    return twin;
}

void forgetTwins(cl_context context)
{
    std::unique_lock lock(registryMutex());
    const auto twins = immortal<Twins>().extract(context);
    lock.unlock(); // They are released after it.
}

} // namespace warpline::collect::opencl
