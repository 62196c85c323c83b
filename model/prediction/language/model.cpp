// The functions beneath the language. language.lua checks their arguments, and a model cannot reach them.
#include "model/prediction/language/model.h"

#include "model/core/language.h"
#include "model/prediction/language/program_builder.h"
#include "model/scripting/lua_sandbox.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <embedded_lua.h>
#include <fmt/format.h>
#include <sstream>

namespace warpline::prediction {
namespace {

constexpr std::chrono::seconds modelTimeLimit(10);
constexpr double longestNs = 9e18;

/// A table with the constant at 0, and the factors from 1.
Affine affineAt(lua_State* lua, int index)
{
    Affine affine;
    for (std::size_t place = 0; place <= mostDepth; ++place) {
        lua_rawgeti(lua, index, static_cast<lua_Integer>(place));
        (place == 0 ? affine.constant : affine.factors.at(place - 1)) = lua_tointeger(lua, -1);
        lua_pop(lua, 1);
    }
    return affine;
}

std::vector<Affine> boundsAt(lua_State* lua, int index)
{
    std::vector<Affine> bounds;
    while (lua_rawgeti(lua, index, std::ssize(bounds) + 1) == LUA_TTABLE) {
        bounds.push_back(affineAt(lua, lua_gettop(lua)));
        lua_pop(lua, 1);
    }
    return bounds;
}

void defineWork(LuaSandbox& sandbox, ProgramBuilder& builder)
{
    const auto define = [&](const char* name, Work (*make)(lua_State*)) {
        sandbox.define(name, [&builder, make](lua_State* lua) {
            Work work = make(lua);
            work.line = scriptLine(lua);
            builder.add(std::move(work));
            return 0;
        });
    };
    using Kind = Work::Kind;
    define("branch", [](lua_State* lua) { return Work{.kind = Kind::Branch, .amount = lua_tonumber(lua, 1)}; });
    define("loop", [](lua_State* lua) {
        return Work{.kind = Kind::Loop,
                    .name = "loop",
                    .firsts = boundsAt(lua, 1),
                    .lasts = boundsAt(lua, 2),
                    .step = lua_tointeger(lua, 3)};
    });
    define("access", [](lua_State* lua) {
        return Work{.kind = Kind::Access,
                    .name = luaL_checkstring(lua, 1),
                    .array = static_cast<std::size_t>(lua_tointeger(lua, 2)),
                    .address = affineAt(lua, 3)};
    });
    define("operations", [](lua_State* lua) {
        return Work{.kind = Kind::Operations, .amount = lua_tonumber(lua, 2), .name = luaL_checkstring(lua, 1)};
    });
    define("measured", [](lua_State* lua) {
        return Work{.kind = Kind::Measured, .amount = lua_tonumber(lua, 2), .name = luaL_checkstring(lua, 1)};
    });
    sandbox.define("close", [&builder](lua_State*) { return builder.close(), 0; });
    sandbox.define("array", [&builder](lua_State* lua) {
        const auto address =
            lua_isinteger(lua, 2) != 0 ? std::optional<std::int64_t>(lua_tointeger(lua, 2)) : std::nullopt;
        lua_pushinteger(lua, static_cast<lua_Integer>(builder.addArray(lua_tointeger(lua, 1), address)));
        return 1;
    });
    sandbox.define("part", [&builder](lua_State* lua) {
        return lua_pushstring(lua, builder.enterPart(luaL_checkstring(lua, 1)).c_str()), 1;
    });
}

double gpuFigure(const Computer& computer, double Gpu::* figure, const char* key)
{
    if (!computer.gpu || (*computer.gpu).*figure == 0) {
        throw std::runtime_error(computer.gpu ? fmt::format("the hardware's gpu needs {}", key)
                                              : "it uses a GPU, so --hardware must give its computer a gpu");
    }
    return (*computer.gpu).*figure;
}

void defineSteps(LuaSandbox& sandbox, ProgramBuilder& builder)
{
    sandbox.define("phase", [&builder](lua_State* lua) { return builder.beginPhase(lua_tointeger(lua, 1)), 0; });
    sandbox.define("rank", [&builder](lua_State* lua) { return builder.beginRank(lua_tointeger(lua, 1)), 0; });
    sandbox.define("computer",
                   [&builder](lua_State* lua) { return lua_pushstring(lua, builder.computer().name.c_str()), 1; });
    using Kind = Step::Kind;
    for (const auto& [name, kind] : {std::pair("send", Kind::Send),
                                     {"receive", Kind::Receive},
                                     {"wait", Kind::Wait},
                                     {"upload", Kind::Upload},
                                     {"download", Kind::Download},
                                     {"launch", Kind::Launch},
                                     {"synchronize", Kind::Synchronize}}) {
        sandbox.define(name, [&builder, kind = kind](lua_State* lua) {
            Step step{kind, scriptLine(lua), 0, static_cast<std::uint32_t>(lua_tointeger(lua, 1)),
                      lua_tonumber(lua, 2)};
            const auto nsFor = [&](int argument, double Gpu::* speed, const char* key) {
                return lua_tonumber(lua, argument) > 0
                           ? lua_tonumber(lua, argument) / gpuFigure(builder.computer(), speed, key)
                           : 0;
            };
            if (kind == Kind::Launch) {
                step.amount =
                    std::max({nsFor(2, &Gpu::memoryGbPerS, "memory_gb_per_s"),
                              nsFor(3, &Gpu::fp32Gflops, "fp32_gflops") + nsFor(4, &Gpu::fp64Gflops, "fp64_gflops"),
                              lua_tonumber(lua, 5)});
            }
            if (kind == Kind::Upload || kind == Kind::Download || (kind == Kind::Launch && !builder.computer().gpu)) {
                gpuFigure(builder.computer(), &Gpu::linkGbPerS, "link_gb_per_s");
            }
            builder.add(step);
            return 0;
        });
    }
}

/// Compiled once, since compiling takes longer than most models do.
int loadLanguage(lua_State* lua)
{
    static const std::array<std::string, 2> chunks = [lua] {
        std::array<std::string, 2> compiled;
        for (std::size_t index = 0; const char* text : {languageLua, templatesLua}) {
            if (luaL_loadbufferx(lua, text, std::strlen(text), "=language", "t") != LUA_OK) {
                lua_error(lua);
            }
            const auto append = [](lua_State*, const void* bytes, std::size_t size, void* chunk) {
                return static_cast<std::string*>(chunk)->append(static_cast<const char*>(bytes), size), 0;
            };
            lua_dump(lua, append, &compiled.at(index++), 0);
        }
        return compiled;
    }();
    for (const std::string& chunk : chunks) {
        luaL_loadbufferx(lua, chunk.data(), chunk.size(), "=language", "b") == LUA_OK
            ? lua_call(lua, 0, 0)
            : static_cast<void>(lua_error(lua));
    }
    return 0;
}

/// "file:12: cause" with the line of the C source for the model's.
Error inSourceLines(const ModelText& model, std::string message)
{
    const std::size_t start = model.path.string().size() + 1;
    const std::size_t end = message.find(':', start);
    if (end != std::string::npos && std::string_view(message).substr(end).starts_with(": language:")) {
        message.erase(end, message.find(": ", end + 1) - end); // A line of the language's own.
    }
    if (model.isExtracted && end != std::string::npos) {
        std::istringstream lines(model.text);
        std::string line;
        for (long left = std::atol(message.c_str() + start); left > 0 && std::getline(lines, line); --left) {
        }
        const std::size_t mark = line.rfind("-- line ");
        message.replace(start, end - start,
                        mark != std::string::npos ? std::to_string(std::atol(line.c_str() + mark + 8)) : "1");
    }
    return {message + (message.ends_with('.') || message.ends_with('?') ? "" : ".")};
}

std::int64_t wholeOf(double value)
{
    return std::llround(std::min(value, longestNs));
}

} // namespace

Result<Prediction> predict(const ModelText& model, const Hardware& hardware, const Settings& settings,
                           std::function<void(const std::string&)> print, std::vector<Parameter>* parameters)
{
    Prediction prediction;
    ProgramBuilder builder(hardware);
    std::set<std::string> declared;
    LuaSandbox sandbox(modelTimeLimit, std::move(print));
    defineWork(sandbox, builder);
    defineSteps(sandbox, builder);
    sandbox.define("setting", [&](lua_State* lua) {
        const auto [name, isNew] = declared.insert(luaL_checkstring(lua, 1));
        if (const bool isWhole = lua_isinteger(lua, 2) != 0; isNew && parameters != nullptr) {
            parameters->push_back({*name, lua_isstring(lua, 2) != 0 ? lua_tostring(lua, 2) : "", isWhole});
        }
        const auto found = settings.find(*name);
        return lua_pushstring(lua, found != settings.end() ? found->second.c_str() : nullptr), 1;
    });
    sandbox.define("warn",
                   [&](lua_State* lua) { return prediction.warnings.emplace_back(luaL_checkstring(lua, 1)), 0; });
    auto done = sandbox.call(loadLanguage);
    done = done ? sandbox.run(model.path, model.text) : done;
    if (!done) {
        return inSourceLines(model, done.error().message);
    }
    try {
        for (const auto& [name, value] : settings) {
            if (!declared.contains(name)) {
                throw ModelError(1,
                                 fmt::format("it is given the unknown parameter \"{}\". The model has {}", name,
                                             declared.empty() ? "none" : fmt::format("{}", fmt::join(declared, ", "))));
            }
        }
        prediction.program = builder.finish();
        prediction.times = simulate(prediction.program, hardware);
        std::ranges::for_each(prediction.times, [&](const auto& entry) { prediction.totalNs += entry.second; });
        return prediction.totalNs < longestNs ? Result(std::move(prediction))
                                              : throw ModelError(1, "it would take more than 285 years");
    } catch (const std::runtime_error& error) {
        const auto* placed = dynamic_cast<const ModelError*>(&error);
        return inSourceLines(model, fmt::format("{}:{}: {}", model.path.string(),
                                                placed != nullptr ? std::max(placed->line, 1) : 1, error.what()));
    }
}

Table Prediction::timeTable() const
{
    Table table{.columns = {{"part", phrase("Part"), measured.empty() ? Unit::Text : Unit::Kernel},
                            {"resource", phrase("Resource")},
                            {"time_ns", phrase("Predicted time"), Unit::Duration},
                            {"share", phrase("Share"), Unit::Ratio}}};
    table.columns.insert(table.columns.end(), measured.empty() ? 0 : 1,
                         {"measured_ns", phrase("Recorded"), Unit::Duration});
    Times all = times;
    std::ranges::for_each(measured, [&all](const auto& entry) { all.try_emplace(entry.first); });
    for (const auto& [key, ns] : all) {
        const double beforeNs = measured.contains(key) ? measured.at(key) : 0;
        if (ns >= 0.5 || beforeNs >= 0.5) {
            table.rows.push_back({{program.parts[key.first], key.second, wholeOf(ns),
                                   std::min(ns / std::max(totalNs, 0.5), 1.0), wholeOf(beforeNs)}});
            table.rows.back().cells.resize(table.columns.size());
        }
    }
    std::ranges::stable_sort(table.rows, std::greater(), [](const Row& row) { return row.cells[2]; });
    return table;
}

Table Prediction::cacheTable() const
{
    Table table{.columns = {{"level", "Level", Unit::Index},
                            {"accesses", "Accesses", Unit::Count},
                            {"misses", "Predicted misses", Unit::Count},
                            {"miss_ratio", "Miss ratio", Unit::Ratio}}};
    for (const auto& [accesses, misses] : program.caches) {
        table.rows.push_back({{std::ssize(table.rows) + 1, wholeOf(accesses), wholeOf(misses),
                               accesses > 0 ? Cell(misses / accesses) : Cell()}});
    }
    return table;
}

} // namespace warpline::prediction
