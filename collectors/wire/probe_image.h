// The file that carries a module's relocated functions into the target, and how the target asks for one.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

namespace warpline::wire {

/// A socket in the run's folder. The question is a module's path, and the answer its image's name, or nothing.
inline constexpr const char* probeSocket = "probes";
inline constexpr std::string_view imageExtension = ".moved";

/// A general register as instructions encode it: rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8 to r15.
using Register = std::uint8_t;
inline constexpr Register rax = 0;
inline constexpr Register rcx = 1;
inline constexpr Register rdx = 2;
inline constexpr Register rsp = 4;
inline constexpr Register rbp = 5;
inline constexpr Register rsi = 6;
inline constexpr Register rdi = 7;
inline constexpr Register registerCount = 16;
inline constexpr Register noRegister = 0xff;

/// In place of a base register: the distance between where the module is and where it was linked.
inline constexpr Register moduleBias = 16;

/// Compiled code may keep data this far below the stack pointer.
inline constexpr std::int32_t redZone = 128;

/// An array in the image. Like all of its offsets, `offset` counts from the file's start.
template <typename Element>
struct Section {
    std::uint32_t offset;
    std::uint32_t count;

    template <typename Byte>
    auto in(Byte* image) const
    {
        using Item = std::conditional_t<std::is_const_v<Byte>, const Element, Element>;
        return std::span(reinterpret_cast<Item*>(image + offset), count);
    }
};

/// A place that holds its distance to `target`, an address of the module as linked.
struct Fixup {
    enum class Kind : std::uint8_t { Signed32, Leb128 }; ///< The second has ten bytes, and wraps around.
    std::uint32_t offset;
    Kind kind;
    std::int64_t target; ///< Less whatever lies between the place and the point that the distance counts from.
};

inline constexpr std::size_t jumpBytes = 5;

/// A function's first bytes, which become a jump into the image.
struct Patch {
    std::uint64_t address;
    std::uint32_t moved;
    std::array<std::uint8_t, jumpBytes> expected;
};

/// A value that a callout works out from the program's state.
struct Argument {
    enum class Kind : std::uint8_t { Integer, Real, Text, Vector, Address, Pointer, Variable, Thread };

    Kind kind;
    Register base = noRegister; ///< Address is base + index × scale + value, and Pointer the word that is there.
    Register index = noRegister;
    std::uint8_t scale = 1;
    std::int64_t value = 0; ///< Else the number, its bits, the text's offset, the xmm register, or the slot.
};

inline constexpr std::size_t mostIntegerArguments = 6;
inline constexpr std::size_t mostRealArguments = 8;

enum class Action : std::uint8_t {
    Count,
    StartTimer,
    StopTimer,
    OpenRange,
    CloseRange,
    Unwound, ///< An exception has landed, so the frames below are gone.
    CallFunction,
    RunLua,
    DrainRecords,
    Fork,
    EnterTeam,
    PassBarrier,
    Join,
    StartThread,
    AskMemory,
    GetMemory,
};

/// A probe that leaves the relocated code for the collector's.
struct Callout {
    std::uint32_t offset = 0; ///< Its own.
    Action action;
    Register resultRegister = noRegister;
    std::uint32_t slot = 0;      ///< Its counter or timer, or the variable that takes the result.
    std::uint32_t condition = 0; ///< A variable that must not be 0.
    Section<Argument> arguments{};
    Section<char> text{}; ///< A range's name, a function's, or Lua's compiled code. A NUL follows.
    Section<char> library{};
    std::uint64_t address = 0;  ///< In the module, as linked.
    std::uint64_t function = 0; ///< The collector fills it in.
};

/// From `moved` on, the image's code stands for the instruction at `address`.
struct Origin {
    std::uint32_t moved;
    std::uint64_t address;
};

/// An image is an ELF file, so that unwinders read it like any other. This follows its program headers.
struct ImageHeader {
    static constexpr std::size_t offset = 256;

    std::uint64_t magic;
    std::uint64_t trampoline; ///< The collector fills these two in.
    std::uint64_t bias;
    std::uint64_t moduleStart;
    std::uint64_t moduleEnd;
    std::uint32_t codeBytes; ///< With its unwind tables. What follows stays writable.
    std::uint32_t loadedBytes;
    std::uint32_t frameIndex; ///< .eh_frame_hdr
    std::uint32_t slotsEnd;   ///< Of the slots that it uses in each thread's block.
    std::uint32_t traceLimitWords;
    Section<Fixup> fixups;
    Section<Patch> patches;
    Section<Callout> callouts;
    Section<std::uint32_t> atStart; ///< Offsets of callouts.
    Section<std::uint32_t> atExit;
    // The rest is only for the recorder.
    Section<char> module; ///< Its path, a NUL, and its build id.
    Section<Origin> origins;
    Section<char> manifest;
};

} // namespace warpline::wire
