#include "model/probes/probe_script.h"

namespace warpline {
namespace {

constexpr std::chrono::seconds timeLimit(60);

} // namespace

ProbeScript::ProbeScript(Slots& slots, std::function<void(const std::string&)> print)
    : sandbox_(timeLimit, std::move(print)), values_(sandbox_, slots)
{
    sandbox_.define("probe", [this](lua_State* lua) { return declareProbe(lua); });
    sandbox_.define("pass", [this](lua_State* lua) { return declarePass(lua); });
}

Result<> ProbeScript::run(const ProbeOptions& options)
{
    files_.emplace(sandbox_, options.scriptArguments, [](const Path& path) { return Recording::open(path); });
    values_.folder = Path(options.scriptPath).parent_path();
    auto ran = sandbox_.run(options.scriptPath, options.script);
    if (ran && passes_.size() == 1 && passes_[0].rules.empty()) {
        return Error{options.scriptPath + ":1: it declares no probe. Call warpline.probe{…} or warpline.pass(…)."};
    }
    return ran;
}

int ProbeScript::declareProbe(lua_State* lua)
{
    if (isPlanning_ && declared_ == nullptr) {
        throw std::runtime_error(
            "a filter or an action cannot declare a probe. Note what it finds, for a later warpline.pass");
    }
    (declared_ != nullptr ? *declared_ : passes_.back().rules).emplace_back(lua, values_);
    return 0;
}

int ProbeScript::declarePass(lua_State* lua)
{
    if (isPlanning_ || !lua_isfunction(lua, 1)) {
        throw std::runtime_error("warpline.pass takes a function, at the script's top level");
    }
    lua_settop(lua, 1);
    passes_.push_back({.function = luaL_ref(lua, LUA_REGISTRYINDEX)});
    passes_.emplace_back();
    return 0;
}

Result<> ProbeScript::plan(Draft& draft)
{
    isPlanning_ = true;
    return sandbox_.call([&](lua_State* lua) {
        for (const Pass& pass : passes_) {
            std::vector<ProbeRule> rules = pass.rules;
            if (pass.function != LUA_NOREF) {
                declared_ = &rules;
                lua_rawgeti(lua, LUA_REGISTRYINDEX, pass.function);
                pushNode(lua, {&draft.binary});
                lua_call(lua, 1, 0);
            }
            declared_ = nullptr;
            for (const ProbeRule& rule : rules) {
                sandbox_.blameLine(rule.line());
                rule.apply(lua, draft);
            }
        }
        values_.listVariables(draft);
        return 0;
    });
}

} // namespace warpline
