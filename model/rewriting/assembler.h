// Builds an image's bytes: the few x86-64 instructions that probes need, data, and distances to labels and the module.
#pragma once

#include "model/binary/instruction.h"

#include <cstring>

namespace warpline {

/// A memory operand.
struct Place {
    Register base = noRegister;
    std::int32_t displacement = 0;
    Register index = noRegister;
    std::uint8_t scale = 1;
    std::uint8_t segment = 0; ///< Its prefix.

    static constexpr std::uint8_t fs = 0x64;
    static constexpr std::uint8_t gs = 0x65;

    static Place inBlock(std::size_t offset, Register base = noRegister)
    {
        return {.base = base, .displacement = static_cast<std::int32_t>(offset), .segment = gs};
    }
};

/// Of instructions that have a register and a second operand. Those above 0xff have two bytes.
enum class Opcode : std::uint16_t {
    AddTo = 0x01,
    Add = 0x03,
    Subtract = 0x2b,
    LoadSigned32 = 0x63,
    WithImmediate = 0x81, ///< In place of the register: 0 adds, and 7 compares.
    Store = 0x89,
    Load = 0x8b,
    LoadAddress = 0x8d,
    StoreImmediate = 0xc7,
    Negate = 0xf7,    ///< With 3.
    Increment = 0xff, ///< With 0. With 4 it is a jump.
    LoadUnsigned16 = 0x0fb7,
};

enum class Label : std::uint32_t {};

class Assembler {
public:
    [[nodiscard]] std::uint32_t here() const { return static_cast<std::uint32_t>(bytes_.size()); }

    Label newLabel();
    void bind(Label label) { labels_[static_cast<std::size_t>(label)] = here(); }
    [[nodiscard]] std::uint32_t offsetOf(Label label) const { return labels_[static_cast<std::size_t>(label)]; }

    void bytes(ByteSpan more) { bytes_.insert(bytes_.end(), more.begin(), more.end()); }
    void bytes(std::initializer_list<std::uint8_t> more) { bytes(ByteSpan(more)); }

    template <typename Value>
    void put(const Value& value)
    {
        bytes({reinterpret_cast<const std::uint8_t*>(&value), sizeof(value)});
    }
    template <typename Value>
    void putAt(std::size_t offset, const Value& value)
    {
        std::memcpy(bytes_.data() + offset, &value, sizeof(value));
    }
    template <typename Element>
    wire::Section<Element> section(std::span<const Element> elements)
    {
        align(alignof(Element));
        const wire::Section<Element> made{here(), static_cast<std::uint32_t>(elements.size())};
        bytes({reinterpret_cast<const std::uint8_t*>(elements.data()), elements.size_bytes()});
        return made;
    }
    void leb(std::int64_t value);
    void unsignedLeb(std::uint64_t value);

    void align(std::size_t bytes) { bytes_.resize((bytes_.size() + bytes - 1) / bytes * bytes); }
    void alignCode(std::size_t bytes);

    /// Four bytes: the distance from `origin`, which counts from these bytes' start.
    void distanceTo(Label label, std::int32_t origin = 4);
    void distanceTo(Address address, std::int32_t origin = 4);
    void lebDistanceTo(Address address, std::int32_t origin);

    void op(Opcode opcode, Register first, const Place& second, bool isWide = true);
    void op(Opcode opcode, Register first, Register second, bool isWide = true);
    void push(Register one);
    void pop(Register one);

    /// Without a change to the flags.
    void moveStack(std::int32_t bytes) { op(Opcode::LoadAddress, wire::rsp, Place{wire::rsp, bytes}); }

    /// These take a Label or an Address of the module.
    template <typename Target>
    void opAt(Opcode opcode, Register first, Target target)
    {
        prefix(opcode, true, first, noRegister, noRegister);
        bytes({static_cast<std::uint8_t>(((first & 7U) << 3U) | 5U)});
        distanceTo(target);
    }
    template <typename Target>
    void jump(Target target)
    {
        bytes({0xe9});
        distanceTo(target);
    }
    template <typename Target>
    void branch(std::uint8_t condition, Target target)
    {
        bytes({0x0f, static_cast<std::uint8_t>(0x80U | condition)});
        distanceTo(target);
    }

    /// As it is, but for a displacement that counts from it.
    void copy(const Instruction& instruction, ByteSpan code);

    [[nodiscard]] const std::vector<wire::Fixup>& fixups() const { return fixups_; }

    /// Once all labels are bound.
    std::vector<std::uint8_t> finish();

private:
    struct Reference {
        std::uint32_t offset;
        std::int32_t origin;
        Label label;
    };

    void prefix(Opcode opcode, bool isWide, Register first, Register index, Register base);

    std::vector<std::uint8_t> bytes_;
    std::vector<std::uint32_t> labels_;
    std::vector<Reference> references_;
    std::vector<wire::Fixup> fixups_;
};

} // namespace warpline
