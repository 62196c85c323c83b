// One executable or library as a sampled process has mapped it: its addresses, and how to step out of its functions.
#pragma once

#include "collectors/wire/records.h"
#include "model/core/files.h"

#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

struct Elf;
struct Dwarf;
struct Dwarf_CFI_s;

namespace warpline {

/// A thread's registers, and a copy of the top of its stack.
struct ThreadState {
    static constexpr std::size_t framePointer = 6;
    static constexpr std::size_t stackPointer = 7;
    static constexpr std::size_t instructionPointer = 16;

    wire::Registers registers{};
    std::span<const std::byte> stack;
    std::uint64_t stackAddress = 0;

    [[nodiscard]] std::optional<std::uint64_t> wordAt(std::uint64_t address) const;
};

class CodeModule {
public:
    /// `path` may also be "[vdso]", or name nothing.
    explicit CodeModule(const std::string& path);
    CodeModule(const CodeModule&) = delete;
    CodeModule& operator=(const CodeModule&) = delete;
    ~CodeModule();

    /// The path, a NUL, and the build id: what collectors define a module by.
    [[nodiscard]] const std::string& definition() const { return definition_; }

    [[nodiscard]] std::uint64_t linkedAddress(std::uint64_t fileOffset) const;

    enum class Step : std::uint8_t { ToCaller, ToInterrupted, NoRule, End, PastCopy };

    /// Gives `state` the registers of the caller of the function at this linked address.
    Step stepOut(std::uint64_t address, ThreadState& state);

private:
    struct Rule;
    struct Segment {
        std::uint64_t offset;
        std::uint64_t bytes;
        std::uint64_t address;
    };

    std::unique_ptr<Rule> readRule(std::uint64_t address);

    std::string definition_;
    std::vector<char> image_;
    Elf* elf_ = nullptr;
    Dwarf_CFI_s* exceptionFrames_ = nullptr;
    std::optional<Dwarf*> dwarf_;
    std::vector<Segment> segments_;
    std::unordered_map<std::uint64_t, std::unique_ptr<Rule>> rules_;
};

} // namespace warpline
