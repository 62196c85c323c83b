// What a script's probes can be given and can run: arguments, variables, library functions, machine code and Lua.
//
// Like probe_rule.h, it reports a script's faults as std::runtime_error, which the sandbox gives a line.
#pragma once

#include "model/core/name_pattern.h"
#include "model/probes/draft.h"
#include "model/scripting/lua_binary.h"

namespace warpline {

class ScriptValues {
public:
    /// Defines warpline.register, argument, real, address, thread, site and variable.
    ScriptValues(LuaSandbox& sandbox, Slots& slots);

    /// Each reads the value on top of Lua's stack, and leaves it there.
    void addArguments(lua_State* lua, CalloutProbe& probe, const CodeNode& site, bool isAfter);
    Slot variableOf(lua_State* lua, const char* field);
    void setResult(lua_State* lua, wire::Callout& callout);
    std::shared_ptr<const std::string> compiled(lua_State* lua);

    /// The library's path, once it is known to have the function.
    std::string libraryWith(const std::string& library, const std::string& function);

    /// So that their last values are reported.
    void listVariables(Draft& draft) const;

    Path folder;                 ///< The script's.
    std::set<Path> ownLibraries; ///< That probes call, and that so get none.
    std::vector<NamePattern> namedModules;

private:
    wire::Argument argumentOf(lua_State* lua, const CodeNode& site, bool isAfter);
    std::int64_t idOf(const CodeNode& site);

    Slots& slots_;
    std::map<std::string, Slot> variables_;
    std::map<std::tuple<Binary*, CodeNode::Kind, Address>, std::int64_t> ids_;
    std::map<std::pair<std::string, std::string>, std::string> libraries_;
};

/// From bytes in hex. `kept` are the registers whose changes the program is to see.
CodeProbe machineCode(std::string_view hex, RegisterSet kept, Slot variable);

Register registerNamed(std::string_view name);

/// The text or the list of texts on top of Lua's stack.
std::vector<std::string> textsOnTop(lua_State* lua, const char* key);

} // namespace warpline
