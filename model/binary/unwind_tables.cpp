#include "model/binary/unwind_tables.h"

#include <algorithm>
#include <dwarf.h>

namespace warpline {
namespace {

/// Gives zeros past the end, and remembers that it did.
class Reader {
public:
    Reader(ByteSpan bytes, Address address) : bytes_(bytes), start_(address) {}

    [[nodiscard]] bool failed() const { return failed_; }
    [[nodiscard]] bool hasMore() const { return !failed_ && used_ < bytes_.size(); }
    [[nodiscard]] Address address() const { return start_ + used_; }
    [[nodiscard]] std::size_t used() const { return used_; }

    ByteSpan take(std::uint64_t count)
    {
        failed_ = failed_ || count > bytes_.size() - used_;
        return failed_ ? ByteSpan() : bytes_.subspan(std::exchange(used_, used_ + count), count);
    }
    ByteSpan rest() { return take(bytes_.size() - used_); }

    Reader part(std::uint64_t count)
    {
        const Address from = address();
        return {take(count), from};
    }

    std::uint64_t fixed(unsigned count)
    {
        std::uint64_t value = 0;
        for (unsigned shift = 0; const std::uint64_t byte : take(count)) {
            value |= byte << std::exchange(shift, shift + 8);
        }
        return value;
    }
    std::uint8_t byte() { return static_cast<std::uint8_t>(fixed(1)); }

    std::uint64_t leb(bool isSigned = false)
    {
        std::uint64_t value = 0;
        for (unsigned shift = 0;; shift += 7) {
            const std::uint64_t next = byte();
            value |= shift < 64 ? (next & 0x7fU) << shift : 0;
            if (next < 0x80) {
                return isSigned && (next & 0x40U) != 0 && shift < 57 ? value | (~std::uint64_t{0} << (shift + 7))
                                                                     : value;
            }
        }
    }

    /// 0 stays 0, which is how the format says "none".
    Address pointer(std::uint8_t encoding)
    {
        const Address here = address();
        const std::uint64_t value = number(encoding & 0x0fU);
        const unsigned relation = encoding & 0x70U;
        failed_ = failed_ || (relation != DW_EH_PE_absptr && relation != DW_EH_PE_pcrel);
        return value != 0 && relation == DW_EH_PE_pcrel ? here + value : value;
    }

private:
    std::uint64_t number(unsigned format)
    {
        switch (format) {
        case DW_EH_PE_uleb128:
        case DW_EH_PE_sleb128:
            return leb(format == DW_EH_PE_sleb128);
        case DW_EH_PE_udata2:
            return fixed(2);
        case DW_EH_PE_udata4:
            return fixed(4);
        case DW_EH_PE_sdata2:
            return static_cast<std::uint64_t>(static_cast<std::int16_t>(fixed(2)));
        case DW_EH_PE_sdata4:
            return static_cast<std::uint64_t>(static_cast<std::int32_t>(fixed(4)));
        default:
            return fixed(8);
        }
    }

