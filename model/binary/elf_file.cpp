#include "model/binary/elf_file.h"

#include <algorithm>
#include <cstring>
#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <gelf.h>
#include <unistd.h>

namespace warpline {
namespace {

template <typename Value>
std::optional<Value> valueAt(ByteSpan bytes, std::uint64_t offset = 0)
{
    if (offset > bytes.size() || bytes.size() - offset < sizeof(Value)) {
        return std::nullopt;
    }
    Value value{};
    std::memcpy(&value, bytes.data() + offset, sizeof(value));
    return value;
}

std::string processorName(unsigned machine)
{
    const std::map<unsigned, const char*> names{{EM_386, "32-bit x86"}, {EM_AARCH64, "AArch64"}, {EM_ARM, "32-bit Arm"},
                                                {EM_PPC64, "POWER"},    {EM_RISCV, "RISC-V"},    {EM_S390, "IBM Z"},
                                                {EM_CUDA, "a GPU"},     {EM_X86_64, "x32"}};
    return names.contains(machine) ? names.at(machine) : fmt::format("the processor with ELF's number {}", machine);
}

/// Of several names for one address, the longest range's stays, and then the one with fewest underscores in front.
void keepOneEach(std::vector<ElfSymbol>& symbols)
{
    std::ranges::stable_sort(symbols, {}, [](const ElfSymbol& symbol) {
        return std::tuple(symbol.range.start, ~symbol.range.end, symbol.name.find_first_not_of('_'));
    });
    const auto rest = std::ranges::unique(symbols, {}, [](const ElfSymbol& symbol) { return symbol.range.start; });
    symbols.erase(rest.begin(), rest.end());
}

} // namespace

Result<ElfFile> ElfFile::open(const Path& path)
{
    elf_version(EV_CURRENT);
    const Descriptor descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (!descriptor) {
        return Error{fmt::format("cannot read {}: {}.", path.string(), systemError())};
    }
    ElfFile file;
    file.path = path;
    std::array<char, SELFMAG> start{};
    if (pread(descriptor.get(), start.data(), SELFMAG, 0) != SELFMAG ||
        std::memcmp(start.data(), ELFMAG, SELFMAG) != 0) {
        return Error{fmt::format("{} is not an ELF executable or shared library.", path.string())};
    }
    file.elf_.reset(elf_begin(descriptor.get(), ELF_C_READ_MMAP, nullptr), elf_end);
    elf_cntl(file.elf_.get(), ELF_C_FDREAD);
    std::size_t size = 0;
    const auto* content = reinterpret_cast<const std::uint8_t*>(elf_rawfile(file.elf_.get(), &size));
    GElf_Ehdr header{};
    const bool hasHeader = content != nullptr && gelf_getehdr(file.elf_.get(), &header) != nullptr;
    if (hasHeader && (header.e_machine != EM_X86_64 || header.e_ident[EI_CLASS] != ELFCLASS64)) {
        return Error{fmt::format("{} is built for {}. Warpline reads and instruments only x86-64 code.", path.string(),
                                 processorName(header.e_machine))};
    }
    if (hasHeader && header.e_type != ET_EXEC && header.e_type != ET_DYN) {
        return Error{fmt::format("{} is not linked. Give an executable or a shared library.", path.string())};
    }
    file.isPositionIndependent = header.e_type == ET_DYN;
    std::string damage = hasHeader ? file.readSegments({content, size}) : "its header is cut short";
    if (damage.empty() && (header.e_shoff > size || (size - header.e_shoff) / sizeof(Elf64_Shdr) < header.e_shnum)) {
        damage = "its section headers lie past its end";
    }
    if (!damage.empty()) {
        return Error{fmt::format("{} is a damaged ELF file: {}. Build or copy it again.", path.string(), damage)};
    }
    file.readSections();
    const void* id = nullptr;
    const auto idBytes = static_cast<std::size_t>(std::max<ssize_t>(dwelf_elf_gnu_build_id(file.elf_.get(), &id), 0));
    for (const std::uint8_t byte : ByteSpan(static_cast<const std::uint8_t*>(id), idBytes)) {
        file.buildId += fmt::format("{:02x}", byte);
    }
    return file;
}

std::string ElfFile::readSegments(ByteSpan file)
{
    const auto header = valueAt<Elf64_Ehdr>(file).value_or(Elf64_Ehdr{});
    ByteSpan dynamic;
    extent = {~Address{0}, 0};
    for (std::size_t index = 0; index < header.e_phnum; ++index) {
        const auto segment = valueAt<Elf64_Phdr>(file, header.e_phoff + (index * sizeof(Elf64_Phdr)));
        if (!segment || header.e_phentsize != sizeof(Elf64_Phdr)) {
            return "its program headers cannot be read";
        }
        frameIndex = segment->p_type == PT_GNU_EH_FRAME ? segment->p_vaddr : frameIndex;
        isProgram = isProgram || segment->p_type == PT_INTERP;
        if (segment->p_type == PT_GNU_RELRO || (segment->p_type == PT_LOAD && (segment->p_flags & PF_W) == 0)) {
            constants_.push_back({segment->p_vaddr, segment->p_vaddr + segment->p_memsz});
        }
        if (segment->p_type != PT_LOAD && segment->p_type != PT_DYNAMIC) {
            continue;
        }
        if (segment->p_offset > file.size() || segment->p_filesz > file.size() - segment->p_offset) {
            return "a segment lies past its end";
        }
        if (segment->p_filesz > segment->p_memsz || ((segment->p_vaddr | segment->p_memsz) >> 47U) != 0) {
            return "a segment has an impossible size";
        }
        const ByteSpan bytes = file.subspan(segment->p_offset, segment->p_filesz);
        if (segment->p_type == PT_DYNAMIC) {
            dynamic = bytes;
        } else {
            segments_.push_back({segment->p_vaddr, bytes, (segment->p_flags & PF_X) != 0});
            extent = {std::min(extent.start, segment->p_vaddr),
                      std::max(extent.end, segment->p_vaddr + segment->p_memsz)};
        }
    }
    readDynamic(dynamic);
    return segments_.empty() ? "it has nothing to load" : "";
}

void ElfFile::readSections()
{
    std::size_t names = 0;
    elf_getshdrstrndx(elf_.get(), &names);
    for (Elf_Scn* section = elf_nextscn(elf_.get(), nullptr); section != nullptr;
         section = elf_nextscn(elf_.get(), section)) {
        GElf_Shdr header{};
        gelf_getshdr(section, &header);
        const char* title = elf_strptr(elf_.get(), names, header.sh_name);
        const std::string_view name = title != nullptr ? title : "";
        if (name.starts_with(".plt") || name == ".iplt") {
            linkageTables.push_back({header.sh_addr, header.sh_addr + header.sh_size});
        } else if (name == ".eh_frame") {
            frames = header.sh_addr;
        } else if (name == ".note.go.buildid" || name.ends_with("gopclntab")) {
            obstacle = "Go's runtime must know the address of all code";
        }
        Elf_Data* data =
            header.sh_type == SHT_SYMTAB || header.sh_type == SHT_DYNSYM ? elf_getdata(section, nullptr) : nullptr;
        GElf_Sym symbol{};
        for (int index = 1; data != nullptr && gelf_getsym(data, index, &symbol) != nullptr; ++index) {
            const char* text = elf_strptr(elf_.get(), header.sh_link, symbol.st_name);
            const unsigned type = GELF_ST_TYPE(symbol.st_info);
            const AddressRange range{symbol.st_value, symbol.st_value + symbol.st_size};
            if (text != nullptr && symbol.st_shndx != SHN_UNDEF && header.sh_type == SHT_DYNSYM && !isProgram) {
                exports.insert(text);
            }
            if (text != nullptr && symbol.st_shndx != SHN_UNDEF && range.start < range.end &&
                (type == STT_FUNC || type == STT_OBJECT)) {
                (type == STT_FUNC ? functions : variables).push_back({range, {text, std::strcspn(text, "@")}});
            }
        }
    }
    keepOneEach(functions);
    keepOneEach(variables);
}

void ElfFile::readDynamic(ByteSpan table)
{
    std::map<std::int64_t, std::uint64_t> values;
    for (std::size_t offset = 0; const auto entry = valueAt<Elf64_Dyn>(table, offset); offset += sizeof(Elf64_Dyn)) {
        values.insert({entry->d_tag, entry->d_un.d_val});
    }
    if (values.contains(DT_TEXTREL) || (values[DT_FLAGS] & DF_TEXTREL) != 0) {
        obstacle = "the loader changes its code, since it was not compiled with -fPIC";
    }
    for (const auto& [start, size] : {std::pair(DT_RELA, DT_RELASZ), std::pair(DT_JMPREL, DT_PLTRELSZ)}) {
        const ByteSpan bytes = bytesAt(values[start]);
        readRelocations(bytes.first(std::min(bytes.size(), values[size])), values[DT_SYMTAB], values[DT_STRTAB]);
    }
}

void ElfFile::readRelocations(ByteSpan table, Address symbols, Address strings)
{
    for (std::size_t offset = 0; const auto entry = valueAt<Elf64_Rela>(table, offset); offset += sizeof(Elf64_Rela)) {
        const auto type = ELF64_R_TYPE(entry->r_info);
        const auto symbol = valueAt<Elf64_Sym>(bytesAt(symbols), ELF64_R_SYM(entry->r_info) * sizeof(Elf64_Sym));
        if (type == R_X86_64_RELATIVE) {
            pointers_[entry->r_offset] = static_cast<Address>(entry->r_addend);
        } else if ((type == R_X86_64_JUMP_SLOT || type == R_X86_64_GLOB_DAT) && symbol) {
            const ByteSpan name = bytesAt(strings + symbol->st_name);
            imports[entry->r_offset].assign(name.begin(), std::ranges::find(name, 0));
        }
    }
}

ByteSpan ElfFile::bytesAt(Address address) const
{
    for (const Segment& segment : segments_) {
        if (address - segment.start < segment.bytes.size()) {
            return segment.bytes.subspan(address - segment.start);
        }
    }
    return {};
}

ByteSpan ElfFile::codeAt(Address address) const
{
    const bool isCode = std::ranges::any_of(segments_, [address](const Segment& segment) {
        return segment.isCode && address - segment.start < segment.bytes.size();
    });
    return isCode ? bytesAt(address) : ByteSpan();
}

bool ElfFile::isConstant(Address address) const
{
    return std::ranges::any_of(constants_, [address](const AddressRange& range) { return range.contains(address); });
}

std::optional<Address> ElfFile::pointerAt(Address address) const
{
    const auto found = pointers_.find(address);
    return found != pointers_.end() ? found->second : valueAt<Address>(bytesAt(address));
}

} // namespace warpline
