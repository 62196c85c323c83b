// The functions and lines of one executable or shared library, with its separate debug file if it has one.
#pragma once

#include "model/symbols/source_frame.h"

#include <cstdint>
#include <memory>
#include <vector>

struct Dwfl;
struct Dwfl_Module;

namespace warpline {

class DwarfIndex;

struct FrameVariable {
    std::string name;
    std::uint64_t start;
    std::uint64_t bytes;
};

class ModuleSymbols {
public:
    /// `buildId` is in hex, and empty if the module had none.
    ModuleSymbols(std::string path, const std::string& buildId);
    ModuleSymbols(const ModuleSymbols&) = delete;
    ModuleSymbols& operator=(const ModuleSymbols&) = delete;
    ~ModuleSymbols();

    /// The file is gone or is another build now, so it gives no names rather than wrong ones.
    [[nodiscard]] bool isMissing() const { return module_ == nullptr; }

    /// At least one frame, innermost first, for an address as it was linked.
    std::vector<SourceFrame> framesAt(std::uint64_t address);

    /// For the first address of a function: the line where that begins, and not that of its first statement.
    SourceFrame entryAt(std::uint64_t address);

    /// Those of a function's variables that are on the stack when it is at this address with these registers.
    std::vector<FrameVariable> variablesAt(std::uint64_t address, std::uint64_t stackPointer,
                                           std::uint64_t framePointer);

private:
    struct Symbol {
        std::uint64_t start;
        std::uint64_t bytes;
        const char* name;
    };

    void readSymbols();
    [[nodiscard]] std::string symbolAt(std::uint64_t address) const;

    std::string path_;
    Dwfl* session_ = nullptr;
    Dwfl_Module* module_ = nullptr;
    std::vector<Symbol> symbols_; ///< Sorted, because libdw's own look-up reads the whole table each time.
    std::unique_ptr<DwarfIndex> dwarf_;
    std::uint64_t dwarfBias_ = 0;
};

} // namespace warpline
