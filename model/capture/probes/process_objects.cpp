#include "model/capture/probes/process_objects.h"

#include "model/core/function_name.h"
#include "model/symbols/demangle.h"

#include <fmt/core.h>
#include <sstream>

namespace warpline {
namespace {

using Object = Objects::Object;

/// GCC numbers the static variables of C functions, and gfortran puts the module in front.
std::string variableName(const std::string& symbol)
{
    const std::size_t module = symbol.find("_MOD_");
    const std::string name = symbol.substr(module != std::string::npos ? module + 5 : 0);
    const std::string whole = demangle(name.substr(0, name.find('.', 1)));
    const std::size_t scope = whole.rfind(")::");
    return scope != std::string::npos
               ? std::string(shortName(std::string_view(whole).substr(0, scope + 1))) + whole.substr(scope + 1)
               : whole;
}

std::string allocationName(Destination& destination, wire::Id stack)
{
    Query site = destination.database.query(
        "SELECT f.path, s.line, f.text FROM stack s JOIN source_file f ON f.id = s.file WHERE s.id = ?",
        destination.resolver.stack(stack));
    if (!site.next()) {
        return "heap";
    }
    std::istringstream text(site.text(2));
    std::string line;
    for (std::int64_t number = 0; number < site.integer(1) && std::getline(text, line); ++number) {
    }
    const std::string place = fmt::format("{}:{}", Path(site.text(0)).filename().string(), site.integer(1));
    const std::string variable = allocatedVariable(line);
    return variable.empty() ? "heap at " + place : fmt::format("{} (heap at {})", variable, place);
}

void addFrame(std::vector<Object>& objects, const wire::LoggedFrame& frame, std::uint64_t bias, Binary& binary)
{
    for (const FrameVariable& variable :
         binary.symbols().variablesAt(frame.call - bias, frame.stackPointer, frame.framePointer)) {
        objects.push_back({variable.start, variable.bytes, static_cast<std::uint32_t>(frame.interval),
                           [name = variable.name] { return name + " (stack)"; }});
    }
}

} // namespace

Objects objectsOf(ProbeRun& run, std::span<const ThreadBlock> threads)
{
    std::vector<Object> objects;
    std::set<std::pair<std::uint64_t, Binary*>> loaded;
    for (const ThreadBlock& block : threads) {
        const wire::ProbeBlock& head = block.head();
        objects.push_back({head.stackStart, head.stackEnd - head.stackStart, 0,
                           [number = head.number] { return fmt::format("stack of thread {}", number); }});
        for (const ThreadBlock::Entry& entry : block.log()) {
            const auto module = entry.kind == wire::Logged::Module ? run.modules.find(entry.text()) : run.modules.end();
            if (module != run.modules.end()) {
                loaded.emplace(entry.words[0], module->second.binary.get());
            }
        }
    }
    for (const auto& [bias, binary] : loaded) {
        for (const ElfSymbol& variable : binary->file().variables) {
            objects.push_back({bias + variable.range.start, variable.range.size(), 0,
                               [&variable] { return variableName(variable.name); }});
        }
    }
    for (const ThreadBlock& block : threads) {
        for (const auto& [kind, slot, words] : block.log()) {
            if (kind == wire::Logged::Allocation && words.size_bytes() == sizeof(wire::LoggedAllocation)) {
                const auto& made = *reinterpret_cast<const wire::LoggedAllocation*>(words.data());
                objects.push_back({made.start, made.bytes, static_cast<std::uint32_t>(made.interval),
                                   [&run, stack = made.stack] { return allocationName(run.destination, stack); },
                                   true});
            } else if (kind == wire::Logged::Frame && words.size_bytes() == sizeof(wire::LoggedFrame)) {
                const auto& frame = *reinterpret_cast<const wire::LoggedFrame*>(words.data());
                for (const auto& [bias, binary] : loaded) {
                    binary->file().extent.contains(frame.call - bias) ? addFrame(objects, frame, bias, *binary)
                                                                      : void();
                }
            }
        }
    }
    return Objects(std::move(objects));
}

} // namespace warpline
