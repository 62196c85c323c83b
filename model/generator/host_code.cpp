// The host program: the schedule and its transfers, as calls of warpline_runtime.h.
#include "model/generator/code.h"

#include <algorithm>
#include <fmt/format.h>

namespace warpline::generator {
namespace {

using uml::Port;

class MainWriter {
public:
    explicit MainWriter(Chain& chain) : chain_(chain) {}

    CodeFile write()
    {
        file_.add(fmt::format("/* {} */\n#include \"host_tasks.h\"\n#include \"kernels.h\"\n", generatedNotice));
        declare();
        file_.add("\nint main(int count, char** words)\n{");
        file_.add(fmt::format("const long wl_runs = wl_start(count, words, wl_ports, {}, wl_kernel_source);",
                              chain_.devices.size()),
                  1);
        for (const Array& array : chain_.arrays) {
            for (const Place place : array.places) {
                const Element& source = chain_.map[array.element];
                file_.mark(chain_.map[chain_.map.find(fmt::format("buffer:{}:{}", place, source.id))]);
                file_.add(fmt::format("wl_allocate(&{}, {});", array.variable, place), 1);
            }
        }
        readInputs();
        add(chain_.prologue, 1);
        file_.add("for (long wl_run = 0; wl_run < wl_runs; ++wl_run) {", 1);
        add(chain_.actions, 2);
        file_.add("}", 1);
        add(chain_.epilogue, 1);
        for (const Instance& loop : chain_.instances) {
            if (loop.isLoop()) {
                file_.add(fmt::format(R"(printf("%s: %ld rounds\n", {}, wl_rounds{});)", cString(loop.path), loop.uid),
                          1);
            }
        }
        file_.add("    return wl_finish(wl_ports);\n}");
        return file_;
    }

private:
    void declare()
    {
        for (const Array& array : chain_.arrays) {
            file_.add(fmt::format("static wl_array {} = WL_ARRAY({}, {}, {}, {});", array.variable, cString(array.name),
                                  array.port->type, array.size(), array.hasSpare ? 1 : 0));
        }
        for (const Instance& one : chain_.instances) {
            if (one.isLoop()) {
                file_.add(fmt::format("static long wl_rounds{};", one.uid));
            }
            if (one.isElementary() && one.place != host) {
                file_.add(fmt::format("static wl_kernel {0} = {{.name = \"{0}\"}};", one.function));
            }
        }
        file_.add("static wl_port wl_ports[] = {");
        const Instance& application = chain_.instances.front();
        for (const Port& port : application.component->ports) {
            if (port.kind != Port::Kind::Array) {
                file_.add(fmt::format("{{&{}, {}, NULL}},", application.views.at(&port).array->variable,
                                      port.kind == Port::Kind::Output ? "WL_OUTPUT"
                                      : port.initial.empty()          ? "WL_INPUT"
                                                                      : "WL_OPTIONAL"),
                          1);
            }
        }
        file_.add("    {NULL, WL_INPUT, NULL}};");
    }

    void readInputs()
    {
        const Instance& application = chain_.instances.front();
        for (const Port& port : application.component->ports) {
            if (port.kind != Port::Kind::Input) {
                continue;
            }
            const Array& array = *application.views.at(&port).array;
            file_.add(port.initial.empty()
                          ? fmt::format("wl_read(wl_ports, &{});", array.variable)
                          : fmt::format("if (!wl_read(wl_ports, &{0})) {{\n    for (long i = 0; i < {1}; ++i) "
                                        "(({2}*){0}.host)[i] = ({3});\n}}",
                                        array.variable, array.size(), port.type, trimmed(port.initial)),
                      1);
        }
    }

    void addRun(const Instance& task, int depth)
    {
        std::vector<std::string> arguments;
        for (const Port& port : task.component->ports) {
            const std::string& variable = task.views.at(&port).array->variable;
            arguments.push_back(task.place == host ? variable + ".host" : '&' + variable);
        }
        if (task.place == host) {
            file_.add(
                fmt::format("warpline_element_push({}, {});", cString(chain_.map[task.latest].id), cString(task.path)),
                depth);
            file_.mark(chain_.map[chain_.map.find("slot:" + task.uid)]);
            file_.add(fmt::format("{}({});\nwarpline_range_pop();", task.function, fmt::join(arguments, ", ")), depth);
            return;
        }
        const Instance* owner = task.shapeOwner();
        const std::int64_t block = owner == nullptr                ? 1
                                   : owner->part->shape.size() > 1 ? owner->part->shape.front()
                                                                   : 0;
        arguments.emplace_back("NULL");
        file_.mark(chain_.map[chain_.map.find("slot:" + task.uid)]);
        file_.add(fmt::format("wl_launch(&{}, {}, {}, {}, (wl_array*[]){{{}}});", task.function, task.place, task.items,
                              block, fmt::join(arguments, ", ")),
                  depth);
    }

    void addLoop(const Action& action, int depth)
    {
        const Instance& loop = *action.instance;
        file_.add(fmt::format("for (wl_rounds{0} = 1;; ++wl_rounds{0}) {{", loop.uid), depth);
        add(action.body, depth + 1);
        file_.add(fmt::format("if (wl_rounds{} == {}) break;", loop.uid, loop.part->shape.front()), depth + 1);
        if (!trimmed(loop.part->condition).empty()) {
            file_.add("{", depth + 1);
            for (const Port& port : loop.component->ports) {
                if (port.kind != Port::Kind::Array && mentions(loop.part->condition, port.node->name())) {
                    file_.add(fmt::format("const {0} {1} = *({0}*){2}.host;", port.type, nameInCode(chain_.xmi, port),
                                          loop.views.at(&port).array->variable),
                              depth + 2);
                }
            }
            file_.add(fmt::format("    if (!({})) break;\n}}", trimmed(loop.part->condition)), depth + 1);
        }
        for (auto carry = loop.carries.begin(); carry != loop.carries.end(); ++carry) {
            const bool isLastUse = std::ranges::count(carry + 1, loop.carries.end(), carry->next, &Carry::next) == 0;
            file_.add(isLastUse
                          ? fmt::format("wl_swap(&{}, &{}, {});", carry->current->variable, carry->next->variable,
                                        carry->next->home)
                          : copyOf("copy:" + chain_.map[carry->current->element].id, *carry->current, *carry->next),
                      depth + 1);
        }
        file_.add("}", depth);
    }

    static std::string copyOf(const std::string& id, const Array& to, const Array& from)
    {
        return fmt::format("wl_copy(&{}, &{}, {}, {});", to.variable, from.variable, to.home, cString(id));
    }

    void add(const std::vector<Action>& actions, int depth)
    {
        for (const Action& action : actions) {
            if (action.kind == Action::Kind::Run) {
                addRun(*action.instance, depth);
            } else if (action.kind == Action::Kind::Loop) {
                addLoop(action, depth);
            } else {
                Element& element = chain_.map[action.element];
                file_.mark(element);
                file_.add(action.kind == Action::Kind::Copy
                              ? copyOf(element.id, *action.array, *action.source)
                              : fmt::format("wl_transfer(&{}, {}, {}, {});", action.array->variable, action.from,
                                            action.to, cString(element.id)),
                          depth);
            }
        }
    }

    Chain& chain_;
    CodeFile file_{"main.c"};
};

} // namespace

CodeFile writeMain(Chain& chain)
{
    return MainWriter(chain).write();
}

} // namespace warpline::generator
