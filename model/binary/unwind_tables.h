// Reads .eh_frame and the tables of exception handlers that it points to.
#pragma once

#include "model/binary/elf_file.h"

namespace warpline {

/// Call frame instructions that take effect at an address. None of them advances.
struct FrameRule {
    Address address;
    ByteSpan instruction;
};

struct CommonFrame {
    std::uint64_t codeAlignment = 1;
    std::int64_t dataAlignment = 0;
    std::uint64_t returnColumn = 0;
    ByteSpan initialRules;
    Address personality = 0;
    bool personalityIsIndirect = false;
    bool isSignalFrame = false;
    bool hasAugmentation = false;
    std::uint8_t addressEncoding = 0;
    std::uint8_t handlersEncoding = 0xff;
};

struct FrameEntry {
    AddressRange range;
    std::shared_ptr<const CommonFrame> common;
    ByteSpan program;
    Address handlers = 0; ///< Its language-specific data.

    /// Nothing where it has an instruction that is unknown, or that depends on the code's address.
    [[nodiscard]] std::optional<std::vector<FrameRule>> rules() const;

    /// The stack is not as a call leaves it, so this is the rest of some function, such as its cold part.
    [[nodiscard]] bool startsInsideFrame() const;
};

/// By address. What follows a damaged entry is left out.
std::vector<FrameEntry> readFrames(const ElfFile& file);

struct Handlers {
    struct Site {
        AddressRange calls;
        Address landingPad; ///< 0 for none.
        Address action;
    };

    std::uint8_t typeEncoding = 0xff;
    Address types = 0;
    std::vector<Site> sites;
};

std::optional<Handlers> readHandlers(const ElfFile& file, const FrameEntry& frame);

} // namespace warpline
