// One warpline.probe{…} of a script: an event, filters on its sites, and what to put there.
#pragma once

#include "model/probes/script_values.h"

namespace warpline {

class ProbeRule {
public:
    /// From the table that is a Lua call's first argument.
    ProbeRule(lua_State* lua, ScriptValues& values);

    [[nodiscard]] int line() const { return line_; }

    void apply(lua_State* lua, Draft& draft) const;

private:
    enum class Level : std::uint8_t { Program, Function, Loop, Block, Instruction, Call };
    enum class Side : std::uint8_t { Opening, Closing, Back, Both };

    void readEvent(lua_State* lua);
    void readFilters(lua_State* lua);
    void checkProbes(lua_State* lua);

    [[nodiscard]] std::vector<CodeNode> sitesIn(const CodeNode& function) const;
    void visit(lua_State* lua, Draft& draft, const CodeNode& site) const;
    void place(Draft& draft, const CodeNode& site, Side side, const Probe& probe) const;
    void addCallout(lua_State* lua, Draft& draft, const CodeNode& site, Slot condition) const;

    /// Pushes a field of the rule, or what it gives for the site if it is a function. False for nil and false.
    bool pushFor(lua_State* lua, const char* key, const CodeNode& site) const;
    [[nodiscard]] std::optional<std::string> labelFor(lua_State* lua, const char* key, const CodeNode& site) const;

    ScriptValues* values_;
    int table_ = LUA_NOREF;
    int line_;
    std::string event_;
    Level level_ = Level::Program;
    Side side_ = Side::Both;
    std::map<std::string, std::vector<NamePattern>> patterns_;
    std::pair<std::int64_t, std::int64_t> depths_{0, INT64_MAX};
    bool namesModules_ = false;
    bool onlyInnermost_ = false;
    bool hasProbes_ = false;
    std::shared_ptr<const std::string> calloutText_; ///< A function's name, or compiled Lua.
    std::string library_;
};

} // namespace warpline
