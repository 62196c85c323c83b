// Runs a probe's Lua function. Each thread has a state of its own, so threads do not wait for each other.
//
// This Lua reports errors by longjmp, so nothing that it calls may hold an object with a destructor.
#include "collectors/probes/lua_probe.h"

#include <cstdlib>
#include <lua.hpp>
#include <utility>

namespace warpline::collect::probes {
namespace {

constexpr int mostInstructions = 100'000'000;
constexpr std::size_t mostBytes = std::size_t{512} << 20U;

struct State {
    lua_State* lua;
    const void* owner;
    const LuaCall* call;
    std::size_t bytes;
};
thread_local State state;

void* allocate(void* /*unused*/, void* block, std::size_t oldBytes, std::size_t newBytes)
{
    const std::size_t others = state.bytes - (block != nullptr ? oldBytes : 0);
    if (newBytes == 0) {
        std::free(block);
        state.bytes = others;
        return nullptr;
    }
    void* moved = newBytes <= mostBytes - others ? std::realloc(block, newBytes) : nullptr;
    state.bytes = moved != nullptr ? others + newBytes : state.bytes;
    return moved;
}

int count(lua_State* lua)
{
    const char* name = luaL_checkstring(lua, 1);
    const lua_Integer amount = luaL_optinteger(lua, 2, 1);
    if (lua_getfield(lua, lua_upvalueindex(1), name) == LUA_TNIL) {
        lua_pushlightuserdata(lua, state.call->newCount(name));
        lua_pushvalue(lua, -1);
        lua_setfield(lua, lua_upvalueindex(1), name);
    }
    if (auto* sum = static_cast<std::int64_t*>(lua_touserdata(lua, -1))) {
        *sum += amount;
    }
    return 0;
}

int print(lua_State* lua)
{
    const int values = lua_gettop(lua);
    luaL_checkstack(lua, 2 * values, nullptr);
    for (int index = 1; index <= values; ++index) {
        lua_pushstring(lua, index > 1 ? " " : "");
        luaL_tolstring(lua, index, nullptr);
    }
    lua_concat(lua, 2 * values);
    state.call->print(lua_tostring(lua, -1));
    return 0;
}

void prepare(lua_State* lua)
{
    for (const luaL_Reg& library :
         {luaL_Reg{"_G", luaopen_base}, {"string", luaopen_string}, {"table", luaopen_table}, {"math", luaopen_math}}) {
        luaL_requiref(lua, library.name, library.func, 1);
    }
    for (const char* name : {"dofile", "loadfile", "load", "pcall", "xpcall", "warn"}) {
        lua_pushnil(lua);
        lua_setglobal(lua, name);
    }
    lua_register(lua, "print", print);
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushcclosure(lua, count, 1);
    lua_setfield(lua, -2, "count");
    lua_setglobal(lua, "warpline");
}

int runProtected(lua_State* lua)
{
    const LuaCall& call = *state.call;
    if (std::exchange(state.owner, call.owner) != call.owner) {
        prepare(lua);
    }
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, call.code.data()) == LUA_TNIL) {
        if (luaL_loadbufferx(lua, call.code.data(), call.code.size(), "probe", "b") != LUA_OK) {
            return lua_error(lua);
        }
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, call.code.data());
    }
    if (!lua_isfunction(lua, -1)) {
        return 0; // It has failed before.
    }
    luaL_checkstack(lua, static_cast<int>(call.arguments.size()), nullptr);
    for (const LuaValue& value : call.arguments) {
        if (const auto* integer = std::get_if<std::int64_t>(&value)) {
            lua_pushinteger(lua, *integer);
        } else if (const auto* real = std::get_if<double>(&value)) {
            lua_pushnumber(lua, *real);
        } else {
            lua_pushstring(lua, *std::get_if<const char*>(&value));
        }
    }
    lua_call(lua, static_cast<int>(call.arguments.size()), 1);
    return 1;
}

} // namespace

[[gnu::visibility("default")]] std::int64_t warplineRunLuaV1(const LuaCall* call)
{
    state.call = call;
    if (state.owner != call->owner) {
        state.bytes = 0;
        state.lua = lua_newstate(allocate, nullptr);
    }
    lua_State* lua = state.lua;
    if (lua == nullptr) {
        return 0;
    }
    lua_settop(lua, 0);
    lua_sethook(
        lua, [](lua_State* running, lua_Debug*) { luaL_error(running, "it does not return"); }, LUA_MASKCOUNT,
        mostInstructions);
    lua_pushcfunction(lua, runProtected);
    if (lua_pcall(lua, 0, 1, 0) != LUA_OK) {
        call->fail(lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "an error with no text");
        lua_pushboolean(lua, 0);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, call->code.data());
        return 0;
    }
    return lua_isboolean(lua, -1) ? lua_toboolean(lua, -1) : lua_tointeger(lua, -1);
}

} // namespace warpline::collect::probes
