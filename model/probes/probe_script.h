// The instrumentation language: runs a user's script, and then its passes over each module.
#pragma once

#include "model/probes/probe_options.h"
#include "model/probes/probe_rule.h"
#include "model/scripting/lua_files.h"

namespace warpline {

class ProbeScript {
public:
    ProbeScript(Slots& slots, std::function<void(const std::string&)> print);

    /// Its top level, which declares probes and passes.
    Result<> run(const ProbeOptions& options);
    Result<> plan(Draft& draft);

    [[nodiscard]] const ScriptValues& values() const { return values_; }

private:
    /// Probes, or a function that declares them when its turn has come.
    struct Pass {
        std::vector<ProbeRule> rules;
        int function = LUA_NOREF;
    };

    int declareProbe(lua_State* lua);
    int declarePass(lua_State* lua);

    LuaSandbox sandbox_;
    std::optional<LuaFiles> files_;
    ScriptValues values_;
    std::vector<Pass> passes_{1};
    std::vector<ProbeRule>* declared_ = nullptr; ///< Inside a pass's function.
    bool isPlanning_ = false;
};

} // namespace warpline
