#include "model/scripting/lua_binary.h"

#include "model/binary/loop_summary.h"
#include "model/core/name_pattern.h"

#include <fmt/core.h>

namespace warpline {
namespace {

using Kind = CodeNode::Kind;
using Node = const CodeNode&;

constexpr const char* nodeType = "warpline.code";
constexpr std::array kindNames{"binary", "function", "loop", "block", "instruction"};

template <typename Value>
void push(lua_State* lua, const Value& value)
{
    if constexpr (std::is_same_v<Value, bool>) {
        lua_pushboolean(lua, value ? 1 : 0);
    } else if constexpr (std::is_same_v<Value, CodeNode>) {
        value.kind > Kind::Function&& value.index == none ? lua_pushnil(lua) : pushNode(lua, value);
    } else if constexpr (std::is_arithmetic_v<Value>) {
        lua_pushinteger(lua, static_cast<lua_Integer>(value));
    } else if constexpr (requires { value.has_value(); }) {
        value ? push(lua, *value) : lua_pushnil(lua);
    } else {
        const std::string_view text = value;
        text.empty() ? lua_pushnil(lua) : static_cast<void>(lua_pushlstring(lua, text.data(), text.size()));
    }
}

template <typename Value>
void setField(lua_State* lua, const char* key, const Value& value)
{
    push(lua, value);
    lua_setfield(lua, -2, key);
}

template <typename Number>
std::optional<Number> unlessZero(Number number)
{
    return number != 0 ? std::optional(number) : std::nullopt;
}

const Instruction& instructionOf(Node node)
{
    return node.function().instructions[node.index];
}

const Block& blockOf(Node node)
{
    return node.function().blocks[node.index];
}

const Loop& loopOf(Node node)
{
    return node.function().loops[node.index];
}

std::vector<Ordinal> blocksIn(Node node)
{
    std::vector<Ordinal> blocks = node.kind == Kind::Loop ? loopOf(node).blocks : std::vector<Ordinal>();
    for (Ordinal block = 0; node.kind == Kind::Function && block < std::ssize(node.function().blocks); ++block) {
        blocks.push_back(block);
    }
    return node.kind == Kind::Block ? std::vector{node.index} : blocks;
}

std::uint64_t sizeOf(Node node)
{
    std::uint64_t bytes = node.kind == Kind::Instruction ? instructionOf(node).length : 0;
    for (const Ordinal block : blocksIn(node)) {
        bytes += node.function().instructionsOf(block).back().end() - node.function().addressOf(block);
    }
    return node.kind == Kind::Binary ? node.binary->file().extent.size() : bytes;
}

std::string nameOf(Node node)
{
    if (node.kind <= Kind::Function) {
        return node.kind == Kind::Binary ? node.binary->file().path.filename().string()
                                         : node.binary->name(node.number);
    }
    const SourceFrame source = node.source();
    return fmt::format("{} in {} at {}", kindNames.at(static_cast<std::size_t>(node.kind)), source.function,
                       source.line > 0 ? fmt::format("{}:{}", Path(source.file).filename().string(), source.line)
                                       : fmt::format("{:#x}", node.address()));
}

void append(lua_State* lua)
{
    lua_rawseti(lua, -2, static_cast<lua_Integer>(lua_rawlen(lua, -2)) + 1);
}

void appendAll(lua_State* lua, Node node, Kind kind, const std::vector<Ordinal>& indices)
{
    for (const Ordinal index : indices) {
        pushNode(lua, node.part(kind, index));
        append(lua);
    }
}

void appendInstructions(lua_State* lua, Node node, bool onlyCalls)
{
    for (const Ordinal block : blocksIn(node)) {
        for (Ordinal index = node.function().blocks[block].first; index <= node.function().blocks[block].last;
             ++index) {
            if (!onlyCalls || node.function().instructions[index].isCall()) {
                appendAll(lua, node, Kind::Instruction, {index});
            }
        }
    }
}

void appendLoops(lua_State* lua, Node node, bool onlyInnermost)
{
    for (Ordinal index = 0; const Loop& loop : node.function().loops) {
        const bool isInside =
            node.kind == Kind::Function ||
            (onlyInnermost ? node.function().isInLoop(loop.header, node.index) : loop.parent == node.index);
        if (isInside && (!onlyInnermost || loop.isInnermost)) {
            appendAll(lua, node, Kind::Loop, {index});
        }
        ++index;
    }
}

void appendFunctions(lua_State* lua, Node node)
{
    const auto pattern = NamePattern::make(luaL_optstring(lua, 2, ""));
    if (!pattern) {
        luaL_error(lua, "%s", pattern.error().message.c_str());
    }
    for (std::size_t number = 0; number < node.binary->functionCount(); ++number) {
        if ((*pattern)(node.binary->name(number))) {
            pushNode(lua, {node.binary, number, Kind::Function});
            append(lua);
        }
    }
}

void appendOperands(lua_State* lua, Node node)
{
    const MemoryOperand& memory = instructionOf(node).memory;
    for (const OperandText& operand : operandsOf(node.binary->file().codeAt(node.address()), node.address())) {
        lua_newtable(lua);
        setField(lua, "kind", operand.kind);
        setField(lua, "text", operand.text);
        setField(lua, "bytes", operand.bytes);
        setField(lua, "is_read", operand.isRead);
        setField(lua, "is_written", operand.isWritten);
        setField(lua, "value", operand.value);
        if (operand.kind == "memory") {
            setField(lua, "base", memory.base == wire::moduleBias ? "module" : registerName(memory.base));
            setField(lua, "index", registerName(memory.index));
            setField(lua, "scale", memory.scale);
            setField(lua, "displacement", memory.displacement);
        }
        append(lua);
    }
}

void appendFrames(lua_State* lua, Node node)
{
    for (const SourceFrame& frame : node.binary->framesAt(node.address())) {
        lua_newtable(lua);
        setField(lua, "name", frame.function);
        setField(lua, "file", frame.file);
        setField(lua, "line", unlessZero(frame.line));
        setField(lua, "is_inlined", frame.inlined);
        append(lua);
    }
}

void appendJumpTables(lua_State* lua, Node node)
{
    for (const auto& [jump, table] : node.function().jumpTables) {
        lua_newtable(lua);
        setField(lua, "address", table.address);
        setField(lua, "jump", node.part(Kind::Instruction, jump));
        lua_newtable(lua);
        for (const Address target : table.targets) {
            appendAll(lua, node, Kind::Block, {node.function().blockAt(target)});
        }
        lua_setfield(lua, -2, "targets");
        append(lua);
    }
}

struct Member {
    std::string_view kinds; ///< The first letters of those that have it, with "m" for the binary.
    std::string_view name;
    void (*get)(lua_State*, Node); ///< Pushes a field's value, or fills the list that a method goes through.
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WARPLINE_VALUE(expression) [](lua_State* lua, Node node) { push(lua, expression); }
#define WARPLINE_LIST(function, ...) [](lua_State* lua, Node node) { function(lua, node, __VA_ARGS__); }
// NOLINTEND(bugprone-macro-parentheses)

constexpr auto fields = std::to_array<Member>({
    {"mflbi", "kind", WARPLINE_VALUE(kindNames.at(static_cast<std::size_t>(node.kind)))},
    {"mflbi", "name", WARPLINE_VALUE(nameOf(node))},
    {"mflbi", "address", WARPLINE_VALUE(node.address())},
    {"mflbi", "size", WARPLINE_VALUE(sizeOf(node))},
    {"mflbi", "binary", WARPLINE_VALUE(CodeNode{node.binary})},
    {"mflbi", "file", WARPLINE_VALUE(node.source().file)},
    {"mflbi", "line", WARPLINE_VALUE(unlessZero(node.source().line))},
    {"m", "path", WARPLINE_VALUE(node.binary->file().path.string())},
    {"m", "build_id", WARPLINE_VALUE(node.binary->file().buildId)},
    {"flbi", "func", WARPLINE_VALUE(node.part(Kind::Function))},
    {"f", "symbol", WARPLINE_VALUE(node.binary->survey().outlines()[node.number].symbol)},
    {"f", "is_region", WARPLINE_VALUE(node.binary->isRegionBody(node.number))},
    {"f", "obstacle", WARPLINE_VALUE(node.function().obstacle)},
    {"lbi", "depth", WARPLINE_VALUE(node.loop() != none ? node.function().loops[node.loop()].depth : 0)},
    {"l", "header", WARPLINE_VALUE(node.part(Kind::Block, loopOf(node).header))},
    {"l", "parent", WARPLINE_VALUE(node.part(Kind::Loop, loopOf(node).parent))},
    {"l", "is_innermost", WARPLINE_VALUE(loopOf(node).isInnermost)},
    {"l", "loads", WARPLINE_VALUE(summarise(node.function(), node.index).loads)},
    {"l", "stores", WARPLINE_VALUE(summarise(node.function(), node.index).stores)},
    {"l", "flops", WARPLINE_VALUE(summarise(node.function(), node.index).flops)},
    {"l", "vector_bytes", WARPLINE_VALUE(summarise(node.function(), node.index).vectorBytes)},
    {"bi", "loop", WARPLINE_VALUE(node.part(Kind::Loop, node.loop()))},
    {"b", "dominator", WARPLINE_VALUE(node.part(Kind::Block, blockOf(node).dominator))},
    {"b", "is_reachable", WARPLINE_VALUE(blockOf(node).isReachable)},
    {"b", "is_landing_pad", WARPLINE_VALUE(blockOf(node).isLandingPad)},
    {"b", "is_exit", WARPLINE_VALUE(blockOf(node).mayLeave)},
    {"i", "block", WARPLINE_VALUE(node.part(Kind::Block, node.function().blockOf[node.index]))},
    {"i", "mnemonic", WARPLINE_VALUE(instructionOf(node).mnemonic)},
    {"i", "text", WARPLINE_VALUE(node.binary->textOf(instructionOf(node)))},
    {"i", "is_load", WARPLINE_VALUE(instructionOf(node).memory.isRead)},
    {"i", "is_store", WARPLINE_VALUE(instructionOf(node).memory.isWritten)},
    {"i", "is_call", WARPLINE_VALUE(instructionOf(node).isCall())},
    {"i", "is_return", WARPLINE_VALUE(instructionOf(node).flow == ControlFlow::Return)},
    {"i", "is_branch",
     WARPLINE_VALUE(instructionOf(node).endsBlock() && instructionOf(node).flow != ControlFlow::Return)},
    {"i", "target", WARPLINE_VALUE(unlessZero(instructionOf(node).target))},
    {"i", "callee", WARPLINE_VALUE(node.binary->calleeName(instructionOf(node)))},
    {"i", "bytes", WARPLINE_VALUE(instructionOf(node).memory.isAccess() ? instructionOf(node).memory.bytes : 0)},
    {"i", "flops", WARPLINE_VALUE(instructionOf(node).flops)},
    {"i", "vector_bytes", WARPLINE_VALUE(instructionOf(node).vectorBytes)},
});

constexpr auto methods = std::to_array<Member>({
    {"m", "functions", appendFunctions},
    {"fl", "loops", WARPLINE_LIST(appendLoops, false)},
    {"fl", "innermost_loops", WARPLINE_LIST(appendLoops, true)},
    {"fl", "blocks", WARPLINE_LIST(appendAll, Kind::Block, blocksIn(node))},
    {"flb", "instructions", WARPLINE_LIST(appendInstructions, false)},
    {"flb", "calls", WARPLINE_LIST(appendInstructions, true)},
    {"f", "jump_tables", appendJumpTables},
    {"l", "latches", WARPLINE_LIST(appendAll, Kind::Block, loopOf(node).latches)},
    {"b", "successors", WARPLINE_LIST(appendAll, Kind::Block, blockOf(node).successors)},
    {"b", "predecessors", WARPLINE_LIST(appendAll, Kind::Block, blockOf(node).predecessors)},
    {"i", "operands", appendOperands},
    {"flbi", "frames", appendFrames},
});

Node nodeAt(lua_State* lua, int index)
{
    return *static_cast<const CodeNode*>(luaL_checkudata(lua, index, nodeType));
}

bool has(Node node, const Member& member)
{
    return member.kinds.find("mflbi"[static_cast<std::size_t>(node.kind)]) != std::string_view::npos;
}

int nextInList(lua_State* lua)
{
    lua_pushinteger(lua, lua_tointeger(lua, lua_upvalueindex(2)) + 1);
    lua_copy(lua, -1, lua_upvalueindex(2));
    lua_rawget(lua, lua_upvalueindex(1));
    return 1;
}

int callMethod(lua_State* lua)
{
    const Member& method = methods.at(static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(1))));
    const auto* node = static_cast<const CodeNode*>(luaL_testudata(lua, 1, nodeType));
    if (node == nullptr || !has(*node, method)) {
        return luaL_error(lua, "call it with a colon, as in thing:%s()", std::string(method.name).c_str());
    }
    lua_settop(lua, 2);
    lua_newtable(lua);
    method.get(lua, *node);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, nextInList, 2);
    return 1;
}