    ByteSpan bytes_;
    Address start_;
    std::size_t used_ = 0;
    bool failed_ = false;
};

std::shared_ptr<const CommonFrame> readCommon(Reader entry)
{
    CommonFrame common;
    const std::uint8_t version = entry.byte();
    std::string augmentation;
    for (std::uint8_t letter = entry.byte(); letter != 0; letter = entry.byte()) {
        augmentation += static_cast<char>(letter);
    }
    common.codeAlignment = entry.leb();
    common.dataAlignment = static_cast<std::int64_t>(entry.leb(true));
    common.returnColumn = version == 1 ? entry.byte() : entry.leb();
    common.hasAugmentation = augmentation.starts_with('z');
    Reader data = entry.part(common.hasAugmentation ? entry.leb() : 0);
    for (const char letter : augmentation) {
        if (letter == 'P') {
            const std::uint8_t encoding = data.byte();
            common.personality = data.pointer(encoding);
            common.personalityIsIndirect = (encoding & DW_EH_PE_indirect) != 0;
        } else if (letter == 'L' || letter == 'R') {
            (letter == 'L' ? common.handlersEncoding : common.addressEncoding) = data.byte();
        } else if (letter == 'S') {
            common.isSignalFrame = true;
        } else if (letter != 'z') {
            return nullptr;
        }
    }
    common.initialRules = entry.rest();
    return entry.failed() || data.failed() ? nullptr : std::make_shared<CommonFrame>(common);
}

/// "u" is a number in LEB128, and "b" a block with its length in front. Null for what is unknown.
const char* operandsOf(std::uint8_t operation)
{
    switch (operation >= 0x40 ? operation & 0xc0U : operation) {
    case DW_CFA_restore:
    case DW_CFA_remember_state:
    case DW_CFA_restore_state:
        return "";
    case DW_CFA_offset:
    case DW_CFA_restore_extended:
    case DW_CFA_undefined:
    case DW_CFA_same_value:
    case DW_CFA_def_cfa_register:
    case DW_CFA_def_cfa_offset:
    case DW_CFA_def_cfa_offset_sf:
    case DW_CFA_GNU_args_size:
        return "u";
    case DW_CFA_offset_extended:
    case DW_CFA_register:
    case DW_CFA_def_cfa:
    case DW_CFA_offset_extended_sf:
    case DW_CFA_def_cfa_sf:
    case DW_CFA_val_offset:
    case DW_CFA_val_offset_sf:
    case DW_CFA_GNU_negative_offset_extended:
        return "uu";
    case DW_CFA_def_cfa_expression:
        return "b";
    case DW_CFA_expression:
    case DW_CFA_val_expression:
        return "ub";
    default:
        return nullptr;
    }
}

} // namespace

std::optional<std::vector<FrameRule>> FrameEntry::rules() const
{
    std::vector<FrameRule> found;
    Address address = range.start;
    for (Reader reader(program, 0); reader.hasMore();) {
        const std::size_t start = reader.used();
        const std::uint8_t operation = reader.byte();
        if ((operation & 0xc0U) == DW_CFA_advance_loc) {
            address += (operation & 0x3fU) * common->codeAlignment;
        } else if (operation >= DW_CFA_advance_loc1 && operation <= DW_CFA_advance_loc4) {
            address += reader.fixed(1U << (operation - DW_CFA_advance_loc1)) * common->codeAlignment;
        } else if (const char* operands = operandsOf(operation)) {
            for (const char operand : std::string_view(operands)) {
                const std::uint64_t number = reader.leb();
                reader.take(operand == 'b' ? number : 0);
            }
            found.push_back({address, program.subspan(start, reader.used() - start)});
        } else if (operation != DW_CFA_nop) {
            return std::nullopt;
        }
        if (reader.failed()) {
            return std::nullopt;
        }
    }
    return found;
}

bool FrameEntry::startsInsideFrame() const
{
    return std::ranges::any_of(rules().value_or(std::vector<FrameRule>()), [this](const FrameRule& rule) {
        const std::uint8_t operation = rule.instruction.front();
        return rule.address == range.start && operation >= DW_CFA_def_cfa && operation <= DW_CFA_def_cfa_expression &&
               (operation == DW_CFA_def_cfa_register || rule.instruction.back() != 8);
    });
}

std::vector<FrameEntry> readFrames(const ElfFile& file)
{
    Address start = file.frames;
    if (Reader index(file.bytesAt(file.frameIndex), file.frameIndex); start == 0 && file.frameIndex != 0) {
        const ByteSpan head = index.take(4);
        start = head.empty() ? 0 : index.pointer(head[1]);
    }
    std::vector<FrameEntry> frames;
    std::map<Address, std::shared_ptr<const CommonFrame>> commons;
    for (Reader all(start != 0 ? file.bytesAt(start) : ByteSpan(), start); all.hasMore();) {
        const Address entryStart = all.address();
        Reader entry = all.part(all.fixed(4));
        const std::uint64_t back = entry.fixed(4);
        if (entry.failed()) {
            break;
        }
        if (back == 0) {
            commons[entryStart] = readCommon(entry);
            continue;
        }
        FrameEntry frame{.common = commons[entryStart + 4 - back]};
        if (!frame.common) {
            continue;
        }
        frame.range.start = entry.pointer(frame.common->addressEncoding);
        frame.range.end = frame.range.start + entry.pointer(frame.common->addressEncoding & 0x0fU);
        Reader data = entry.part(frame.common->hasAugmentation ? entry.leb() : 0);
        frame.handlers =
            frame.common->handlersEncoding != DW_EH_PE_omit ? data.pointer(frame.common->handlersEncoding) : 0;
        frame.program = entry.rest();
        if (!entry.failed() && !data.failed() && frame.range.start < frame.range.end) {
            frames.push_back(std::move(frame));
        }
    }
    std::ranges::sort(frames, {}, [](const FrameEntry& frame) { return frame.range.start; });
    return frames;
}

std::optional<Handlers> readHandlers(const ElfFile& file, const FrameEntry& frame)
{
    Handlers handlers;
    if (frame.handlers == 0) {
        return handlers;
    }
    Reader reader(file.bytesAt(frame.handlers), frame.handlers);
    const std::uint8_t padEncoding = reader.byte();
    const Address padBase = padEncoding != DW_EH_PE_omit ? reader.pointer(padEncoding) : frame.range.start;
    handlers.typeEncoding = reader.byte();
    if (handlers.typeEncoding != DW_EH_PE_omit) {
        const std::uint64_t distance = reader.leb();
        handlers.types = reader.address() + distance;
    }
    const std::uint8_t encoding = reader.byte();
    Reader table = reader.part(reader.leb());
    const Address actions = reader.address();
    while (table.hasMore()) {
        const Address start = frame.range.start + table.pointer(encoding);
        const Address end = start + table.pointer(encoding);
        const std::uint64_t pad = table.pointer(encoding);
        const std::uint64_t action = table.leb();
        handlers.sites.push_back({{start, end}, pad != 0 ? padBase + pad : 0, action != 0 ? actions + action - 1 : 0});
    }
    return reader.failed() || table.failed() ? std::nullopt : std::optional(handlers);
}

} // namespace warpline
