// The model of an executable or shared library: its functions, with their names and their places in the source.
#pragma once

#include "model/binary/survey.h"
#include "model/symbols/module_symbols.h"

namespace warpline {

class Binary {
public:
    static Result<std::unique_ptr<Binary>> open(const Path& path);

    explicit Binary(ElfFile file) : file_(std::move(file)), survey_(file_) {}

    [[nodiscard]] const ElfFile& file() const { return file_; }
    [[nodiscard]] const Survey& survey() const { return survey_; }
    [[nodiscard]] std::size_t functionCount() const { return survey_.outlines().size(); }

    /// Decoded on first use, and kept.
    const Function& function(std::size_t number);

    void forget(std::size_t number) { functions_.erase(number); }

    /// Demangled. An OpenMP region's body is named after the region, and what has no symbol after its address.
    const std::string& name(std::size_t number);
    bool isRegionBody(std::size_t number);

    /// Innermost first, so all but the last are inlined.
    std::vector<SourceFrame> framesAt(Address address);

    /// The innermost frame in the user's own code, or else the outermost.
    SourceFrame sourceOf(Address address);
    SourceFrame sourceOfFunction(std::size_t number);

    /// The loop's own statement, as its tests tell.
    SourceFrame sourceOfLoop(const Function& function, Ordinal loop);

    /// The demangled name of what a call or a tail call reaches. Empty where that is decided at run time.
    std::string calleeName(const Instruction& instruction);

    /// With the callee's name in place of its address.
    std::string textOf(const Instruction& instruction);

    ModuleSymbols& symbols();

private:
    void nameRegions();
    void nameRegion(std::size_t body, std::string_view callee, const SourceFrame& caller);

    ElfFile file_;
    Survey survey_;
    std::unique_ptr<ModuleSymbols> symbols_;
    std::unordered_map<std::size_t, Function> functions_;
    std::unordered_map<std::size_t, std::string> names_;
    std::optional<std::set<std::size_t>> regionBodies_;
};

} // namespace warpline
