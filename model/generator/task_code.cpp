// The code of the elementary tasks: a kernel, or a loop on the host, around the body that the designer wrote.
#include "model/generator/addressing.h"
#include "model/generator/code.h"

#include <algorithm>
#include <fmt/format.h>

namespace warpline::generator {
namespace {

using uml::Port;

constexpr std::string_view reservedWords =
    "auto bool break case char const constant continue default do double else enum extern false float for global goto "
    "half if inline int kernel local long private register restrict return short signed size_t sizeof static struct "
    "switch true typedef uchar uint ulong union unsigned ushort void volatile while";

std::string parametersOf(const uml::Xmi& xmi, const Instance& task)
{
    std::vector<std::string> parameters;
    std::set<std::string> names;
    for (const Port& port : task.component->ports) {
        if (!names.insert(nameInCode(xmi, port)).second) {
            xmi.fail(*port.node, "has the name of another port of " + task.component->node->describe());
        }
        parameters.push_back(fmt::format("{}{}{}* restrict wl_at_{}", task.place != host ? "__global " : "",
                                         port.kind == Port::Kind::Input ? "const " : "", port.type, port.node->name()));
    }
    return parameters.empty() ? "void" : fmt::format("\n    {}", fmt::join(parameters, ",\n    "));
}

/// A single value is a variable, and a pattern a macro that takes its indices.
void addBody(CodeFile& file, const uml::Xmi& xmi, const Instance& task, int depth)
{
    const uml::Component& component = *task.component;
    if (mentions(component.body, "return")) {
        xmi.fail(*component.node, "has a body with `return`. A body is statements that run to their end");
    }
    std::vector<std::pair<std::string, int>> after;
    for (const Port& port : component.ports) {
        const std::string name = port.node->name();
        const auto [offset, isInside] = addressOf(xmi, task, port);
        if (uml::volumeOf(port.shape) > 1) {
            std::vector<std::string> indices(port.shape.size());
            std::ranges::generate(indices, [next = 0]() mutable { return fmt::format("wl_{}", next++); });
            file.add(fmt::format(
                "#define {0}({1}) wl_at_{0}[{2}]", name, fmt::join(indices, ", "),
                isInside.empty() ? offset
                                 : fmt::format("{} ? {} : {}", isInside, offset, task.views.at(&port).array->size())));
            after.emplace_back("#undef " + name, 0);
        } else if (port.kind == Port::Kind::Input) {
            file.add(fmt::format("const {0} {1} = wl_at_{1}[{2}];", port.type, name, offset), depth);
        } else {
            file.add(fmt::format("{} {} = 0;", port.type, name), depth);
            after.emplace_back(
                fmt::format("{0}wl_at_{1}[{2}] = {1};", isInside.empty() ? "" : "if (" + isInside + ") ", name, offset),
                depth);
        }
    }
    file.add("{ /* " + identifierOf(component.node->name()) + " */", depth);
    file.add(trimmed(component.body), depth + 1);
    file.add("}", depth);
    for (const auto& [line, lineDepth] : after) {
        file.add(line, lineDepth);
    }
}

} // namespace

void CodeFile::add(std::string_view lines, int depth)
{
    for (std::size_t at = 0; at <= lines.size(); ++lines_) {
        const std::size_t end = std::min(lines.find_first_of("\r\n", at), lines.size());
        text_.append(end > at ? 4 * static_cast<std::size_t>(depth) : 0, ' ').append(lines.substr(at, end - at)) +=
            '\n';
        at = end + (lines.substr(end).starts_with("\r\n") ? 2 : 1);
    }
}

std::string cString(std::string_view text)
{
    std::string literal = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        const bool isPlain = code >= ' ' && code <= '~' && letter != '"' && letter != '\\' && letter != '?';
        literal += isPlain ? std::string(1, letter) : fmt::format("\\{:03o}", code);
    }
    return literal + '"';
}

std::string nameInCode(const uml::Xmi& xmi, const Port& port)
{
    std::string name = port.node->name();
    if (identifierOf(name) != name || name.starts_with("wl_") || mentions(reservedWords, name)) {
        xmi.fail(*port.node, fmt::format("of {} has a name that code cannot use. Give it a C identifier that is no "
                                         "keyword of C or OpenCL, and does not start with wl_",
                                         port.node->parent->describe()));
    }
    return name;
}

CodeFile writeKernels(Chain& chain)
{
    CodeFile file("kernels.cl");
    file.add(fmt::format("/* {} */\n#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif",
                         generatedNotice));
    for (const Instance& task : chain.instances) {
        if (task.isElementary() && task.place != host) {
            file.add();
            file.mark(chain.map[task.latest]);
            file.add(fmt::format("__kernel void {}({})\n{{", task.function, parametersOf(chain.xmi, task)));
            file.add(fmt::format("const int wl_item = get_global_id(0);\nif (wl_item >= {}) return;", task.items), 1);
            addBody(file, chain.xmi, task, 1);
            file.add("}");
        }
    }
    return file;
}

CodeFile writeHostTasks(Chain& chain)
{
    CodeFile file("host_tasks.h");
    file.add(fmt::format("/* {} */\n#include \"warpline_runtime.h\"", generatedNotice));
    for (const Instance& task : chain.instances) {
        if (task.isElementary() && task.place == host) {
            file.add();
            file.mark(chain.map[task.latest]);
            file.add(fmt::format("static void {}({})\n{{", task.function, parametersOf(chain.xmi, task)));
            file.add(fmt::format("for (int wl_item = 0; wl_item < {}; ++wl_item) {{", task.items), 1);
            addBody(file, chain.xmi, task, 2);
            file.add("    }\n}");
        }
    }
    return file;
}

} // namespace warpline::generator
