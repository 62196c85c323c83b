#include "collectors/opencl/devices.h"

#include "collectors/runtime/registry.h"
#include "collectors/runtime/spool.h"

#include <CL/cl_ext.h>
#include <algorithm>

namespace warpline::collect::opencl {
namespace {

using Devices = Registry<cl_device_id, const Device>;
using Contexts = Registry<cl_context, const Context>;

template <typename Value>
Value feature(cl_device_id device, cl_device_info name)
{
    return query<Value>(driver.clGetDeviceInfo, device, name);
}

const char* typeName(cl_device_type type)
{
    if ((type & CL_DEVICE_TYPE_GPU) != 0) {
        return "gpu";
    }
    return (type & CL_DEVICE_TYPE_CPU) != 0 ? "cpu" : "accelerator";
}

std::shared_ptr<const Device> describe(cl_device_id id, cl_platform_id platform, std::size_t ordinal)
{
    auto properties = std::make_shared<Properties>();
    const auto text = [id](cl_device_info name) { return queryText(driver.clGetDeviceInfo, id, name); };
    const auto number = [&properties](const char* key, auto value) {
        if (value != 0) {
            properties->add(key, value);
        }
    };
    const std::string extensions = text(CL_DEVICE_EXTENSIONS);
    const bool sharesHostMemory = feature<cl_bool>(id, CL_DEVICE_HOST_UNIFIED_MEMORY) == CL_TRUE;
    const std::string platformName = queryText(driver.clGetPlatformInfo, platform, cl_platform_info{CL_PLATFORM_NAME});
    const std::string_view type = typeName(feature<cl_device_type>(id, CL_DEVICE_TYPE));
    properties->add("api", "opencl")
        .add("name", text(CL_DEVICE_NAME))
        .add("ordinal", ordinal)
        .add("platform", platformName)
        .add("type", type)
        .add("vendor", text(CL_DEVICE_VENDOR))
        .add("driver", text(CL_DRIVER_VERSION))
        .add("version", text(CL_DEVICE_VERSION))
        .add("extensions", extensions)
        .add("shares_host_memory", sharesHostMemory ? 1 : 0);
    number("compute_units", feature<cl_uint>(id, CL_DEVICE_MAX_COMPUTE_UNITS));
    number("clock_mhz", feature<cl_uint>(id, CL_DEVICE_MAX_CLOCK_FREQUENCY));
    number("memory_bytes", feature<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_SIZE));
    number("cache_bytes", feature<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE));
    number("shared_bytes_per_block", feature<cl_ulong>(id, CL_DEVICE_LOCAL_MEM_SIZE));
    number("threads_per_block", feature<std::size_t>(id, CL_DEVICE_MAX_WORK_GROUP_SIZE));

    const bool isNvidia = extensions.find("cl_nv_device_attribute_query") != std::string::npos;
    cl_uint warpWidth = 0;
    if (isNvidia) {
        properties->add("compute_capability",
                        std::to_string(feature<cl_uint>(id, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV)) + '.' +
                            std::to_string(feature<cl_uint>(id, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV)));
        warpWidth = feature<cl_uint>(id, CL_DEVICE_WARP_SIZE_NV);
        number("registers_per_block", feature<cl_uint>(id, CL_DEVICE_REGISTERS_PER_BLOCK_NV));
    }
    if (extensions.find("cl_amd_device_attribute_query") != std::string::npos) {
        warpWidth = feature<cl_uint>(id, CL_DEVICE_WAVEFRONT_WIDTH_AMD);
    }
    number("warp_size", warpWidth);
    const bool isPoclCpu = platformName == "Portable Computing Language" && type == "cpu";
    announce(wire::Topic::Device, properties->id());
    return std::make_shared<Device>(Device{properties, sharesHostMemory, isNvidia, static_cast<cl_uint>(ordinal),
                                           feature<cl_ulong>(id, CL_DEVICE_LOCAL_MEM_SIZE), warpWidth, isPoclCpu});
}

/// All of a platform's devices are announced together, so that the recording numbers them as the platform does.
void registerPlatformOf(cl_device_id device)
{
    auto* const platform = feature<cl_platform_id>(device, CL_DEVICE_PLATFORM);
    cl_uint count = 0;
    driver.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
    std::vector<cl_device_id> all(count);
    driver.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, all.data(), nullptr);
    if (std::ranges::find(all, device) == all.end()) {
        all.push_back(device);
    }
    for (std::size_t ordinal = 0; ordinal < all.size(); ++ordinal) {
        immortal<Devices>().put(all[ordinal], describe(all[ordinal], platform, ordinal));
    }
}

} // namespace

std::shared_ptr<const Device> deviceOf(cl_device_id device)
{
    if (auto known = immortal<Devices>().find(device)) {
        return known;
    }
    if (auto* parent = feature<cl_device_id>(device, CL_DEVICE_PARENT_DEVICE); parent != nullptr && parent != device) {
        return deviceOf(parent);
    }
    registerPlatformOf(device);
    return immortal<Devices>().find(device);
}

std::shared_ptr<const Context> registerContext(cl_context handle)
{
    static std::atomic<int> count{0};
    auto properties = std::make_shared<Properties>();
    properties->add("owner", processSalt()).add("number", count++);
    auto context = std::make_shared<Context>();
    const auto devices = queryArray<cl_device_id>(driver.clGetContextInfo, handle, cl_context_info{CL_CONTEXT_DEVICES});
    for (cl_device_id id : devices) {
        const auto device = deviceOf(id);
        properties->refer("device", device->properties);
        context->onlyDevice = devices.size() == 1 ? device : nullptr;
        context->sharesHostMemory = context->sharesHostMemory && device->sharesHostMemory;
    }
    context->properties = properties;
    announce(wire::Topic::Context, properties->id());
    return immortal<Contexts>().put(handle, context);
}

std::shared_ptr<const Context> contextOf(cl_context context)
{
    auto known = immortal<Contexts>().find(context);
    return known ? known : registerContext(context);
}

} // namespace warpline::collect::opencl
