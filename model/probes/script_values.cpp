#include "model/probes/script_values.h"

#include <bit>
#include <charconv>
#include <fmt/core.h>

namespace warpline {
namespace {

using wire::Argument;
using Kind = Argument::Kind;

constexpr std::array<Register, 6> argumentRegisters{wire::rdi, wire::rsi, wire::rdx, wire::rcx, 8, 9};
constexpr std::size_t longestCode = 4096;

/// A value that is known only later is a table with what it is at [-1], and its detail at [-2].
std::pair<std::string, std::string> tokenOnTop(lua_State* lua)
{
    std::array<std::string, 2> parts;
    for (lua_Integer index = 0; lua_istable(lua, -1) && index < 2; ++index) {
        lua_rawgeti(lua, -1, -1 - index);
        parts.at(static_cast<std::size_t>(index)) = lua_isstring(lua, -1) != 0 ? lua_tostring(lua, -1) : "";
        lua_pop(lua, 1);
    }
    return {parts[0], parts[1]};
}

std::int64_t numberFrom(const std::string& text, const char* what, std::int64_t most)
{
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return number >= 1 && number <= most && *end == '\0'
               ? number
               : throw std::runtime_error(fmt::format("warpline.{} takes a number from 1 to {}", what, most));
}

Argument addressUsedBy(const CodeNode& site, bool isAfter)
{
    const Instruction* one =
        site.kind == CodeNode::Kind::Instruction ? &site.function().instructions[site.index] : nullptr;
    if (one == nullptr || isAfter) {
        throw std::runtime_error("warpline.address() is known only at instruction.before and call.before");
    }
    const MemoryOperand& memory = one->memory;
    return memory.kind == MemoryOperand::Kind::Plain
               ? Argument{Kind::Address, memory.base, memory.index, memory.scale, memory.displacement}
               : Argument{Kind::Integer};
}

} // namespace

Register registerNamed(std::string_view name)
{
    for (Register one = 0; one < wire::registerCount; ++one) {
        if (registerName(one) == name) {
            return one;
        }
    }
    throw std::runtime_error(
        fmt::format("\"{}\" is no register. Write rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi or r8 to r15", name));
}

ScriptValues::ScriptValues(LuaSandbox& sandbox, Slots& slots) : slots_(slots)
{
    for (const std::string kind : {"register", "argument", "real", "address", "thread", "site", "variable"}) {
        sandbox.define(kind.c_str(), [this, kind](lua_State* lua) {
            const std::string detail = kind == "address" || kind == "thread" ? "" : luaL_checkstring(lua, 1);
            if (kind == "register") {
                registerNamed(detail);
            } else if (kind == "variable" && !variables_.contains(detail)) {
                variables_[detail] = slots_.take();
            }
            lua_newtable(lua);
            for (lua_Integer index = 0; const std::string& part : {kind, detail}) {
                pushCell(lua, part);
                lua_rawseti(lua, -2, --index);
            }
            return 1;
        });
    }
}

std::int64_t ScriptValues::idOf(const CodeNode& site)
{
    return ids_.try_emplace({site.binary, site.kind, site.address()}, std::ssize(ids_)).first->second;
}

Argument ScriptValues::argumentOf(lua_State* lua, const CodeNode& site, bool isAfter)
{
    const auto [kind, detail] = tokenOnTop(lua);
    if (kind == "site" && detail == "id") {
        return {.kind = Kind::Integer, .value = idOf(site)};
    }
    if (kind == "site") {
        pushNode(lua, site);
        lua_getfield(lua, -1, detail.c_str());
        lua_replace(lua, -3);
        lua_pop(lua, 1);
    }
    if (lua_isinteger(lua, -1) != 0 || lua_isboolean(lua, -1) || lua_isnil(lua, -1)) {
        return {.kind = Kind::Integer,
                .value = lua_isboolean(lua, -1) ? lua_toboolean(lua, -1) : lua_tointeger(lua, -1)};
    }
    if (lua_type(lua, -1) == LUA_TNUMBER) {
        return {.kind = Kind::Real, .value = std::bit_cast<std::int64_t>(lua_tonumber(lua, -1))};
    }
    if (lua_type(lua, -1) == LUA_TSTRING || kind == "thread") {
        return {.kind = kind == "thread" ? Kind::Thread : Kind::Text};
    }
    if (kind == "register" || kind == "argument") {
        return {.kind = Kind::Address,
                .base = kind == "register"
                            ? registerNamed(detail)
                            : argumentRegisters.at(static_cast<std::size_t>(numberFrom(detail, "argument", 6) - 1))};
    }
    if (kind == "real") {
        return {.kind = Kind::Vector, .value = numberFrom(detail, "real", 16) - 1};
    }
    if (kind != "address" && kind != "variable") {
        throw std::runtime_error("an argument must be a number, a text, or a value such as warpline.argument(1)");
    }
    return kind == "address" ? addressUsedBy(site, isAfter)
                             : Argument{.kind = Kind::Variable, .value = variableOf(lua, "an argument")};
}

void ScriptValues::addArguments(lua_State* lua, CalloutProbe& probe, const CodeNode& site, bool isAfter)
{
    if (!lua_isnil(lua, -1) && (!lua_istable(lua, -1) || !tokenOnTop(lua).first.empty())) {
        throw std::runtime_error("args must be a list, or a function that gives one for a site");
    }
    std::size_t reals = 0;
    for (lua_Integer index = 1; lua_istable(lua, -1) && index <= static_cast<lua_Integer>(lua_rawlen(lua, -1));
         ++index) {
        lua_rawgeti(lua, -1, index);
        const Kind kind = probe.arguments.emplace_back(argumentOf(lua, site, isAfter)).kind;
        if (kind == Kind::Text) {
            probe.argumentTexts.emplace_back(lua_tostring(lua, -1));
        }
        lua_pop(lua, 1);
        reals += kind == Kind::Real || kind == Kind::Vector ? 1 : 0;
        if (reals > wire::mostRealArguments || probe.arguments.size() - reals > wire::mostIntegerArguments) {
            throw std::runtime_error("a probe takes at most 6 integers and texts, and 8 reals");
        }
    }
}

Slot ScriptValues::variableOf(lua_State* lua, const char* field)
{
    const auto [kind, name] = tokenOnTop(lua);
    if (!lua_isnil(lua, -1) && (kind != "variable" || !variables_.contains(name))) {
        throw std::runtime_error(fmt::format("{} must be a warpline.variable(NAME)", field));
    }
    return lua_isnil(lua, -1) ? 0 : variables_.at(name);
}

void ScriptValues::setResult(lua_State* lua, wire::Callout& callout)
{
    const auto [kind, detail] = tokenOnTop(lua);
    if (kind == "register" && detail != "rsp") {
        callout.resultRegister = registerNamed(detail);
    } else if (kind == "argument") {
        callout.resultRegister = argumentRegisters.at(static_cast<std::size_t>(numberFrom(detail, "argument", 6) - 1));
    } else {
        callout.slot = variableOf(lua, "a result that is no register");
    }
}

std::shared_ptr<const std::string> ScriptValues::compiled(lua_State* lua)
{
    if (!lua_isfunction(lua, -1) || lua_iscfunction(lua, -1) != 0) {
        throw std::runtime_error("run must be a function that is written in the script");
    }
    // The target's state gives a loaded function its globals as the first upvalue, and no others.
    for (int index = 1; const char* name = lua_getupvalue(lua, -1, index); ++index) {
        lua_pop(lua, 1);
        if (std::string_view(name) != "_ENV") {
            throw std::runtime_error(
                fmt::format("run uses the script's local \"{}\", but runs inside the program. Pass "
                            "the value in args, or use a global, of which each thread has its own",
                            name));
        }
    }
    auto code = std::make_shared<std::string>();
    lua_dump(
        lua,
        [](lua_State*, const void* piece, std::size_t bytes, void* all) {
            static_cast<std::string*>(all)->append(static_cast<const char*>(piece), bytes);
            return 0;
        },
        code.get(), 0);
    return code;
}

std::string ScriptValues::libraryWith(const std::string& library, const std::string& function)
{
    if (const auto known = libraries_.find({library, function}); known != libraries_.end()) {
        return known->second;
    }
    std::error_code ignored;
    Path path = std::filesystem::exists(folder / library, ignored) ? folder / library : Path(library);
    if (std::filesystem::exists(path, ignored)) {
        path = std::filesystem::canonical(path, ignored);
        const auto file = ElfFile::open(path);
        if (!file) {
            throw std::runtime_error(file.error().message);
        }
        if (!file->exports.contains(function)) {
            throw std::runtime_error(
                fmt::format("{} exports no function \"{}\". In C++, declare it extern \"C\"", path.string(), function));
        }
        ownLibraries.insert(path);
    } else if (library.find('/') != std::string::npos || library.find(".so.") == std::string::npos) {
        // An installed one, such as libm.so.6, is left to the dynamic linker.
        throw std::runtime_error(fmt::format("there is no library {}, neither beside the script nor here", library));
    }
    return libraries_[{library, function}] = path.string();
}

void ScriptValues::listVariables(Draft& draft) const
{
    for (const auto& [name, slot] : variables_) {
        draft.manifest.tallies.push_back(
            {.role = ProbeTally::Role::Variable, .slot = slot, .name = draft.textNumber(name)});
    }
}

CodeProbe machineCode(std::string_view hex, RegisterSet kept, Slot variable)
{
    std::string digits(hex);
    std::erase_if(digits, [](unsigned char letter) { return std::isspace(letter) != 0; });
    CodeProbe probe{.restored = variable != 0 ? setOf(wire::rax) : 0, .variable = variable};
    for (std::size_t place = 0; place < digits.size(); place += 2) {
        const char* start = digits.data() + place;
        if (digits.size() % 2 != 0 || digits.size() > 2 * longestCode ||
            std::from_chars(start, start + 2, probe.code.emplace_back(), 16).ptr != start + 2) {
            throw std::runtime_error("code must be at most 4,096 bytes in hex, such as \"48 ff c0\"");
        }
    }
    for (Address place = 0; place < probe.code.size();) {
        const ByteSpan rest = ByteSpan(probe.code).subspan(place);
        const auto one = decode(rest, place);
        const bool staysInside = one && (one->flow == ControlFlow::Next ||
                                         ((one->flow == ControlFlow::Jump || one->flow == ControlFlow::Branch) &&
                                          one->target <= probe.code.size()));
        if (!staysInside || one->usesOtherState || one->displacementAt != 0 || (one->changes & setOf(wire::rsp)) != 0) {
            throw std::runtime_error(
                fmt::format("code has {} at byte {}. It may use general registers but rsp, and may not leave itself",
                            one ? '"' + disassemble(rest, place) + '"' : "no instruction", place));
        }
        probe.restored |= one->changes;
        place = one->end();
    }
    probe.restored &= ~kept;
    return probe;
}

} // namespace warpline
