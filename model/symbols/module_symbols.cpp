#include "model/symbols/module_symbols.h"

#include "model/symbols/call_site.h"
#include "model/symbols/demangle.h"
#include "model/symbols/dwarf_index.h"

#include <algorithm>
#include <elfutils/libdwfl.h>
#include <filesystem>
#include <fmt/core.h>
#include <span>

namespace warpline {
namespace {

// Looks for debug files by build id and by .gnu_debuglink: beside the module, in .debug, and under /usr/lib/debug.
const Dwfl_Callbacks withDebugFiles{.find_elf = dwfl_build_id_find_elf,
                                    .find_debuginfo = dwfl_standard_find_debuginfo,
                                    .section_address = dwfl_offline_section_address};

std::string buildIdOf(Dwfl_Module* module)
{
    const unsigned char* bytes = nullptr;
    GElf_Addr ignored = 0;
    dwfl_module_getelf(module, &ignored);
    const int length = std::max(dwfl_module_build_id(module, &bytes, &ignored), 0);
    std::string hex;
    for (const unsigned char byte : std::span(bytes, length)) {
        hex += fmt::format("{:02x}", byte);
    }
    return hex;
}

/// A build that hides its folder leaves relative paths, which count from the program's own if the file is there.
void findBeside(const std::filesystem::path& module, std::string& file)
{
    if (!file.empty() && !file.starts_with('/')) {
        std::error_code missing;
        const auto found = std::filesystem::canonical(module.parent_path() / file, missing);
        file = missing ? file : found.string();
    }
}

} // namespace

ModuleSymbols::ModuleSymbols(std::string path, const std::string& buildId)
    : path_(std::move(path)), session_(dwfl_begin(&withDebugFiles))
{
    module_ = dwfl_report_elf(session_, path_.c_str(), path_.c_str(), -1, 0, true);
    dwfl_report_end(session_, nullptr, nullptr);
    if (module_ == nullptr || buildIdOf(module_) != buildId) {
        module_ = nullptr;
        return;
    }
    readSymbols();
    // Unpacking the C library's DWARF takes longer than many whole runs, for lines that nobody asks about.
    if (Dwarf* dwarf = isLanguageRuntime(path_) ? nullptr : dwfl_module_getdwarf(module_, &dwarfBias_)) {
        dwarf_ = std::make_unique<DwarfIndex>(dwarf);
    }
}

ModuleSymbols::~ModuleSymbols()
{
    dwfl_end(session_);
}

void ModuleSymbols::readSymbols()
{
    const int count = dwfl_module_getsymtab(module_);
    for (int index = 1; index < count; ++index) {
        GElf_Sym symbol;
        GElf_Addr address = 0;
        const char* name = dwfl_module_getsym_info(module_, index, &symbol, &address, nullptr, nullptr, nullptr);
        if (name != nullptr && symbol.st_size > 0 && GELF_ST_TYPE(symbol.st_info) == STT_FUNC) {
            symbols_.push_back({.start = address, .bytes = symbol.st_size, .name = name});
        }
    }
    std::ranges::stable_sort(symbols_, {}, &Symbol::start);
}

std::string ModuleSymbols::symbolAt(std::uint64_t address) const
{
    auto found = std::ranges::upper_bound(symbols_, address, {}, &Symbol::start);
    if (found == symbols_.begin()) {
        return {};
    }
    --found;
    const std::string_view name = found->name;
    return address - found->start < found->bytes ? demangle(std::string(name.substr(0, name.find('@')))) : "";
}

SourceFrame ModuleSymbols::entryAt(std::uint64_t address)
{
    SourceFrame frame = framesAt(address).back();
    if (dwarf_) {
        dwarf_->moveToFirstLine(address - dwarfBias_, frame);
        findBeside(path_, frame.file);
    }
    return frame;
}

std::vector<SourceFrame> ModuleSymbols::framesAt(std::uint64_t address)
{
    std::vector<SourceFrame> frames = dwarf_ ? dwarf_->framesAt(address - dwarfBias_) : std::vector<SourceFrame>();
    frames.resize(std::max<std::size_t>(frames.size(), 1));
    // DWARF has no linkage name for a static function, so the symbol's is the fuller one.
    if (std::string symbol = symbolAt(address); !symbol.empty()) {
        frames.back().function = std::move(symbol);
    }
    for (SourceFrame& frame : frames) {
        frame.module = path_;
        findBeside(path_, frame.file);
    }
    return frames;
}

} // namespace warpline
