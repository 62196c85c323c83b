#include "collectors/opencl/programs.h"

#include "collectors/opencl/build_log.h"
#include "collectors/opencl/call.h"
#include "collectors/opencl/counters/choice.h"
#include "collectors/opencl/counters/twins.h"
#include "collectors/opencl/devices.h"
#include "collectors/runtime/registry.h"
#include "collectors/wire/trials.h"

#include <algorithm>

namespace warpline::collect::opencl {
namespace {

using Builds = Registry<cl_program, const Build>;
using Notify = void (*)(cl_program, void*);

std::vector<cl_device_id> devicesOf(cl_program program)
{
    return queryArray<cl_device_id>(driver.clGetProgramInfo, program, cl_program_info{CL_PROGRAM_DEVICES});
}

std::string logOf(cl_program program, cl_device_id device)
{
    return queryText(driver.clGetProgramBuildInfo, program, device, cl_program_build_info{CL_PROGRAM_BUILD_LOG});
}

std::string sourceOf(cl_program program)
{
    return queryText(driver.clGetProgramInfo, program, cl_program_info{CL_PROGRAM_SOURCE});
}

void recordBuild(const Call& call, cl_program program, const char* options, cl_int status, Build build)
{
    std::string logs;
    for (cl_device_id device : devicesOf(program)) {
        const std::string log = logOf(program, device);
        build.registers[device] = registersByKernel(log);
        logs += logs == log ? "" : log;
    }
    if (build.askedOptions && status == CL_SUCCESS && logs.find("ptxas") == std::string::npos) {
        warn("Some register counts are unknown: NVIDIA's driver tells them only when it compiles, and it took the "
             "program "
             "from its cache. Set CUDA_CACHE_DISABLE=1 to get them.");
    }
    build.options = options != nullptr ? options : "";
    build.textHash = wire::hashOfText(build.options, wire::hashOfText(build.source));
    auto properties = std::make_shared<Properties>();
    properties->add("owner", processSalt())
        .add("options", build.options)
        .add("log", logs)
        .add("status", status)
        .add("start", call.span().startNs)
        .add("end", call.endNs())
        .add("stack", call.stack());
    if (!build.source.empty()) {
        properties->add("source", build.source);
    }
    announce(wire::Topic::Program, properties->id());
    build.properties = std::move(properties);
    immortal<Builds>().put(program, std::make_shared<Build>(std::move(build)));
}

void addUnit(Build& build, cl_program program, const char* options, std::vector<wire::NamedText> headers)
{
    if (countsKernels()) {
        build.units = {unitOf(
            program,
            {.source = build.source, .options = options != nullptr ? options : "", .headers = std::move(headers)},
            devicesOf(program))};
    }
}

/// Only NVIDIA's driver tells register counts, and only in a verbose log; other drivers reject the option.
bool shouldAskForRegisters(cl_program program, const std::string& options)
{
    const auto devices = devicesOf(program);
    return !devices.empty() && options.find(verboseOption) == std::string::npos &&
           std::ranges::all_of(devices, [](cl_device_id device) { return deviceOf(device)->isNvidia; });
}

cl_int buildProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options, Notify notify,
                    void* user)
{
    Build build;
    std::string extended;
    shielded([&] {
        if (const std::string asked = options != nullptr ? options : ""; shouldAskForRegisters(program, asked)) {
            extended = asked + ' ' + std::string(verboseOption);
            build.askedOptions = asked;
            immortal<Builds>().put(program, std::make_shared<Build>(build)); // `notify` may already read the log.
        }
    });
    Call call("clBuildProgram", CallCategory::Build);
    const char* used = extended.empty() ? options : extended.c_str();
    const cl_int status = call.finish(driver.clBuildProgram(program, count, devices, used, notify, user));
    if (status != CL_INVALID_PROGRAM) {
        shielded([&] {
            build.source = sourceOf(program);
            if (status == CL_SUCCESS) {
                addUnit(build, program, options, {});
            }
            recordBuild(call, program, options, status, std::move(build));
        });
    }
    return status;
}

cl_int compileProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                      cl_uint headerCount, const cl_program* headers, const char** headerNames, Notify notify,
                      void* user)
{
    Call call("clCompileProgram", CallCategory::Build);
    const cl_int status = call.finish(
        driver.clCompileProgram(program, count, devices, options, headerCount, headers, headerNames, notify, user));
    if (status != CL_INVALID_PROGRAM) {
        shielded([&] {
            Build build{.source = sourceOf(program)};
            if (std::vector<wire::NamedText> texts; status == CL_SUCCESS) {
                for (cl_uint index = 0; index < headerCount && countsKernels(); ++index) {
                    texts.push_back({headerNames[index], sourceOf(headers[index])});
                }
                addUnit(build, program, options, std::move(texts));
            }
            recordBuild(call, program, options, status, std::move(build));
        });
    }
    return status;
}

