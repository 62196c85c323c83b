#include "model/capture/counters/disassembler.h"

#include "model/clang/subprocess.h"

#include <fmt/format.h>
#include <gelf.h>
#include <glob.h>
#include <span>
#include <sstream>
#include <unistd.h>

namespace warpline {
namespace {

std::vector<Path> disassemblerCandidates()
{
    std::vector<Path> folders;
    const char* search = std::getenv("PATH");
    std::istringstream entries(search != nullptr ? search : "");
    for (std::string folder; std::getline(entries, folder, ':');) {
        folders.insert(folders.end(), folder.starts_with('/') ? 1 : 0, folder);
    }
    const std::vector<Path> onPath = folders;
    for (const char* variable : {"CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX"}) {
        if (const char* root = std::getenv(variable)) {
            folders.push_back(Path(root) / "bin");
        }
    }
    const auto addMatches = [&folders](const std::string& pattern) {
        glob_t found{};
        if (glob(pattern.c_str(), GLOB_BRACE, nullptr, &found) == 0) {
            const std::span paths(found.gl_pathv, found.gl_pathc);
            folders.insert(folders.end(), paths.begin(), paths.end());
        }
        globfree(&found);
    };
    addMatches("{/usr/local/cuda,/opt/cuda,/usr/local/cuda-*}/bin");
    for (const Path& folder : onPath) {
        addMatches(folder.string() + "/../lib/python3*/site-packages/{nvidia/cu1[3-9],triton/backends/nvidia}/bin");
    }
    return folders;
}

/// A library's cubin has thousands of functions, and nvdisasm takes the wanted ones by their symbols' numbers.
std::vector<std::size_t> symbolsOf(std::string& cubin, const std::set<std::string>& functions)
{
    [[maybe_unused]] static const unsigned version = elf_version(EV_CURRENT);
    const std::unique_ptr<Elf, decltype(&elf_end)> file(elf_memory(cubin.data(), cubin.size()), elf_end);
    std::vector<std::size_t> numbers;
    for (Elf_Scn* section = nullptr; file && (section = elf_nextscn(file.get(), section)) != nullptr;) {
        GElf_Shdr header{};
        if (gelf_getshdr(section, &header) == nullptr || header.sh_type != SHT_SYMTAB) {
            continue;
        }
        GElf_Sym symbol{};
        for (int number = 0; gelf_getsym(elf_getdata(section, nullptr), number, &symbol) != nullptr; ++number) {
            const char* name = elf_strptr(file.get(), header.sh_link, symbol.st_name);
            if (name != nullptr && GELF_ST_TYPE(symbol.st_info) == STT_FUNC && functions.contains(name)) {
                numbers.push_back(number);
            }
        }
    }
    return numbers;
}

} // namespace

Result<Path> findDisassembler()
{
    if (const char* chosen = std::getenv("WARPLINE_NVDISASM"); chosen != nullptr && *chosen != '\0') {
        if (access(chosen, X_OK) != 0) {
            return Error{fmt::format("WARPLINE_NVDISASM names {}, which cannot be run.", chosen)};
        }
        return Path(chosen);
    }
    for (const Path& folder : disassemblerCandidates()) {
        if (Path path = folder / "nvdisasm"; access(path.c_str(), X_OK) == 0) {
            return path;
        }
    }
    return Error{"Counting inside CUDA kernels needs nvdisasm. Install the CUDA toolkit's, or the Python package "
                 "nvidia-cuda-nvdisasm, or set WARPLINE_NVDISASM to its path."};
}

Result<std::map<std::string, SassFunction>> disassemble(const Path& disassembler, std::string cubin,
                                                        const std::set<std::string>& functions)
{
    const std::vector<std::size_t> symbols = symbolsOf(cubin, functions);
    if (symbols.empty()) {
        return Error{"CUPTI did not show its machine code."};
    }
    try {
        const clang::Output output = clang::runOn(
            cubin, {disassembler, "-c", "-gi", "-ndf", "-fun", fmt::to_string(fmt::join(symbols, ",")), "/dev/stdin"});
        // Not by its status, which the TargetProcess may reap first.
        auto listing = readSassListing(output.text);
        if (listing.empty()) {
            return Error{"nvdisasm cannot read its machine code, and may be older than the program: " +
                         output.errors.substr(0, std::min<std::size_t>(output.errors.find('\n'), 200))};
        }
        return listing;
    } catch (const std::runtime_error& failure) {
        return Error{fmt::format("nvdisasm failed: {}.", failure.what())};
    }
}

} // namespace warpline
