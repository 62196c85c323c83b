// An x86-64 executable or shared library as the loader sees it: segments, symbols, imports and pointers.
#pragma once

#include "model/core/files.h"
#include "model/core/result.h"

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <unordered_map>
#include <vector>

struct Elf;

namespace warpline {

/// As the module was linked.
using Address = std::uint64_t;
using ByteSpan = std::span<const std::uint8_t>;

struct AddressRange {
    Address start = 0;
    Address end = 0;

    [[nodiscard]] bool contains(Address address) const { return address >= start && address < end; }
    [[nodiscard]] std::uint64_t size() const { return end - start; }
};

struct ElfSymbol {
    AddressRange range;
    std::string name; ///< As the linker has it.
};

class ElfFile {
public:
    /// The error names the file, and says whether it is no ELF file, a damaged one, or one for another processor.
    static Result<ElfFile> open(const Path& path);

    /// From the address to the end of what the file has of its segment. Empty where it has nothing.
    [[nodiscard]] ByteSpan bytesAt(Address address) const;
    [[nodiscard]] ByteSpan codeAt(Address address) const;

    /// It is read-only, or only the loader writes it.
    [[nodiscard]] bool isConstant(Address address) const;

    /// The word there after relocation.
    [[nodiscard]] std::optional<Address> pointerAt(Address address) const;

    Path path;
    std::string buildId; ///< In hex.
    AddressRange extent;
    bool isPositionIndependent = false;
    bool isProgram = false;
    Address frameIndex = 0; ///< .eh_frame_hdr
    Address frames = 0;     ///< .eh_frame, where a section header tells.
    std::vector<AddressRange> linkageTables;
    std::vector<ElfSymbol> functions; ///< Both by address, with one name each.
    std::vector<ElfSymbol> variables;
    std::map<Address, std::string> imports; ///< By the place that the loader fills in.
    std::set<std::string> exports;
    std::string obstacle; ///< Why none of its code can be moved.

private:
    struct Segment {
        Address start;
        ByteSpan bytes;
        bool isCode;
    };

    std::string readSegments(ByteSpan file);
    void readSections();
    void readDynamic(ByteSpan table);
    void readRelocations(ByteSpan table, Address symbols, Address strings);

    std::shared_ptr<Elf> elf_;
    std::vector<Segment> segments_;
    std::vector<AddressRange> constants_;
    std::unordered_map<Address, Address> pointers_;
};

} // namespace warpline
