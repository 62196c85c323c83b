#include "model/capture/counters/placed_code.h"

#include "model/capture/counters/disassembler.h"
#include "model/capture/counters/kernel_counts.h"
#include "model/core/function_name.h"
#include "model/kernels/kernel_definition.h"
#include "model/symbols/call_site.h"

#include <algorithm>
#include <deque>
#include <fmt/core.h>
#include <future>
#include <thread>

namespace warpline {
namespace {

constexpr std::size_t largestSource = std::size_t{8} << 20U;

/// What the toolkit's headers do counts on the line that calls them.
const SassPlace& ownPlaceOf(const std::vector<SassPlace>& inlining)
{
    const auto own = std::ranges::find_if(inlining, [](const SassPlace& place) {
        return !isInstalled(place.file) && place.file.find("-linux/include/") == std::string::npos &&
               place.file.find("/bin/../include/") == std::string::npos;
    });
    return own != inlining.end() ? *own : inlining.back();
}

} // namespace

std::size_t PlacedFunction::indexOf(std::int64_t offset) const
{
    return std::max<std::ptrdiff_t>(std::ranges::upper_bound(code, offset, {}, &SassInstruction::offset) - code.begin(),
                                    1) -
           1;
}

PlacedCode::PlacedCode(Destination& destination, const std::set<wire::Id>& functions) : destination_(destination)
{
    DefinitionStore& store = destination.resolver.store();
    const Result<Path> disassembler = functions.empty() ? Path() : findDisassembler();
    std::map<wire::Id, std::map<std::string, wire::Id>> cubins;
    for (const wire::Id id : functions) {
        const PropertyList properties(store.content(id));
        functions_[id] = {.name = destination.resolver.kernelName(id),
                          .problem =
                              disassembler ? "CUPTI did not show its machine code." : disassembler.error().message};
        cubins[properties.reference("cubin")][properties.text("name").value_or("")] = id;
    }
    using Listing = Result<std::map<std::string, SassFunction>>;
    std::deque<std::pair<wire::Id, std::future<Listing>>> running;
    const auto takeOldest = [&] {
        Listing listing = running.front().second.get();
        for (const auto& [name, id] : cubins[running.front().first]) {
            if (listing) {
                functions_[id].code = std::move((*listing)[name]);
                place(functions_[id]);
            } else {
                functions_[id].problem = listing.error().message;
            }
        }
        running.pop_front();
    };
    for (const auto& [cubin, members] : disassembler ? cubins : decltype(cubins)()) {
        std::set<std::string> names;
        std::ranges::transform(members, std::inserter(names, names.end()), [](auto& member) { return member.first; });
        running.emplace_back(cubin,
                             std::async(std::launch::async, disassemble, *disassembler, store.content(cubin), names));
        if (running.size() >= std::thread::hardware_concurrency()) {
            takeOldest();
        }
    }
    while (!running.empty()) {
        takeOldest();
    }
}

void PlacedCode::place(PlacedFunction& function)
{
    const auto first = std::ranges::find_if(function.code, [](auto& one) { return !one.inlining.empty(); });
    function.hasSource = first != function.code.end();
    if (function.hasSource) {
        for (const SassInstruction& instruction : function.code) {
            const SassPlace& own = ownPlaceOf((instruction.inlining.empty() ? *first : instruction).inlining);
            function.lines.push_back({fileOf(own.file), own.line});
        }
        return;
    }
    if (function.code.empty()) {
        return;
    }
    std::string listing;
    for (const SassInstruction& instruction : function.code) {
        listing += fmt::format("/*{:04x}*/  {};\n", instruction.offset, instruction.text);
    }
    const std::string name =
        destination_.database.text("SELECT text FROM name WHERE id = ?", function.name).value_or("");
    const RowId file = addSourceFile(destination_.database, fmt::format("{:.60}.sass", bareName(name)), listing);
    for (int line = 1; line <= std::ssize(function.code); ++line) {
        function.lines.push_back({file, line});
    }
}

RowId PlacedCode::fileOf(const std::string& path)
{
    const auto [known, isNew] = files_.try_emplace(path);
    if (isNew) {
        const std::string normal = Path(path).lexically_normal();
        known->second = addSourceFile(destination_.database, normal, readFile(normal, largestSource).value_or(""));
    }
    return known->second;
}

bool PlacedCode::returnsAt(SassLine place)
{
    const auto [known, isNew] = returns_.try_emplace(place);
    if (isNew) {
        const std::string text = withoutComments(
            destination_.database.text("SELECT text FROM source_file WHERE id = ?", place.file).value_or(""));
        std::size_t start = 0;
        for (int line = 1; line < place.line && start < text.size(); ++line) {
            start = std::min(text.find('\n', start), text.size() - 1) + 1;
        }
        known->second =
            std::string_view(text).substr(start, text.find(';', start) - start).find("return") != std::string::npos;
    }
    return known->second;
}

} // namespace warpline
