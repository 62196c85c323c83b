#include "model/scripting/lua_sandbox.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline {
namespace {

constexpr std::size_t mostBytes = std::size_t{512} << 20U;
constexpr std::size_t mostScriptBytes = 1 << 20;
constexpr int instructionsBetweenChecks = 1000;
constexpr const char* chunkName = "=\x01"; // Lua shortens a long path, so the path is put in afterwards.

// Finalisers, and handlers of an error that a hook has raised, run with hooks off, and so could loop for ever.
constexpr const char* prelude = R"lua(
warpline = {}
dofile, loadfile, string.dump = nil, nil, nil
local load, pcall, rawget, setmetatable, type, error = load, pcall, rawget, setmetatable, type, error
function _G.load(chunk, name, _, ...) return load(chunk, name, "t", ...) end
function _G.setmetatable(object, meta)
    if type(meta) == "table" and rawget(meta, "__gc") ~= nil then error("__gc is not available", 2) end
    return setmetatable(object, meta)
end
local function handle(handler, ok, ...)
    if ok then return true, ... end
    return false, handler((...))
end
function _G.xpcall(body, handler, ...) return handle(handler, pcall(body, ...)) end
)lua";

LuaSandbox& sandboxOf(lua_State* lua)
{
    void* self = nullptr;
    lua_getallocf(lua, &self);
    return *static_cast<LuaSandbox*>(self);
}

/// Without a byte-order mark or a #! line, which Lua skips only when it opens the file itself.
std::string_view codeIn(std::string_view text)
{
    text.remove_prefix(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
    return text.substr(text.starts_with("#!") ? std::min(text.find('\n'), text.size()) : 0);
}

} // namespace

int scriptLine(lua_State* lua)
{
    lua_Debug frame{};
    for (int level = 0; level < 100 && lua_getstack(lua, level, &frame) != 0; ++level) {
        if (lua_getinfo(lua, "Sl", &frame) != 0 && std::string_view(frame.source) == chunkName) {
            return frame.currentline;
        }
    }
    return 0;
}

int LuaSandbox::addLine(lua_State* lua)
{
    const char* text = lua_tostring(lua, 1);
    if (text == nullptr || *text != chunkName[1]) {
        lua_pushfstring(lua, "%s:%d: %s", chunkName + 1, scriptLine(lua) > 0 ? scriptLine(lua) : sandboxOf(lua).line_,
                        text != nullptr ? text : "an error with no text");
    }
    return 1;
}

LuaSandbox::LuaSandbox(std::chrono::seconds timeLimit, std::function<void(const std::string&)> print)
    : timeLimit_(timeLimit), lua_(lua_newstate(allocate, this))
{
    for (const luaL_Reg& library : {luaL_Reg{"_G", luaopen_base},
                                    {"string", luaopen_string},
                                    {"table", luaopen_table},
                                    {"math", luaopen_math},
                                    {"utf8", luaopen_utf8}}) {
        luaL_requiref(lua_, library.name, library.func, 1);
    }
    luaL_loadstring(lua_, prelude);
    lua_call(lua_, 0, 0);
    pushFunction(lua_, [print = std::move(print)](lua_State* lua) {
        std::string line;
        for (int index = 1, count = lua_gettop(lua); index <= count; ++index) {
            line += (index > 1 ? " " : "") + std::string(luaL_tolstring(lua, index, nullptr));
            lua_pop(lua, 1);
        }
        print(line);
        return 0;
    });
    lua_setglobal(lua_, "print");
    lua_settop(lua_, 0);
}

LuaSandbox::~LuaSandbox()
{
    lua_close(lua_);
}

void* LuaSandbox::allocate(void* self, void* block, std::size_t oldBytes, std::size_t newBytes)
{
    std::size_t& total = static_cast<LuaSandbox*>(self)->bytes_;
    const std::size_t others = total - (block != nullptr ? oldBytes : 0);
    if (newBytes == 0) {
        std::free(block);
        total = others;
        return nullptr;
    }
    void* moved = newBytes <= mostBytes - others ? std::realloc(block, newBytes) : nullptr;
    total = moved != nullptr ? others + newBytes : total;
    return moved;
}

void LuaSandbox::checkTime(lua_State* lua, lua_Debug* /*where*/)
{
    LuaSandbox& self = sandboxOf(lua);
    self.line_ = scriptLine(lua) > 0 ? scriptLine(lua) : self.line_;
    if (self.isOutOfTime()) {
        // From here on at every instruction, so that catching the error does not help.
        lua_sethook(lua, checkTime, LUA_MASKCOUNT, 1);
        lua_pushfstring(lua, "%s:%d: it was stopped after %d seconds; does it loop for ever?", chunkName + 1,
                        self.line_, static_cast<int>(self.timeLimit_.count()));
        lua_error(lua);
    }
}