int lookUp(lua_State* lua)
{
    Node node = nodeAt(lua, 1);
    const std::string_view key = luaL_checkstring(lua, 2);
    const auto isIt = [&](const Member& member) { return member.name == key && has(node, member); };
    if (const auto* field = std::ranges::find_if(fields, isIt); field != fields.end()) {
        field->get(lua, node);
        return 1;
    }
    if (const auto* method = std::ranges::find_if(methods, isIt); method != methods.end()) {
        lua_pushinteger(lua, method - methods.begin());
        lua_pushcclosure(lua, callMethod, 1);
        return 1;
    }
    std::string names;
    for (const auto& [members, tail] : {std::pair(std::span<const Member>(fields), ""), {methods, "()"}}) {
        for (const Member& member : members) {
            names += has(node, member) ? fmt::format("{}{}{}", names.empty() ? "" : ", ", member.name, tail) : "";
        }
    }
    return luaL_error(lua, "this %s has no \"%s\". It has %s", kindNames.at(static_cast<std::size_t>(node.kind)),
                      std::string(key).c_str(), names.c_str());
}

int describe(lua_State* lua)
{
    Node node = nodeAt(lua, 1);
    push(lua, node.kind == Kind::Instruction ? node.binary->textOf(instructionOf(node)) : nameOf(node));
    return 1;
}

} // namespace

