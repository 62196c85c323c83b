#include "model/binary/binary.h"

#include "model/symbols/call_site.h"

#include <algorithm>

namespace warpline {

Result<std::unique_ptr<Binary>> Binary::open(const Path& path)
{
    auto file = ElfFile::open(path);
    if (!file) {
        return file.error();
    }
    return std::make_unique<Binary>(std::move(*file));
}

const Function& Binary::function(std::size_t number)
{
    const auto found = functions_.find(number);
    return found != functions_.end()
               ? found->second
               : functions_.emplace(number, buildFunction(file_, survey_, survey_.outlines().at(number))).first->second;
}

ModuleSymbols& Binary::symbols()
{
    if (!symbols_) {
        symbols_ = std::make_unique<ModuleSymbols>(file_.path.string(), file_.buildId);
    }
    return *symbols_;
}

std::vector<SourceFrame> Binary::framesAt(Address address)
{
    std::vector<SourceFrame> frames = symbols().framesAt(address);
    if (const auto number = survey_.outlineAt(address)) {
        // Clang wraps a region's body in a second function, and inlines the first.
        while (frames.size() > 1 && frames[frames.size() - 2].function.find("omp_outlined") != std::string::npos) {
            frames.pop_back();
        }
        frames.back().function = name(*number);
        frames.back().inlined = false;
    }
    return frames;
}

SourceFrame Binary::sourceOf(Address address)
{
    const std::vector<SourceFrame> frames = framesAt(address);
    return frames[findCallSite(frames).value_or(frames.size() - 1)];
}

SourceFrame Binary::sourceOfFunction(std::size_t number)
{
    SourceFrame frame = symbols().entryAt(survey_.outlines()[number].parts.front().range.start);
    frame.function = name(number);
    return frame;
}

SourceFrame Binary::sourceOfLoop(const Function& function, Ordinal loop)
{
    const Loop& whole = function.loops[loop];
    std::vector<Ordinal> deciding;
    for (const auto& [from, to] : exitsOf(function, loop)) {
        const bool isOwn = function.blocks[from].loop == loop && (to == none || !function.blocks[to].isLandingPad);
        deciding.insert(deciding.end(), isOwn ? 1 : 0, from);
    }
    deciding.insert(deciding.end(), whole.latches.begin(), whole.latches.end());
    // The statement comes before its body, and is less deeply inlined than what the body calls.
    std::optional<std::pair<std::size_t, SourceFrame>> best;
    for (const Ordinal block : deciding) {
        const Instruction& last = function.instructions[function.blocks[block].last];
        const std::vector<SourceFrame> frames = framesAt(last.address);
        const std::size_t own = findCallSite(frames).value_or(frames.size() - 1);
        const bool isTest = last.flow == ControlFlow::Branch && frames[own].line > 0;
        const std::size_t rank = frames.size() - own + (isTest ? 0 : frames[own].line > 0 ? 100 : 200);
        if (!best || std::pair(rank, frames[own].line) < std::pair(best->first, best->second.line)) {
            best = {rank, frames[own]};
        }
    }
    return best->second;
}

} // namespace warpline
