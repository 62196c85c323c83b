#include "collectors/cuda/counters/cubins.h"

#include "collectors/runtime/definitions.h"
#include "collectors/runtime/registry.h"

#include <algorithm>
#include <cupti_pcsampling.h>
#include <dlfcn.h>
#include <elf.h>
#include <set>
#include <utility>

namespace warpline::collect::cuda {
namespace {

struct Cubin {
    std::string bytes;
    std::uint64_t crc = 0;
    std::set<std::string, std::less<>> callingOut;
};
using Cubins = std::map<std::uint32_t, std::shared_ptr<const Cubin>>;

template <typename Entry>
std::vector<Entry> entriesAt(std::string_view file, std::uint64_t offset, std::uint64_t bytes)
{
    const std::string_view part = file.substr(std::min(offset, file.size()), bytes);
    std::vector<Entry> entries(part.size() / sizeof(Entry));
    part.copy(reinterpret_cast<char*>(entries.data()), entries.size() * sizeof(Entry));
    return entries;
}

std::string_view textAt(std::string_view file, const Elf64_Shdr& table, std::uint32_t offset)
{
    const std::string_view rest = file.substr(std::min(table.sh_offset + offset, file.size()));
    return rest.substr(0, rest.find('\0'));
}

/// The call graph is pairs of symbols, in parts that each open with a negative mark. The first has the direct calls,
/// and the others the functions that call or are called through pointers.
void spreadToCallers(std::vector<bool>& callsOut, std::span<const std::array<std::int32_t, 2>> graph)
{
    const auto isSymbol = [&](std::int32_t index) { return index >= 0 && index < std::ssize(callsOut); };
    for (bool isGrowing = true; std::exchange(isGrowing, false);) {
        for (bool isDirect = true; const auto& [caller, callee] : graph) {
            isDirect = callee < 0 ? callee == -1 : isDirect;
            if (callee >= 0 && isSymbol(caller) && !callsOut[caller] &&
                (!isDirect || !isSymbol(callee) || callsOut[callee])) {
                callsOut[caller] = isGrowing = true;
            }
        }
    }
}

std::set<std::string, std::less<>> functionsCallingOut(std::string_view file)
{
    const auto header = entriesAt<Elf64_Ehdr>(file, 0, sizeof(Elf64_Ehdr)).at(0);
    const auto sections = entriesAt<Elf64_Shdr>(file, header.e_shoff, header.e_shnum * sizeof(Elf64_Shdr));
    const auto table = std::ranges::find(sections, SHT_SYMTAB, &Elf64_Shdr::sh_type);
    if (table == sections.end()) {
        return {};
    }
    const auto symbols = entriesAt<Elf64_Sym>(file, table->sh_offset, table->sh_size);
    const auto nameOf = [&](const Elf64_Sym& one) { return textAt(file, sections.at(table->sh_link), one.st_name); };
    std::vector<bool> callsOut;
    std::ranges::transform(symbols, std::back_inserter(callsOut), [&](const Elf64_Sym& one) {
        return ELF64_ST_TYPE(one.st_info) == STT_FUNC && one.st_shndx == SHN_UNDEF && nameOf(one) != "__assertfail";
    });
    const auto graph = std::ranges::find(sections, ".nv.callgraph", [&](const Elf64_Shdr& section) {
        return textAt(file, sections.at(header.e_shstrndx), section.sh_name);
    });
    if (graph != sections.end()) {
        spreadToCallers(callsOut, entriesAt<std::array<std::int32_t, 2>>(file, graph->sh_offset, graph->sh_size));
    } else if (std::count(callsOut.begin(), callsOut.end(), true) > 0) {
        callsOut.assign(callsOut.size(), true);
    }
    std::set<std::string, std::less<>> names;
    for (std::size_t index = 0; index < symbols.size(); ++index) {
        if (callsOut[index]) {
            names.emplace(nameOf(symbols[index]));
        }
    }
    return names;
}

std::shared_ptr<const Cubin> cubinWith(std::uint64_t crc)
{
    const std::lock_guard lock(registryMutex());
    const auto& cubins = immortal<Cubins>();
    // SASS metrics give only the low half.
    const auto found = std::ranges::find(cubins, static_cast<std::uint32_t>(crc),
                                         [](auto& entry) { return static_cast<std::uint32_t>(entry.second->crc); });
    return found != cubins.end() ? found->second : nullptr;
}

} // namespace

void keepCubin(const CUpti_ModuleResourceData& module)
{
    const std::string_view bytes(module.pCubin, module.cubinSize);
    const auto crcOf = reinterpret_cast<decltype(&cuptiGetCubinCrc)>(dlsym(cupti.library, "cuptiGetCubinCrc"));
    CUpti_GetCubinCrcParams sum{.size = CUpti_GetCubinCrcParamsSize, .cubinSize = bytes.size(), .cubin = bytes.data()};
    if (crcOf != nullptr && bytes.size() >= sizeof(Elf64_Ehdr) && bytes.starts_with(ELFMAG) &&
        crcOf(&sum) == CUPTI_SUCCESS) {
        auto cubin = std::make_shared<const Cubin>(Cubin{std::string(bytes), sum.cubinCrc, functionsCallingOut(bytes)});
        const std::lock_guard lock(registryMutex());
        immortal<Cubins>()[module.moduleId] = std::move(cubin);
    }
}

void dropCubin(const CUpti_ModuleResourceData& module)
{
    const std::lock_guard lock(registryMutex());
    immortal<Cubins>().erase(module.moduleId);
}

bool mayCallOut(std::string_view kernel)
{
    const std::lock_guard lock(registryMutex());
    return std::ranges::any_of(immortal<Cubins>(),
                               [&](const auto& entry) { return entry.second->callingOut.contains(kernel); });
}

wire::Id FunctionIds::of(std::uint64_t cubinCrc, const char* name)
{
    const auto [known, isNew] = known_.try_emplace({cubinCrc, name != nullptr ? name : ""});
    if (isNew) {
        const auto cubin = cubinWith(cubinCrc);
        const wire::Id code =
            cubin ? define(mix(cubin->crc, cubin->bytes.size()) | 1U, std::as_bytes(std::span(cubin->bytes))) : 0;
        known->second = Properties().add("name", known->first.second).add("cubin", code).id();
    }
    return known->second;
}

} // namespace warpline::collect::cuda
