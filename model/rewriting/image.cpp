#include "model/rewriting/image.h"

#include "collectors/wire/spool_layout.h"
#include "model/rewriting/unwind_writer.h"

#include <algorithm>
#include <elf.h>

namespace warpline {
namespace {

constexpr std::size_t pageBytes = 4096;
constexpr std::size_t largestImage = std::size_t{1} << 31U;

void writeElfHeaders(Assembler& out, const wire::ImageHeader& header, wire::Section<char> index)
{
    const std::array segments{
        Elf64_Phdr{PT_LOAD, PF_R | PF_X, 0, 0, 0, header.codeBytes, header.codeBytes, pageBytes},
        Elf64_Phdr{PT_GNU_EH_FRAME, PF_R, index.offset, index.offset, index.offset, index.count, index.count, 4}};
    out.putAt(0, Elf64_Ehdr{.e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
                            .e_type = ET_DYN,
                            .e_machine = EM_X86_64,
                            .e_version = EV_CURRENT,
                            .e_phoff = sizeof(Elf64_Ehdr),
                            .e_ehsize = sizeof(Elf64_Ehdr),
                            .e_phentsize = sizeof(Elf64_Phdr),
                            .e_phnum = segments.size()});
    out.putAt(sizeof(Elf64_Ehdr), segments);
    out.putAt(wire::ImageHeader::offset, header);
}

std::vector<wire::Origin> originsOf(std::span<const MovedFunction> functions)
{
    std::vector<wire::Origin> origins;
    for (const MovedFunction& moved : functions) {
        for (std::size_t number = 0; const CodePart& part : moved.function->parts) {
            for (Ordinal index = part.first; index < part.end; ++index) {
                origins.push_back({index == part.first ? moved.parts[number].first : moved.starts[index],
                                   moved.function->instructions[index].address});
            }
            ++number;
        }
    }
    return origins;
}

} // namespace

std::vector<std::uint8_t> buildImage(Binary& binary, const ModulePlan& plan, std::string_view manifest)
{
    const ElfFile& file = binary.file();
    Assembler out;
    out.put(std::array<std::uint8_t, wire::ImageHeader::offset + offsetof(wire::ImageHeader, trampoline)>{});
    const Label trampoline = out.newLabel();
    out.bind(trampoline);
    out.put(wire::ImageHeader{});

    ProbeCode probes(out, file.extent.start, trampoline);
    ImageContext image{file, out, probes};
    for (const auto& [number, functionPlan] : plan.functions) {
        image.entries[binary.function(number).entry()] = out.newLabel();
    }
    std::vector<MovedFunction> moved;
    std::vector<wire::Patch> patches;
    for (const auto& [number, functionPlan] : plan.functions) {
        const Function& function = binary.function(number);
        moved.push_back(Relocator(image, function, functionPlan).run());
        patches.push_back({function.entry(), moved.back().parts.front().first});
        std::ranges::copy(file.codeAt(function.entry()).first(wire::jumpBytes), patches.back().expected.begin());
    }
    const wire::Section<char> index = writeUnwindTables(out, moved);
    out.align(pageBytes);
    wire::ImageHeader header{.magic = wire::magic,
                             .moduleStart = file.extent.start,
                             .moduleEnd = file.extent.end,
                             .codeBytes = out.here(),
                             .frameIndex = index.offset,
                             .slotsEnd =
                                 static_cast<std::uint32_t>((plan.slotsEnd + pageBytes - 1) / pageBytes * pageBytes),
                             .traceLimitWords = plan.traceLimitWords};
    std::vector<Label> own;
    for (const auto* list : {&plan.atStart, &plan.atExit}) {
        std::ranges::transform(*list, std::back_inserter(own), [&probes](auto& one) { return probes.declare(one); });
    }
    header.callouts = probes.writeCallouts();
    std::vector<std::uint32_t> offsets;
    std::ranges::transform(own, std::back_inserter(offsets), [&out](Label label) { return out.offsetOf(label); });
    header.atStart = out.section<std::uint32_t>(std::span(offsets).first(plan.atStart.size()));
    header.atExit = out.section<std::uint32_t>(std::span(offsets).last(plan.atExit.size()));
    header.patches = out.section<wire::Patch>(patches);
    header.fixups = out.section<wire::Fixup>(out.fixups());
    out.align(pageBytes);
    header.loadedBytes = out.here();
    header.module = out.section<char>(file.path.string() + '\0' + file.buildId);
    header.origins = out.section<wire::Origin>(originsOf(moved));
    header.manifest = out.section<char>(manifest);
    writeElfHeaders(out, header, index);
    return out.finish();
}

std::optional<ImageFile> ImageFile::read(const Path& path)
{
    ImageFile image;
    image.content_ = readFile(path, largestImage).value_or("");
    if (image.content_.size() < wire::ImageHeader::offset + sizeof(header_)) {
        return std::nullopt;
    }
    std::memcpy(&image.header_, image.content_.data() + wire::ImageHeader::offset, sizeof(header_));
    const auto fits = [&image]<typename Element>(wire::Section<Element> section) {
        return section.offset + (section.count * sizeof(Element)) <= image.content_.size() &&
               section.offset % alignof(Element) == 0;
    };
    const wire::ImageHeader& header = image.header_;
    const bool isWhole =
        header.magic == wire::magic && fits(header.module) && fits(header.origins) && fits(header.manifest);
    return isWhole ? std::optional(std::move(image)) : std::nullopt;
}

std::string ImageFile::module() const
{
    return content_.substr(header_.module.offset, header_.module.count);
}

std::string_view ImageFile::manifest() const
{
    return std::string_view(content_).substr(header_.manifest.offset, header_.manifest.count);
}

Address ImageFile::originOf(std::uint64_t offset) const
{
    const auto origins = header_.origins.in(content_.data());
    const auto next = std::ranges::upper_bound(origins, offset, {}, &wire::Origin::moved);
    return next != origins.begin() ? std::prev(next)->address : 0;
}

} // namespace warpline
