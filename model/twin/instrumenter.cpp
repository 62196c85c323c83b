#include "model/twin/instrumenter.h"

#include "model/twin/expansion.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline::twin {
namespace {

using Functions = std::map<Offset, const Node*>;

const Node* bodyOf(const Node& function)
{
    const bool hasBody = !function.children.empty() && function.children.back().kind() == CXCursor_CompoundStmt;
    return function.kind() == CXCursor_FunctionDecl && hasBody ? &function.children.back() : nullptr;
}

std::vector<std::string> flagsFor(const wire::InstrumentRequest& request, const ClangInstallation& clang)
{
    const bool isWide = request.device.addressBits != 32;
    std::vector<std::string> flags{"-xcl",
                                   "-target",
                                   request.device.isNvidia ? "nvptx64-nvidia-nvcl"
                                   : isWide                ? "spir64"
                                                           : "spir",
                                   "-isystem",
                                   clang.headers,
                                   "-Xclang",
                                   "-cl-ext=+all",
                                   "-Wno-everything",
                                   "-ferror-limit=0",
                                   "-D__OPENCL_VERSION__=120"};
    for (const std::string& word : splitOptions(request.units.at(0).options)) {
        if (word.starts_with("-cl-std=") && word.find("++") != std::string::npos) {
            throw wire::NoTwin("It is written in C++ for OpenCL.");
        }
        if ((word.starts_with("-cl-std=") && word >= "-cl-std=CL2") || word == "-cl-single-precision-constant") {
            flags.push_back(word);
        }
    }
    return flags;
}

void addCalled(const Node& function, const Functions& defined, Functions& reached, std::vector<const Node*>& callers)
{
    if (std::ranges::find(callers, &function) != callers.end()) {
        throw wire::NoTwin(fmt::format("{} is recursive.", function.name()));
    }
    if (!reached.emplace(function.location, &function).second) {
        return;
    }
    callers.push_back(&function);
    function.forEach([&](const Node& node) {
        if (const auto callee = defined.find(node.kind() == CXCursor_CallExpr ? node.definition().value_or(0) : 0);
            callee != defined.end()) {
            addCalled(*callee->second, defined, reached, callers);
        }
    });
    callers.pop_back();
}

/// A kernel, and what it calls.
struct Reach {
    SyntaxTree tree;
    const Node* kernel = nullptr;
    Functions functions;
    std::string error; ///< The first that is not in a function which it never calls.
};

Reach reachOf(const ProgramText& program, const std::string& name, const std::vector<std::string>& flags)
{
    Reach reach{parse(program, flags)};
    Functions defined;
    for (const Node& declaration : reach.tree.declarations) {
        if (bodyOf(declaration) != nullptr) {
            defined[declaration.location] = &declaration;
            reach.kernel = declaration.name() == name ? &declaration : reach.kernel;
        }
    }
    if (std::vector<const Node*> callers; reach.kernel != nullptr) {
        addCalled(*reach.kernel, defined, reach.functions, callers);
    }
    for (const auto& [at, message] : reach.tree.errors) {
        const auto hasIt = [&, at = at](const auto& one) {
            return !reach.functions.contains(one.first) && at > bodyOf(*one.second)->begin && at < one.second->end;
        };
        if (reach.error.empty() && std::ranges::none_of(defined, hasIt)) {
            reach.error = fmt::format("Clang cannot parse {}: {}.", program.describe(at), message);
        }
    }
    if (reach.error.empty() && reach.kernel == nullptr) {
        reach.error = "Its definition is not in the program's source.";
    }
    return reach;
}

/// A twin is another program, and would have variables of its own.
void refuseProgramVariables(const Reach& reach)
{
    for (const auto& [location, function] : reach.functions) {
        function->forEach([](const Node& node) {
            const CXCursor named = libclang.getCursorReferenced(node.cursor);
            if (node.kind() == CXCursor_DeclRefExpr && named.kind == CXCursor_VarDecl &&
                node.type().space() == Space::Global && libclang.isConstQualifiedType(node.type().canonical) == 0) {
                throw wire::NoTwin(
                    fmt::format("It uses {}, a variable that lives as long as its program.", node.name()));
            }
        });
    }
}

std::uint32_t variableBytesOf(const Reach& reach)
{
    std::int64_t bytes = 0;
    for (const auto& [location, function] : reach.functions) {
        function->forEach([&bytes](const Node& node) {
            if (node.kind() == CXCursor_VarDecl &&
                (node.type().space() == Space::Private || node.type().space() == Space::Unnamed)) {
                bytes += std::clamp<std::int64_t>(node.type().bytes(), 0, UINT32_MAX);
            }
        });
    }
    return std::min<std::int64_t>(bytes, UINT32_MAX);
}

/// After a jump back, work-items that meet again cannot tell that they do.
bool jumpsBack(const Reach& reach)
{
    bool found = false;
    for (const auto& [location, function] : reach.functions) {
        std::set<std::string> labels;
        function->forEach([&](const Node& node) {
            if (node.kind() == CXCursor_LabelStmt) {
                labels.insert(node.name());
            } else if (node.kind() == CXCursor_GotoStmt) {
                found = found ||
                        labels.contains(textOf(libclang.getCursorSpelling(libclang.getCursorReferenced(node.cursor))));
            }
        });
    }
    return found;
}

void changeSignature(ProgramText& program, const Node& declaration, bool isKernel)
{
    const Offset open = program.text().find('(', declaration.location) + 1;
    const Offset close = program.findOutsideBrackets(open, ")");
    const std::string added = isKernel ? Prelude::kernelParameters : Prelude::helperParameters;
    if (const auto parameters = program.between(open, close); parameters.empty() || parameters == "void") {
        program.replace(open, close, added);
    } else {
        isKernel ? program.insert(close, ", " + added) : program.insert(open, added + ", ");
    }
    // A kernel that another calls is a plain function in the twin of that one.
    for (Offset at = declaration.begin; !isKernel && at < declaration.location; ++at) {
        const Offset end = program.text().find_first_of(" \t\n(", at);
        if (const auto word = program.between(at, end); word == "kernel" || word == "__kernel") {
            program.replace(at, end, "");
        }
        at = end;
    }
}

void changeDeclarations(ProgramText& program, const Reach& reach)
{
    const auto change = [&](const Node& node) {
        const auto definition = node.kind() == CXCursor_FunctionDecl ? node.definition() : std::nullopt;
        if (definition && reach.functions.contains(*definition)) {
            changeSignature(program, node, *definition == reach.kernel->location);
        }
    };
    for (const Node& declaration : reach.tree.declarations) {
        if (const Node* body = bodyOf(declaration);
            body != nullptr && !reach.functions.contains(declaration.location)) {
            program.replace(body->begin, body->end, ";");
        } else {
            declaration.forEach(change);
        }
    }
}

} // namespace

