// NVIDIA's machine code, as nvdisasm prints it with its lines.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace warpline {

struct SassPlace {
    std::string file;
    int line = 0;
};

struct SassInstruction {
    std::int64_t offset = 0;
    std::string text;                  ///< With offsets in place of labels.
    std::vector<SassPlace> inlining;   ///< Its own place, then the calls that were inlined. Empty without -lineinfo.
    std::optional<std::size_t> target; ///< Of a branch or a call, as an index.
    bool isTarget = false;

    /// Such as "LDG", without the predicate and the modifiers.
    [[nodiscard]] std::string_view opcode() const;

    /// The opcode with its modifiers: "LDG.E.64".
    [[nodiscard]] std::string_view mnemonic() const;

    [[nodiscard]] bool hasModifier(std::string_view modifier) const;
    [[nodiscard]] bool isPredicated() const { return text.starts_with('@'); }
};

/// A kernel, and after it the functions that the compiler gave it a copy of.
using SassFunction = std::vector<SassInstruction>;

/// By mangled name. Lines that it does not know are passed over.
std::map<std::string, SassFunction> readSassListing(std::string_view listing);

} // namespace warpline