cl_program linkProgram(cl_context context, cl_uint count, const cl_device_id* devices, const char* options,
                       cl_uint inputCount, const cl_program* inputs, Notify notify, void* user, cl_int* error)
{
    Call call("clLinkProgram", CallCategory::Build);
    cl_int* status = call.errorPlace(error);
    cl_program program =
        driver.clLinkProgram(context, count, devices, options, inputCount, inputs, notify, user, status);
    call.finish(*status);
    if (program != nullptr) {
        shielded([&] {
            Build build{.isLinked = true};
            for (cl_program input : std::span(inputs, inputCount)) {
                const auto compiled = buildOf(input);
                build.source += compiled && !compiled->source.empty() ? compiled->source + '\n' : "";
                const auto units = compiled ? compiled->units : decltype(build.units)(1);
                build.units.insert(build.units.end(), units.begin(), units.end());
            }
            recordBuild(call, program, options, *status, std::move(build));
        });
    }
    return program;
}

cl_int getBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name, size_t capacity, void* value,
                    size_t* size)
{
    const auto build = name == CL_PROGRAM_BUILD_LOG || name == CL_PROGRAM_BUILD_OPTIONS ? buildOf(program) : nullptr;
    if (!build || !build->askedOptions) {
        return driver.clGetProgramBuildInfo(program, device, name, capacity, value, size);
    }
    std::size_t ignored = 0;
    cl_int status = driver.clGetProgramBuildInfo(program, device, name, 0, nullptr, &ignored);
    if (status == CL_SUCCESS) {
        status = CL_OUT_OF_HOST_MEMORY;
        shielded([&] {
            const std::string text = name == CL_PROGRAM_BUILD_LOG ? withoutVerboseLines(logOf(program, device))
                                                                  : build->askedOptions.value_or("");
            status = InfoRequest{capacity, value, size}.answer(text.c_str(), text.size() + 1);
        });
    }
    return status;
}

/// A new program may have the address of an old one.
cl_program forgetEarlier(cl_program program)
{
    immortal<Builds>().erase(program);
    return program;
}

} // namespace

std::shared_ptr<const Build> buildOf(cl_program program)
{
    return immortal<Builds>().find(program);
}

void hookPrograms(cl_icd_dispatch& table)
{
    table.clCreateProgramWithSource = [](auto... all) {
        return forgetEarlier(driver.clCreateProgramWithSource(all...));
    };
    table.clCreateProgramWithBinary = [](auto... all) {
        return forgetEarlier(driver.clCreateProgramWithBinary(all...));
    };
    table.clCreateProgramWithIL = [](auto... all) { return forgetEarlier(driver.clCreateProgramWithIL(all...)); };
    table.clBuildProgram = buildProgram;
    table.clCompileProgram = compileProgram;
    table.clLinkProgram = linkProgram;
    table.clGetProgramBuildInfo = getBuildInfo;
}

} // namespace warpline::collect::opencl
