#include "collectors/runtime/import_watch.h"

#include <algorithm>
#include <cstdint>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

namespace warpline::collect {
namespace {

class Module {
public:
    explicit Module(const dl_phdr_info& info) : base_(info.dlpi_addr), segments_(info.dlpi_phdr, info.dlpi_phnum) {}

    void watch(std::span<const WatchedImport> imports) const
    {
        watch(imports, DT_JMPREL, DT_PLTRELSZ, 0);
        // Code built with -fno-plt, as conda-forge's PyTorch is, calls through the slots that hold addresses.
        if (std::ranges::all_of(imports, &WatchedImport::alsoOwnCalls)) {
            watch(imports, DT_RELA, DT_RELASZ, dynamicValue(DT_RELACOUNT));
        }
    }

private:
    void watch(std::span<const WatchedImport> imports, Elf64_Sxword tag, Elf64_Sxword sizeTag,
               std::size_t skipped) const
    {
        const auto* symbols = table<Elf64_Sym>(DT_SYMTAB);
        const auto* names = table<char>(DT_STRTAB);
        const auto* relocations = table<Elf64_Rela>(tag);
        if (symbols == nullptr || names == nullptr || relocations == nullptr) {
            return;
        }
        for (const auto& relocation :
             std::span(relocations, dynamicValue(sizeTag) / sizeof(Elf64_Rela)).subspan(skipped)) {
            const Elf64_Sym& symbol = symbols[ELF64_R_SYM(relocation.r_info)];
            const char* name = names + symbol.st_name;
            const auto found = std::ranges::find_if(imports, [&](const WatchedImport& import) {
                return (import.alsoOwnCalls || symbol.st_shndx == SHN_UNDEF) && import.name[0] == name[0] &&
                       import.name == name;
            });
            if (found != imports.end()) {
                redirect(base_ + relocation.r_offset, *found);
            }
        }
    }

    [[nodiscard]] bool inSegment(Elf64_Word type, std::uintptr_t address) const
    {
        return std::ranges::any_of(segments_, [&](const Elf64_Phdr& segment) {
            return segment.p_type == type && address - (base_ + segment.p_vaddr) < segment.p_memsz;
        });
    }

    [[nodiscard]] std::uintptr_t dynamicValue(Elf64_Sxword tag) const
    {
        const auto dynamic = std::ranges::find(segments_, Elf64_Word{PT_DYNAMIC}, &Elf64_Phdr::p_type);
        if (dynamic != segments_.end()) {
            for (const auto* entry = reinterpret_cast<const Elf64_Dyn*>(base_ + dynamic->p_vaddr);
                 entry->d_tag != DT_NULL; ++entry) {
                if (entry->d_tag == tag) {
                    return entry->d_un.d_val;
                }
            }
        }
        return 0;
    }

    template <typename Entry>
    [[nodiscard]] const Entry* table(Elf64_Sxword tag) const
    {
        const std::uintptr_t address = dynamicValue(tag);
        return address != 0 && inSegment(PT_LOAD, address) ? reinterpret_cast<const Entry*>(address) : nullptr;
    }

    void redirect(std::uintptr_t address, const WatchedImport& import) const
    {
        auto** slot = reinterpret_cast<void**>(address);
        const bool notYetBound = inSegment(PT_LOAD, reinterpret_cast<std::uintptr_t>(*slot));
        if (import.original == nullptr || (*slot != import.original && !notYetBound)) {
            return;
        }
        const auto pageBytes = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
        const std::uintptr_t pageStart = address & ~(pageBytes - 1);
        auto* page = reinterpret_cast<void*>(pageStart);
        if (mprotect(page, pageBytes, PROT_READ | PROT_WRITE) == 0) {
            *slot = import.standIn;
            // The dynamic linker protects only the pages that end inside this segment.
            if (inSegment(PT_GNU_RELRO, pageStart + pageBytes - 1)) {
                mprotect(page, pageBytes, PROT_READ);
            }
        }
    }

    std::uintptr_t base_;
    std::span<const Elf64_Phdr> segments_;
};

} // namespace

void watchImports(std::span<const WatchedImport> imports)
{
    dl_iterate_phdr(
        [](dl_phdr_info* info, std::size_t, void* list) {
            Module(*info).watch(*static_cast<std::span<const WatchedImport>*>(list));
            return 0;
        },
        &imports);
}

} // namespace warpline::collect
