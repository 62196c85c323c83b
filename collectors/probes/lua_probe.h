// Between the collector and the library that runs Lua inside the target.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

namespace warpline::collect::probes {

using LuaValue = std::variant<std::int64_t, double, const char*>;

struct LuaCall {
    std::string_view code; ///< Compiled. Its address names it.
    std::span<const LuaValue> arguments;
    const void* owner; ///< A thread gets a new state when this changes, as after fork.

    /// Null when there is no room.
    std::int64_t* (*newCount)(std::string_view name);
    void (*print)(std::string_view text);
    void (*fail)(std::string_view message);
};

/// Returns what the function does, as an integer.
extern "C" std::int64_t warplineRunLuaV1(const LuaCall* call);

} // namespace warpline::collect::probes
