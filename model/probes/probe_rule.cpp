// Reads a rule from its table, and checks all that can be checked before a binary is at hand.
#include "model/probes/probe_rule.h"

#include "model/scripting/lua_recording.h"

#include <fmt/format.h>

namespace warpline {
namespace {

constexpr std::array<std::string_view, 20> ruleKeys{
    "on",    "modules", "functions", "except",  "callees", "depth", "innermost", "where", "action", "count",
    "timer", "range",   "call",      "library", "run",     "args",  "result",    "when",  "code",   "changes"};

constexpr std::array<std::string_view, 6> levelNames{"program", "function", "loop", "block", "instruction", "call"};

bool hasField(lua_State* lua, const char* key)
{
    const bool isThere = lua_getfield(lua, 1, key) != LUA_TNIL;
    lua_pop(lua, 1);
    return isThere;
}

} // namespace

std::vector<std::string> textsOnTop(lua_State* lua, const char* key)
{
    std::vector<std::string> texts;
    const bool isList = lua_istable(lua, -1);
    for (lua_Integer index = 1; index <= (isList               ? static_cast<lua_Integer>(lua_rawlen(lua, -1))
                                          : lua_isnil(lua, -1) ? 0
                                                               : 1);
         ++index) {
        isList ? static_cast<void>(lua_rawgeti(lua, -1, index)) : lua_pushvalue(lua, -1);
        texts.emplace_back(lua_type(lua, -1) == LUA_TSTRING
                               ? lua_tostring(lua, -1)
                               : throw std::runtime_error(fmt::format("{} must be text, or a list of texts", key)));
        lua_pop(lua, 1);
    }
    return texts;
}

ProbeRule::ProbeRule(lua_State* lua, ScriptValues& values) : values_(&values), line_(scriptLine(lua))
{
    if (!lua_istable(lua, 1)) {
        throw std::runtime_error(
            "warpline.probe takes a table, as in warpline.probe{on = \"function.entry\", count = \"calls\"}");
    }
    lua_settop(lua, 1);
    lua_newtable(lua); // A copy, since the script may change its table and declare it again.
    for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
        const std::string_view key =
            lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "(a value without a key)";
        if (std::ranges::find(ruleKeys, key) == ruleKeys.end()) {
            throw std::runtime_error(fmt::format("a probe has no field {}. It has {}", key, fmt::join(ruleKeys, ", ")));
        }
        lua_setfield(lua, 2, std::string(key).c_str());
    }
    table_ = luaL_ref(lua, LUA_REGISTRYINDEX);
    readEvent(lua);
    readFilters(lua);
    checkProbes(lua);
}

void ProbeRule::readEvent(lua_State* lua)
{
    event_ = textField(lua, "on").value_or("");
    const std::size_t dot = std::min(event_.find('.'), event_.size());
    const auto* level = std::ranges::find(levelNames, event_.substr(0, dot));
    const std::string side = event_.substr(dot);
    level_ = static_cast<Level>(level - levelNames.begin());
    const bool isPoint = level_ >= Level::Instruction;
    side_ = side == (isPoint ? ".before" : ".entry")       ? Side::Opening
            : side == (isPoint ? ".after" : ".exit")       ? Side::Closing
            : side == ".backedge" && level_ == Level::Loop ? Side::Back
                                                           : Side::Both;
    if (level == levelNames.end() || (side_ == Side::Both && !side.empty())) {
        throw std::runtime_error(fmt::format(
            "on = \"{}\" is no event. There are program, function, loop and block, each with .entry and .exit; "
            "loop.backedge; and instruction and call, each with .before and .after",
            event_));
    }
}

void ProbeRule::readFilters(lua_State* lua)
{
    for (const char* key : {"modules", "functions", "except", "callees"}) {
        const bool isThere = lua_getfield(lua, 1, key) != LUA_TNIL;
        patterns_[key].resize(isThere || std::string_view(key) == "except" ? 0 : 1);
        for (const std::string& text : textsOnTop(lua, key)) {
            const auto pattern = NamePattern::make(text);
            patterns_[key].push_back(pattern ? *pattern
                                             : throw std::runtime_error(key + (": " + pattern.error().message)));
        }
        lua_pop(lua, 1);
    }
    namesModules_ = hasField(lua, "modules");
    if (namesModules_) {
        values_->namedModules.insert(values_->namedModules.end(), patterns_["modules"].begin(),
                                     patterns_["modules"].end());
    }
    if (lua_getfield(lua, 1, "depth") == LUA_TTABLE) {
        lua_rawgeti(lua, -1, 1);
        lua_rawgeti(lua, -2, 2);
        depths_ = {lua_tointeger(lua, -2), lua_isnil(lua, -1) ? INT64_MAX : lua_tointeger(lua, -1)};
    } else if (const auto depth = integerField(lua, "depth")) {
        depths_ = {*depth, *depth};
    }
    lua_getfield(lua, 1, "innermost");
    onlyInnermost_ = lua_toboolean(lua, -1) != 0;
    if ((level_ < Level::Loop && (hasField(lua, "depth") || onlyInnermost_)) ||
        (level_ != Level::Call && hasField(lua, "callees"))) {
        throw std::runtime_error("depth and innermost are for loops and what is in them, and callees is for calls");
    }
    for (const char* key : {"where", "action"}) {
        if (const int type = lua_getfield(lua, 1, key); type != LUA_TNIL && type != LUA_TFUNCTION) {
            throw std::runtime_error(fmt::format("{} must be a function of a site", key));
        }
    }
}

void ProbeRule::checkProbes(lua_State* lua)
{
    const auto hasAny = [lua](std::initializer_list<const char*> keys) {
        return std::ranges::any_of(keys, [lua](const char* key) { return hasField(lua, key); });
    };
    const auto require = [](bool holds, const char* message) { holds ? void() : throw std::runtime_error(message); };
    hasProbes_ = hasAny({"count", "timer", "range", "call", "run", "code"});
    require(hasProbes_ || hasAny({"action"}), "a probe needs one of count, timer, range, call, run, code and action");
    require(side_ == Side::Both || !hasAny({"timer", "range"}),
            "a timer or a range needs both ends, so leave out .entry or .exit, as in on = \"loop\"");
    require(side_ != Side::Both || !hasAny({"call", "run", "code"}),
            "call, run and code need one end of the site, as in on = \"function.entry\"");
    require(std::ranges::count_if(std::array{"call", "run", "code"},
                                  [lua](const char* key) { return hasField(lua, key); }) <= 1,
            "a probe can have one of call, run and code. Declare another for the next");
    require(hasAny({"call"}) == hasAny({"library"}),
            "call names a function, and library the file that has it. Give both");
    require(!hasAny({"code"}) || (level_ != Level::Program && !hasAny({"when", "args"})),
            "code needs a place in a function, and takes neither when nor args");
    require(!hasAny({"args", "result"}) || hasAny({"call", "run", "code"}),
            "args and result belong to call, run or code");
    require(!hasAny({"changes"}) || hasAny({"code"}), "changes belongs to code");
    if (const auto function = textField(lua, "call")) {
        calloutText_ = std::make_shared<std::string>(*function);
        library_ = values_->libraryWith(textField(lua, "library").value_or(""), *function);
    } else if (lua_getfield(lua, 1, "run") != LUA_TNIL) {
        calloutText_ = values_->compiled(lua);
    } else if (lua_getfield(lua, 1, "code") == LUA_TSTRING) {
        machineCode(lua_tostring(lua, -1), 0, 0);
    }
}

} // namespace warpline
