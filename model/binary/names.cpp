// What functions are called, also those that have no symbol and those that a compiler made of OpenMP regions.
#include "model/binary/binary.h"
#include "model/symbols/demangle.h"

#include <fmt/core.h>

namespace warpline {

const std::string& Binary::name(std::size_t number)
{
    if (!regionBodies_) {
        nameRegions();
    }
    const auto [found, isNew] = names_.try_emplace(number);
    if (isNew) {
        const FunctionOutline& outline = survey_.outlines().at(number);
        const Address entry = outline.parts.front().range.start;
        // A separate debug file may have what was stripped.
        found->second = outline.symbol.empty() ? symbols().framesAt(entry).back().function : demangle(outline.symbol);
        if (const std::size_t at = found->second.find("_MOD_");
            at != std::string::npos && found->second.starts_with("__")) {
            found->second.replace(at, 5, "::").erase(0, 2); // A procedure of a Fortran module.
        }
        found->second = found->second.empty() ? fmt::format("sub_{:x}", entry) : found->second;
    }
    return found->second;
}

bool Binary::isRegionBody(std::size_t number)
{
    name(number);
    return regionBodies_->contains(number);
}

/// A body is known by its address being handed to the runtime, which stripping does not hide.
void Binary::nameRegions()
{
    regionBodies_.emplace();
    for (std::size_t number = 0; number < functionCount(); ++number) {
        if (!survey_.outlines()[number].forksTeams) {
            continue;
        }
        std::array<Address, wire::registerCount> constants{};
        for (const Instruction& one : function(number).instructions) {
            const std::string_view callee = one.flow != ControlFlow::Next ? survey_.calleeOf(one) : "";
            const auto holder = bodyRegisterOf(callee);
            if (const auto body = holder ? survey_.outlineAt(constants.at(*holder)) : std::nullopt) {
                nameRegion(*body, callee, sourceOf(one.address));
            }
            if (one.operation == Operation::LoadAddress && one.memory.base == wire::moduleBias) {
                constants.at(one.destination) = static_cast<Address>(one.memory.displacement);
            } else if (one.operation == Operation::Move) {
                constants.at(one.destination) =
                    one.source != noRegister ? constants.at(one.source) : static_cast<Address>(one.immediate);
            }
        }
    }
}

void Binary::nameRegion(std::size_t body, std::string_view callee, const SourceFrame& caller)
{
    if (!regionBodies_->insert(body).second) {
        return;
    }
    const FunctionOutline& outline = survey_.outlines()[body];
    const std::size_t suffix = outline.symbol.find("._omp_fn.");
    const std::string owner = suffix != std::string::npos ? demangle(outline.symbol.substr(0, suffix))
                                                          : caller.function.substr(0, caller.function.find(" [omp "));
    const Address entry = outline.parts.front().range.start;
    const SourceFrame start = symbols().entryAt(entry);
    names_[body] = fmt::format("{} [omp {} at {}]", owner,
                               callee.find("task") != callee.npos    ? "task"
                               : callee.find("teams") != callee.npos ? "teams"
                                                                     : "parallel",
                               start.line > 0 ? fmt::format("{}:{}", Path(start.file).filename().string(), start.line)
                                              : fmt::format("{:#x}", entry));
}

std::string Binary::calleeName(const Instruction& instruction)
{
    const auto number = instruction.target != 0 ? survey_.outlineAt(instruction.target) : std::nullopt;
    if (number && survey_.outlines()[*number].parts.front().range.start == instruction.target) {
        return name(*number);
    }
    return demangle(std::string(survey_.calleeOf(instruction)));
}

std::string Binary::textOf(const Instruction& instruction)
{
    const bool staysInside = instruction.target != 0 && !instruction.isCall() &&
                             survey_.outlineAt(instruction.target) == survey_.outlineAt(instruction.address);
    const std::string callee = instruction.flow != ControlFlow::Next && !staysInside ? calleeName(instruction) : "";
    return callee.empty() ? disassemble(file_.codeAt(instruction.address), instruction.address)
                          : instruction.mnemonic + (" " + callee);
}

} // namespace warpline