void LuaSandbox::pushFunction(lua_State* state, Function function)
{
    lua_pushlightuserdata(state, &functions_.emplace_back(std::move(function)));
    const auto call = [](lua_State* lua) {
        try {
            return (*static_cast<Function*>(lua_touserdata(lua, lua_upvalueindex(1))))(lua);
        } catch (const std::exception& error) {
            checkTime(lua, nullptr);
            return luaL_error(lua, "%s", error.what());
        }
    };
    lua_pushcclosure(state, call, 1);
}

void LuaSandbox::define(const char* name, Function function)
{
    lua_getglobal(lua_, "warpline");
    pushFunction(lua_, std::move(function));
    lua_setfield(lua_, -2, name);
    lua_pop(lua_, 1);
}

Result<std::string> readScript(const Path& script)
{
    auto text = readFile(script, mostScriptBytes);
    if (!text || text->find('\0') != std::string::npos) {
        return Error{fmt::format("{}:1: a script must be readable UTF-8 text of at most 1 MiB.", script.string())};
    }
    return std::move(*text);
}

void LuaSandbox::allowIo()
{
    luaL_requiref(lua_, "io", luaopen_io, 1);
    luaL_requiref(lua_, "os", luaopen_os, 1);
    lua_settop(lua_, 0);
}

Result<> LuaSandbox::run(const Path& script)
{
    const auto text = readScript(script);
    return text ? run(script, *text) : text.error();
}

Result<> LuaSandbox::run(const Path& script, std::string_view text)
{
    script_ = script;
    lua_settop(lua_, 0);
    const std::string_view code = codeIn(text);
    return runPushed(luaL_loadbufferx(lua_, code.data(), code.size(), chunkName, "t"));
}

Result<> LuaSandbox::call(Function function)
{
    lua_settop(lua_, 0);
    pushFunction(lua_, std::move(function));
    return runPushed(LUA_OK);
}

Result<> LuaSandbox::runPushed(int status)
{
    deadline_ = std::chrono::steady_clock::now() + timeLimit_;
    lua_sethook(lua_, checkTime, LUA_MASKCOUNT, instructionsBetweenChecks);
    lua_pushcfunction(lua_, addLine);
    lua_insert(lua_, 1);
    status = status == LUA_OK ? lua_pcall(lua_, 0, 1, 1) : status;
    if (status == LUA_OK && lua_isfunction(lua_, -1)) {
        return Error{
            fmt::format("{}:1: it returns a function, which nothing calls. Do the work at the top level.", script_)};
    }
    if (status == LUA_OK) {
        return {};
    }
    if (status == LUA_ERRMEM) {
        return Error{fmt::format("{}:{}: it needs more than 512 MiB of memory.", script_, line_)};
    }
    const std::string message = lua_tostring(lua_, -1) != nullptr ? lua_tostring(lua_, -1) : "it failed";
    return Error{script_ + (message[0] == chunkName[1] ? message.substr(1) : fmt::format(":{}: {}", line_, message))};
}

void pushCell(lua_State* lua, const Cell& cell, Unit unit)
{
    const auto push = [lua, unit]<typename Value>(const Value& value) {
        if constexpr (std::is_same_v<Value, std::monostate>) {
            lua_pushnil(lua);
        } else if constexpr (std::is_same_v<Value, std::int64_t>) {
            unit == Unit::Flag ? lua_pushboolean(lua, value != 0 ? 1 : 0) : lua_pushinteger(lua, value);
        } else if constexpr (std::is_same_v<Value, double>) {
            lua_pushnumber(lua, value);
        } else if constexpr (std::is_same_v<Value, std::string>) {
            lua_pushlstring(lua, value.data(), value.size());
        } else {
            lua_newtable(lua);
            for (lua_Integer index = 0; const auto& element : value) {
                pushCell(lua, element);
                lua_rawseti(lua, -2, ++index);
            }
        }
    };
    std::visit(push, cell);
}

void pushTable(lua_State* lua, const Table& table)
{
    lua_newtable(lua);
    for (lua_Integer number = 0; const Row& row : table.rows) {
        lua_newtable(lua);
        for (std::size_t index = 0; index < table.columns.size(); ++index) {
            if (const Column& column = table.columns[index]; column.audience != Audience::People) {
                pushCell(lua, row.cells[index], column.unit);
                lua_setfield(lua, -2, column.key.c_str());
            }
        }
        lua_rawseti(lua, -2, ++number);
    }
}

} // namespace warpline
