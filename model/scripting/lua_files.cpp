#include "model/scripting/lua_files.h"

#include "model/memory/trace.h"
#include "model/scripting/lua_binary.h"
#include "model/scripting/lua_recording.h"

#include <fmt/core.h>

namespace warpline {
namespace {

constexpr lua_Integer usualAddresses = 1'000'000;

int addressesOf(lua_State* lua, const Recording& recording)
{
    const lua_Integer id = luaL_checkinteger(lua, 1);
    const lua_Integer most = luaL_optinteger(lua, 2, usualAddresses);
    Query row = recording.database().query(
        "SELECT s.terms, s.width, t.form FROM memory_trace t JOIN memory_stream s ON s.id = t.stream WHERE t.id = ?",
        std::int64_t{id});
    const auto forms = row.next() ? row.array<AccessForm>(2) : std::vector<AccessForm>();
    if (forms.empty()) {
        throw std::runtime_error(fmt::format("the view memory_traces has no addresses under the id {}", id));
    }
    const std::vector<std::uint64_t> terms = unpackTerms(row.bytes(0));
    lua_newtable(lua);
    lua_Integer count = 0;
    AddressTrace{terms, static_cast<std::uint32_t>(row.integer(1)), forms.front()}.forEachAddress(
        [&](std::uint64_t address) {
            if (count < most) {
                lua_pushinteger(lua, static_cast<lua_Integer>(address));
                lua_rawseti(lua, -2, ++count);
            }
            return count < most;
        });
    return 1;
}

} // namespace

LuaFiles::LuaFiles(LuaSandbox& sandbox, std::span<const std::string> arguments, Opener open)
    : sandbox_(sandbox), open_(std::move(open))
{
    sandbox.define("binary", [this](lua_State* lua) { return openBinary(lua); });
    sandbox.define("recording", [this](lua_State* lua) { return openRecording(lua); });
    pushCell(sandbox.state(), std::vector(arguments.begin(), arguments.end()));
    lua_setglobal(sandbox.state(), "arg");
}

LuaFiles::~LuaFiles() = default;

int LuaFiles::openBinary(lua_State* lua)
{
    const Path path = luaL_checkstring(lua, 1);
    if (!binaries_.contains(path)) {
        auto binary = Binary::open(path);
        binaries_[path] = binary ? std::move(*binary) : throw std::runtime_error(binary.error().message);
    }
    pushNode(lua, {binaries_[path].get()});
    return 1;
}

int LuaFiles::openRecording(lua_State* lua)
{
    auto opened = open_(luaL_checkstring(lua, 1));
    const Recording& recording =
        recordings_.emplace_back(opened ? std::move(*opened) : throw std::runtime_error(opened.error().message));
    lua_newtable(lua);
    const auto method = [&](const char* name, const LuaSandbox::Function& function) {
        sandbox_.pushFunction(lua, [function](lua_State* inner) {
            if (lua_istable(inner, 1)) {
                lua_remove(inner, 1);
            }
            return function(inner);
        });
        lua_setfield(lua, -2, name);
    };
    method("table", [this, &recording](lua_State* inner) { return tableByName(inner, sandbox_, recording); });
    method("sql", [this, &recording](lua_State* inner) { return selectRows(inner, sandbox_, recording.database()); });
    method("addresses", [&recording](lua_State* inner) { return addressesOf(inner, recording); });
    return 1;
}

} // namespace warpline