Address CodeNode::address() const
{
    switch (kind) {
    case Kind::Binary:
        return binary->file().extent.start;
    case Kind::Function:
        return binary->survey().outlines()[number].parts.front().range.start;
    case Kind::Instruction:
        return instructionOf(*this).address;
    default:
        return function().addressOf(kind == Kind::Loop ? loopOf(*this).header : index);
    }
}

Ordinal CodeNode::loop() const
{
    return kind <= Kind::Loop ? index : function().blocks[kind == Kind::Block ? index : function().blockOf[index]].loop;
}

SourceFrame CodeNode::source() const
{
    return kind == Kind::Binary     ? SourceFrame()
           : kind == Kind::Function ? binary->sourceOfFunction(number)
           : kind == Kind::Loop     ? binary->sourceOfLoop(function(), index)
                                    : binary->sourceOf(address());
}

void pushNode(lua_State* lua, const CodeNode& node)
{
    static_assert(std::has_unique_object_representations_v<CodeNode>);
    luaL_checkstack(lua, 8, nullptr);
    if (luaL_newmetatable(lua, nodeType) != 0) {
        constexpr std::array<luaL_Reg, 3> functions{{{"__index", lookUp}, {"__tostring", describe}, {}}};
        luaL_setfuncs(lua, functions.data(), 0);
        setField(lua, "__metatable", nodeType);
        lua_newtable(lua);
        lua_newtable(lua);
        setField(lua, "__mode", "v");
        lua_setmetatable(lua, -2);
        lua_setfield(lua, -2, "known");
    }
    lua_getfield(lua, -1, "known");
    lua_pushlstring(lua, reinterpret_cast<const char*>(&node), sizeof(node));
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, -3) == LUA_TNIL) {
        lua_pop(lua, 1);
        new (lua_newuserdatauv(lua, sizeof(node), 0)) CodeNode(node);
        luaL_setmetatable(lua, nodeType);
        lua_pushvalue(lua, -2);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, -5);
    }
    lua_replace(lua, -4);
    lua_pop(lua, 2);
}

} // namespace warpline