wire::Twin makeTwin(const wire::InstrumentRequest& request, const ClangInstallation& clang)
{
    ProgramText program(request.units);
    auto flags = flagsFor(request, clang);
    Reach reach = reachOf(program, request.kernel, flags);
    if (const std::string error = reach.error; !error.empty()) {
        flags.emplace_back("-cl-std=CL2.0"); // Some compilers take a later language without being asked.
        if (reach = reachOf(program, request.kernel, flags); !reach.error.empty()) {
            throw wire::NoTwin(
                request.units.size() > 1 && error.find("redefinition") != std::string::npos
                    ? "Its linked units define a name twice, and a twin is made from them as one text. " + error
                    : error);
        }
    }
    refuseProgramVariables(reach);

    PlanBuilder plan(program);
    wire::TwinDevice device = request.device;
    if (device.countsWarps && (!device.hasWideAtomics || jumpsBack(reach))) {
        device.countsWarps = false;
        plan.plan().remark = device.hasWideAtomics
                                 ? "Divergence and coalescing are unknown in a kernel that loops with goto."
                                 : "Divergence and coalescing are unknown on a device without 64-bit atomics.";
    }
    Prelude prelude(plan, device, request.clock);
    Entries entries;
    for (const auto& [location, function] : reach.functions) {
        entries[location] = function == reach.kernel ? Flow(wire::TwinPlan::workItems) : plan.newUnknown();
    }
    changeDeclarations(program, reach);
    FunctionWalk(program, plan, prelude, entries, *reach.kernel, true).walk();
    for (const auto& [location, function] : reach.functions) {
        if (function != reach.kernel) {
            FunctionWalk(program, plan, prelude, entries, *function, false).walk();
        }
    }
    plan.plan().shape.variableBytes = variableBytesOf(reach);
    plan.plan().shape.kernelFile = program.placeOf(reach.kernel->location).file;
    std::string source = prelude.write() + program.changed();
    return {std::move(source), request.units.at(0).options + " -w", std::move(plan.plan())};
}

} // namespace warpline::twin
