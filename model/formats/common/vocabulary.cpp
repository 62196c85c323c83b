#include "model/formats/common/vocabulary.h"

#include "model/core/text_file.h"

#include <algorithm>

namespace warpline::formats {
namespace {

template <typename Value>
Value firstNamedIn(std::string_view text, std::initializer_list<std::pair<std::string_view, Value>> words, Value none)
{
    const auto found = std::ranges::find_if(
        words, [text](const auto& entry) { return text.find(entry.first) != std::string_view::npos; });
    return found != words.end() ? found->second : none;
}

} // namespace

std::string_view categoryOfCall(std::string_view name)
{
    return firstNamedIn<std::string_view>(
        name, {{"MPI_", "other"},           {"LaunchHostFunc", "other"}, {"Launch", "launch"},
               {"NDRange", "launch"},       {"GraphAdd", "other"},       {"Memcpy", "transfer"},
               {"Memset", "memory"},        {"Prefetch", "transfer"},    {"Synchronize", "wait"},
               {"WaitEvent", "wait"},       {"clFinish", "wait"},        {"clWaitFor", "wait"},
               {"ModuleLoad", "build"},     {"LibraryLoad", "build"},    {"Instantiate", "build"},
               {"clBuild", "build"},        {"clCompile", "build"},      {"clLink", "build"},
               {"alloc", "memory"},         {"Alloc", "memory"},         {"Free", "memory"},
               {"HostRegister", "memory"},  {"EnqueueRead", "transfer"}, {"EnqueueWrite", "transfer"},
               {"EnqueueCopy", "transfer"}, {"clCreateBuffer", "memory"}},
        "other");
}

Direction directionIn(std::string_view text)
{
    using enum Direction;
    return firstNamedIn(plainKey(text),
                        {{"hosttodevice", HostToDevice},
                         {"devicetohost", DeviceToHost},
                         {"devicetodevice", DeviceToDevice},
                         {"hosttohost", HostToHost},
                         {"htod", HostToDevice},
                         {"htoa", HostToDevice},
                         {"h2d", HostToDevice},
                         {"dtoh", DeviceToHost},
                         {"atoh", DeviceToHost},
                         {"d2h", DeviceToHost},
                         {"dtod", DeviceToDevice},
                         {"atod", DeviceToDevice},
                         {"dtoa", DeviceToDevice},
                         {"atoa", DeviceToDevice},
                         {"d2d", DeviceToDevice},
                         {"htoh", HostToHost},
                         {"h2h", HostToHost},
                         {"ptop", Peer},
                         {"peer", Peer},
                         {"hostdevice", HostToDevice},
                         {"devicehost", DeviceToHost},
                         {"devicedevice", DeviceToDevice},
                         {"hosthost", HostToHost}},
                        Unknown);
}

HostMemory hostMemoryIn(std::string_view text)
{
    using enum HostMemory;
    return firstNamedIn(plainKey(text), {{"pageable", Pageable}, {"pinned", Pinned}, {"migration", Managed}}, Unknown);
}

std::string plainKey(std::string_view text)
{
    std::string key = lowered(text);
    std::erase_if(key, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); });
    return key;
}

std::int64_t staticPlusDynamic(std::int64_t staticBytes, std::int64_t dynamicBytes)
{
    return staticBytes >= 0 && staticBytes <= INT32_MAX
               ? staticBytes + std::clamp<std::int64_t>(dynamicBytes, 0, INT32_MAX)
               : unknown;
}

} // namespace warpline::formats
