// A Lua state for a user's script: no files, no processes, and limits on its time and memory.
#pragma once

#include "model/core/files.h"
#include "model/core/result.h"
#include "model/core/table.h"

#include <chrono>
#include <functional>
#include <list>
#include <lua.hpp>

namespace warpline {

/// Lua is built as C++, so its errors are exceptions, and destructors run.
class LuaSandbox {
public:
    /// A std::exception that leaves it becomes a Lua error at the line that called it.
    using Function = std::function<int(lua_State*)>;

    /// `print` gets the lines that the script prints.
    LuaSandbox(std::chrono::seconds timeLimit, std::function<void(const std::string&)> print);
    LuaSandbox(const LuaSandbox&) = delete;
    LuaSandbox& operator=(const LuaSandbox&) = delete;
    ~LuaSandbox();

    /// As warpline.NAME.
    void define(const char* name, Function function);

    /// The error starts with the file and the line.
    Result<> run(const Path& script);
    Result<> run(const Path& script, std::string_view text);

    /// Runs more of the script's functions, with the same kind of error and a new time limit.
    Result<> call(Function function);

    /// For an error while none of the script's functions runs.
    void blameLine(int line) { line_ = line; }

    /// Adds Lua's io and os.
    void allowIo();

    [[nodiscard]] lua_State* state() const { return lua_; }
    void pushFunction(lua_State* state, Function function);

    [[nodiscard]] bool isOutOfTime() const { return std::chrono::steady_clock::now() > deadline_; }

    /// For work that the script asked for, but whose time is not its fault.
    void extendDeadline(std::chrono::steady_clock::duration time) { deadline_ += time; }

private:
    static void* allocate(void* self, void* block, std::size_t oldBytes, std::size_t newBytes);
    static void checkTime(lua_State* lua, lua_Debug* where);
    static int addLine(lua_State* lua);
    Result<> runPushed(int status);

    std::chrono::seconds timeLimit_;
    std::chrono::steady_clock::time_point deadline_ = std::chrono::steady_clock::time_point::max();
    std::size_t bytes_ = 0;
    std::string script_;
    int line_ = 1; ///< The last that the script was seen at.
    std::list<Function> functions_;
    lua_State* lua_;
};

/// The innermost line of the script itself, or 0.
int scriptLine(lua_State* lua);

/// At most 1 MiB.
Result<std::string> readScript(const Path& script);

/// What is unknown becomes nil.
void pushCell(lua_State* lua, const Cell& cell, Unit unit = Unit::Text);

/// An array of rows, each keyed as in JSON.
void pushTable(lua_State* lua, const Table& table);

} // namespace warpline
