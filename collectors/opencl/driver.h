// The next layer or loader below the collector, and the hooks that are put above it.
#pragma once

#include <CL/cl_icd.h>
#include <atomic>
#include <cstring>
#include <string>
#include <vector>

namespace warpline::collect::opencl {

/// Calls made through this table are not recorded.
extern cl_icd_dispatch driver;

void hookQueues(cl_icd_dispatch& table);
void hookMemory(cl_icd_dispatch& table);
void hookPrograms(cl_icd_dispatch& table);
void hookKernels(cl_icd_dispatch& table);
void hookTransfers(cl_icd_dispatch& table);
void hookOperations(cl_icd_dispatch& table);
void hookWaits(cl_icd_dispatch& table);

/// The collector's stand-in for an extension function that a program looked up, or `function` itself.
void* wrapQueueExtension(const std::string& name, void* function);
void* wrapCommandExtension(const std::string& name, void* function);

/// A stand-in can pass calls on to one vendor's function only: the first that is looked up.
inline bool claimStandIn(std::atomic<void*>& original, void* function)
{
    void* expected = nullptr;
    return original.compare_exchange_strong(expected, function) || expected == function;
}

/// One value from a clGet…Info function, or its zero when the driver does not tell.
template <typename Value, typename Getter, typename... Subject>
Value query(Getter getter, Subject... subject)
{
    Value value{};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): handles are pointers
    return getter(subject..., sizeof(Value), static_cast<void*>(&value), nullptr) == CL_SUCCESS ? value : Value{};
}

template <typename Element, typename Getter, typename... Subject>
std::vector<Element> queryArray(Getter getter, Subject... subject)
{
    std::size_t bytes = 0;
    if (getter(subject..., 0, nullptr, &bytes) != CL_SUCCESS) {
        return {};
    }
    std::vector<Element> values(bytes / sizeof(Element)); // NOLINT(bugprone-sizeof-expression): as above
    if (!values.empty() && getter(subject..., bytes, static_cast<void*>(values.data()), nullptr) != CL_SUCCESS) {
        values.clear();
    }
    return values;
}

template <typename Getter, typename... Subject>
std::string queryText(Getter getter, Subject... subject)
{
    auto text = queryArray<char>(getter, subject...);
    text.push_back('\0');
    return text.data();
}

/// The three last parameters of a clGet…Info function, for answering in the driver's place.
struct InfoRequest {
    std::size_t capacity;
    void* value;
    std::size_t* size;

    cl_int answer(const void* data, std::size_t bytes) const
    {
        if (value != nullptr && capacity < bytes) {
            return CL_INVALID_VALUE;
        }
        if (value != nullptr && bytes > 0) {
            std::memcpy(value, data, bytes);
        }
        if (size != nullptr) {
            *size = bytes;
        }
        return CL_SUCCESS;
    }
};

template <typename Value>
Value memoryInfo(cl_mem memory, cl_mem_info name)
{
    return query<Value>(driver.clGetMemObjectInfo, memory, name);
}

} // namespace warpline::collect::opencl
