// The callouts that need the C library: ranges, the user's functions and Lua.
#include "collectors/probes/callouts.h"

#include "collectors/probes/lua_probe.h"
#include "collectors/runtime/definitions.h"
#include "collectors/runtime/keep_errno.h"
#include "collectors/runtime/spool.h"

#include <algorithm>
#include <bit>
#include <dlfcn.h>
#include <pthread.h>
#include <tuple>

namespace warpline::collect::probes {
namespace {

using Kind = wire::Argument::Kind;
using wire::Action;

constexpr std::uint64_t unresolvable = 1;
constexpr std::size_t mostArguments = wire::mostIntegerArguments + wire::mostRealArguments;

const char* imageOf(const wire::Callout& callout)
{
    return reinterpret_cast<const char*>(&callout) - callout.offset;
}

std::uint64_t valueOf(const wire::Argument& argument, const char* image, const Context& context, const Vectors& vectors)
{
    const auto value = static_cast<std::uint64_t>(argument.value);
    const auto contentOf = [&](wire::Register one) {
        return one == wire::moduleBias
                   ? reinterpret_cast<const wire::ImageHeader*>(image + wire::ImageHeader::offset)->bias
               : one != wire::noRegister ? context.registers[one]
                                         : 0;
    };
    const std::uint64_t address = contentOf(argument.base) + (contentOf(argument.index) * argument.scale) + value;
    switch (argument.kind) {
    case Kind::Text:
        return reinterpret_cast<std::uint64_t>(image + value);
    case Kind::Vector:
        return vectors[20 + (2 * value)];
    case Kind::Address:
        return address;
    case Kind::Pointer:
        return *reinterpret_cast<const std::uint64_t*>(address);
    case Kind::Variable:
        return slotOf<std::uint64_t>(ownBlock(), static_cast<std::uint32_t>(value));
    case Kind::Thread:
        return static_cast<std::uint64_t>(ownBlock().number);
    default:
        return value;
    }
}

bool isReal(const wire::Argument& argument)
{
    return argument.kind == Kind::Real || argument.kind == Kind::Vector;
}

/// Integers and reals have registers of their own, so one signature serves all functions, also variadic ones.
std::uint64_t callFunction(const wire::Callout& callout, std::span<const std::uint64_t> values)
{
    std::array<std::uint64_t, wire::mostIntegerArguments> integers{};
    std::array<double, wire::mostRealArguments> reals{};
    auto* integer = integers.begin();
    auto* real = reals.begin();
    for (auto value = values.begin(); const wire::Argument& argument : callout.arguments.in(imageOf(callout))) {
        if (isReal(argument)) {
            *real++ = std::bit_cast<double>(*value++);
        } else {
            *integer++ = *value++;
        }
    }
    return std::apply(reinterpret_cast<std::uint64_t (*)(...)>(callout.function), std::tuple_cat(integers, reals));
}

std::uint64_t runLua(const wire::Callout& callout, std::span<const std::uint64_t> values)
{
    std::array<LuaValue, mostArguments> arguments;
    for (std::size_t index = 0; const wire::Argument& argument : callout.arguments.in(imageOf(callout))) {
        arguments[index] = isReal(argument)              ? LuaValue(std::bit_cast<double>(values[index]))
                           : argument.kind == Kind::Text ? LuaValue(reinterpret_cast<const char*>(values[index]))
                                                         : LuaValue(static_cast<std::int64_t>(values[index]));
        ++index;
    }
    const LuaCall call{
        {imageOf(callout) + callout.text.offset, callout.text.count},
        std::span(arguments).first(values.size()),
        &ownBlock(),
        [](std::string_view name) { return reinterpret_cast<std::int64_t*>(addToLog(wire::Logged::Count, 0, name)); },
        [](std::string_view text) { addToLog(wire::Logged::Text, static_cast<std::uint64_t>(wire::nowNs()), text); },
        [](std::string_view message) {
            shielded([&] {
                const bool hasLine = message.starts_with("\x01:"); // The name under which the script was compiled.
                warn("A Lua probe failed, and did not run again on that thread: " +
                     (hasLine ? "line " + std::string(message.substr(2)) : std::string(message)));
            });
        }};
    return static_cast<std::uint64_t>(reinterpret_cast<decltype(&warplineRunLuaV1)>(callout.function)(&call));
}

void* loadFunction(const char* library, const char* name, int flags = 0)
{
    void* handle = dlopen(library, RTLD_NOW | RTLD_LOCAL | flags);
    void* function = handle != nullptr ? dlsym(handle, name) : nullptr;
    if (const char* problem = function == nullptr ? dlerror() : nullptr) {
        warn(std::string("Some probes did not run: ") + problem);
    }
    return function;
}

std::string besideCollector(const char* name)
{
    Dl_info self{};
    const std::string path = dladdr(reinterpret_cast<void*>(&resolve), &self) != 0 ? self.dli_fname : "";
    return path.substr(0, path.rfind('/') + 1) + name;
}

/// Through the collector of all other ranges, so that they nest in each other.
void passRange(int action, const char* name)
{
    static void* const ranges = loadFunction(besideCollector("libwarpline-ranges.so").c_str(), "warplineRangesV1");
    if (ranges != nullptr) {
        reinterpret_cast<void (*)(int, const char*, const char*)>(ranges)(action, nullptr, name);
    }
}

void perform(Context& context, wire::Callout& callout, const Vectors& vectors)
{
    const char* image = imageOf(callout);
    std::array<std::uint64_t, mostArguments> all{};
    const auto values = std::span(all).first(callout.arguments.count);
    std::ranges::transform(callout.arguments.in(image), values.begin(),
                           [&](const wire::Argument& one) { return valueOf(one, image, context, vectors); });
    if (callout.action == Action::OpenRange || callout.action == Action::CloseRange) {
        passRange(callout.action == Action::OpenRange ? 0 : 1, image + callout.text.offset);
    } else if (callout.action == Action::CallFunction || callout.action == Action::RunLua) {
        resolve(callout);
        if (callout.function == unresolvable) {
            ++ownBlock().skippedProbes;
            return;
        }
        const std::uint64_t result = (callout.action == Action::RunLua ? runLua : callFunction)(callout, values);
        if (callout.slot != 0) {
            slotOf<std::uint64_t>(ownBlock(), callout.slot) = result;
        } else if (callout.resultRegister != wire::noRegister) {
            context.registers[callout.resultRegister] = result;
        }
    } else {
        trace(context, callout, values);
    }
}

} // namespace

void resolve(wire::Callout& callout)
{
    if (callout.function != 0 || (callout.action != Action::CallFunction && callout.action != Action::RunLua)) {
        return;
    }
    void* function = nullptr;
    if (callout.action == Action::RunLua) {
        // A program's own Lua may be of another version.
        static void* const lua = loadFunction(besideCollector("libwarpline-probes-lua.so").c_str(), "warplineRunLuaV1",
                                              dlsym(RTLD_DEFAULT, "lua_newstate") != nullptr ? RTLD_DEEPBIND : 0);
        function = lua;
    } else {
        function = loadFunction(imageOf(callout) + callout.library.offset, imageOf(callout) + callout.text.offset);
    }
    callout.function = function != nullptr ? reinterpret_cast<std::uint64_t>(function) : unresolvable;
}

void warplineRunCallout(Context* context, wire::Callout* callout, const Vectors* vectors)
{
    const KeepErrno keepErrno;
    int cancellation = 0;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
    shielded([&] { perform(*context, *callout, *vectors); });
    pthread_setcancelstate(cancellation, nullptr);
}

} // namespace warpline::collect::probes
