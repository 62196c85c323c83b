#include "model/scripting/lua_recording.h"

#include "model/analysis/analysis.h"
#include "model/analysis/device_lookup.h"
#include "model/analysis/occupancy_tables.h"

#include <cmath>
#include <fmt/core.h>

namespace warpline {
namespace {

using Devices = std::map<std::int64_t, Device>;

/// By the recording's number or the database's name. With neither, the recording's first.
Device deviceAt(lua_State* lua, int index, const Devices& devices)
{
    if (lua_type(lua, index) == LUA_TSTRING) {
        auto named = deviceNamed(lua_tostring(lua, index));
        return named ? *named : throw std::runtime_error(named.error().message);
    }
    const lua_Integer number = luaL_optinteger(lua, index, 0);
    const auto found = devices.find(number);
    return found != devices.end() ? found->second
                                  : throw std::runtime_error(fmt::format("the recording has no device {}", number));
}

int figuresOf(lua_State* lua, const Devices& devices)
{
    const Device device = deviceAt(lua, 1, devices);
    lua_newtable(lua);
    pushCell(lua, device.name);
    lua_setfield(lua, -2, "name");
    for (const Row& row : figuresTable(device).rows) {
        pushCell(lua, row.cells[1]);
        lua_setfield(lua, -2, std::get<std::string>(row.cells[0]).c_str());
    }
    return 1;
}

int occupancy(lua_State* lua, const Devices& devices)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    const OccupancyQuestion question{{integerField(lua, "block").value_or(0),
                                      integerField(lua, "registers").value_or(0),
                                      integerField(lua, "shared").value_or(0)},
                                     integerField(lua, "items")};
    if (const auto error = checkQuestion(question)) {
        throw std::runtime_error(error->message.substr(2));
    }
    lua_getfield(lua, 1, "device");
    pushTable(lua, occupancyTable(deviceAt(lua, -1, devices), question));
    lua_rawgeti(lua, -1, 1);
    return 1;
}

} // namespace

int tableByName(lua_State* lua, LuaSandbox& sandbox, const Recording& recording)
{
    const char* name = luaL_checkstring(lua, 1);
    const Analysis* analysis = findAnalysis(name);
    if (analysis == nullptr) {
        throw std::runtime_error(fmt::format("there is no table \"{}\". Choose from {}", name, analysisNames()));
    }
    const auto start = std::chrono::steady_clock::now();
    const Table table = analysis->compute(recording, {});
    // Once for each table, or a loop that asks for one would never be stopped.
    if (lua_getfield(lua, LUA_REGISTRYINDEX, name) == LUA_TNIL) {
        sandbox.extendDeadline(std::chrono::steady_clock::now() - start);
        lua_pushboolean(lua, 1);
        lua_setfield(lua, LUA_REGISTRYINDEX, name);
    }
    if (sandbox.isOutOfTime()) {
        throw std::runtime_error("out of time");
    }
    pushTable(lua, table);
    return 1;
}

int selectRows(lua_State* lua, const LuaSandbox& sandbox, Database& database)
{
    const Database::Restriction onlyReads(database, [&sandbox] { return sandbox.isOutOfTime(); });
    Query rows = database.query(luaL_checkstring(lua, 1));
    for (int index = 2; index <= lua_gettop(lua); ++index) {
        if (lua_isinteger(lua, index) != 0 || lua_isnil(lua, index)) {
            rows.bind(lua_isnil(lua, index) ? unknown : std::int64_t{lua_tointeger(lua, index)});
        } else if (lua_type(lua, index) == LUA_TNUMBER) {
            rows.bindReal(lua_tonumber(lua, index));
        } else {
            rows.bind(std::string_view(luaL_checkstring(lua, index)));
        }
    }
    lua_newtable(lua);
    for (lua_Integer number = 1; rows.next(); ++number) {
        lua_newtable(lua);
        for (int column = 0; column < rows.columnCount(); ++column) {
            pushCell(lua, rows.cell(column));
            lua_setfield(lua, -2, rows.columnName(column));
        }
        lua_rawseti(lua, -2, number);
    }
    return 1;
}

void defineRecordingApi(LuaSandbox& sandbox, const Recording& recording, const Devices& devices)
{
    sandbox.define("table", [&](lua_State* lua) { return tableByName(lua, sandbox, recording); });
    sandbox.define("sql", [&](lua_State* lua) { return selectRows(lua, sandbox, recording.database()); });
    sandbox.define("device", [&](lua_State* lua) { return figuresOf(lua, devices); });
    sandbox.define("occupancy", [&](lua_State* lua) { return occupancy(lua, devices); });
}

std::optional<std::int64_t> integerField(lua_State* lua, const char* key)
{
    const int type = lua_getfield(lua, 1, key);
    const double value = lua_tonumber(lua, -1);
    const std::int64_t whole = lua_isinteger(lua, -1) != 0 ? lua_tointeger(lua, -1) : std::llround(value);
    lua_pop(lua, 1);
    if (type != LUA_TNIL && (type != LUA_TNUMBER || !(std::abs(value) < 1e18))) {
        throw std::runtime_error(fmt::format("{} must be a number below 10^18", key));
    }
    return type == LUA_TNIL ? std::nullopt : std::optional(whole);
}

std::optional<std::string> textField(lua_State* lua, const char* key)
{
    const int type = lua_getfield(lua, 1, key);
    if (type != LUA_TNIL && type != LUA_TSTRING && type != LUA_TNUMBER) {
        throw std::runtime_error(fmt::format("{} must be text", key));
    }
    std::optional<std::string> text;
    if (type != LUA_TNIL) {
        text = lua_tostring(lua, -1);
    }
    lua_pop(lua, 1);
    return text;
}

} // namespace warpline
