#include "collectors/probes/images.h"

#include "collectors/probes/callouts.h"
#include "collectors/wire/spool_layout.h"

#include <algorithm>
#include <cstring>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace warpline::collect::probes {
namespace {

constexpr std::uint64_t pageBytes = 4096;
constexpr std::uint64_t reach = (std::uint64_t{1} << 31U) - pageBytes;

struct Shown {
    std::atomic<char*> start;
    std::uint32_t bytes;
    const char* path;
};

/// Read without a lock, since unwinders ask from signal handlers.
std::array<Shown, 2048> shown;
std::atomic<std::size_t> shownCount = 0;

bool fits(std::int64_t distance)
{
    return distance >= INT32_MIN && distance <= INT32_MAX;
}

/// Nearest first below the module. Above it farthest first, to leave the heap room to grow.
char* mapNear(int file, const wire::ImageHeader& header, std::uint64_t bias)
{
    constexpr std::uint64_t step = std::uint64_t{1} << 20U;
    const std::uint64_t start = (bias + header.moduleStart) / pageBytes * pageBytes;
    const std::uint64_t end = bias + header.moduleEnd;
    const auto tryAt = [&](std::uint64_t address) {
        void* wanted = reinterpret_cast<void*>(address);
        void* got =
            mmap(wanted, header.loadedBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_FIXED_NOREPLACE, file, 0);
        if (got != MAP_FAILED && got != wanted) {
            munmap(got, header.loadedBytes);
        }
        return got == wanted ? static_cast<char*>(got) : nullptr;
    };
    char* place = nullptr;
    for (std::uint64_t below = header.loadedBytes; place == nullptr && below + step < start && below < reach;
         below += step) {
        place = below == header.loadedBytes || end - start + below < reach ? tryAt(start - below) : nullptr;
    }
    for (std::uint64_t above = start + reach - header.loadedBytes; place == nullptr && above > end; above -= step) {
        place = tryAt(above);
    }
    return place;
}

bool applyFixups(const Image& image, std::uint64_t bias)
{
    for (const wire::Fixup& fixup : image.header().fixups.in(image.start)) {
        char* place = image.start + fixup.offset;
        std::uint64_t distance =
            bias + static_cast<std::uint64_t>(fixup.target) - reinterpret_cast<std::uint64_t>(place);
        if (fixup.kind == wire::Fixup::Kind::Leb128) {
            for (int byte = 0; byte < 10; ++byte, distance >>= 7U) {
                place[byte] = static_cast<char>((distance & 0x7fU) | (byte < 9 ? 0x80U : 0));
            }
        } else if (fits(static_cast<std::int64_t>(distance))) {
            std::memcpy(place, &distance, 4);
        } else {
            return false;
        }
    }
    return true;
}

/// Where the run's folder is on a file system that forbids code, a copy runs. Samples in that one have no names.
bool makeRunnable(char* start, std::size_t bytes)
{
    if (mprotect(start, bytes, PROT_READ | PROT_EXEC) == 0) {
        return true;
    }
    void* copy = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return copy != MAP_FAILED && mprotect(std::memcpy(copy, start, bytes), bytes, PROT_READ | PROT_EXEC) == 0 &&
           mremap(copy, bytes, bytes, MREMAP_MAYMOVE | MREMAP_FIXED, start) == start;
}

bool protect(const std::uint8_t* first, const std::uint8_t* last, int more)
{
    const std::uint64_t start = reinterpret_cast<std::uint64_t>(first) / pageBytes * pageBytes;
    return mprotect(reinterpret_cast<void*>(start), reinterpret_cast<std::uint64_t>(last) + wire::jumpBytes - start,
                    PROT_READ | PROT_EXEC | more) == 0;
}

/// In one store where the function is aligned, in case a library's constructor has started threads.
void writeJump(std::uint8_t* code, const void* target)
{
    const auto distance = static_cast<std::uint32_t>(static_cast<const std::uint8_t*>(target) - code - wire::jumpBytes);
    const std::uint64_t jump = 0xe9U | (std::uint64_t{distance} << 8U);
    if (reinterpret_cast<std::uint64_t>(code) % 8 == 0) {
        const std::atomic_ref word(*reinterpret_cast<std::uint64_t*>(code));
        word = (word >> 40U << 40U) | jump;
    } else {
        std::memcpy(code, &jump, wire::jumpBytes);
    }
}

template <typename Function>
Function* nextOf(std::atomic<void*>& known, const char* name)
{
    if (known == nullptr) {
        known = dlsym(RTLD_NEXT, name);
    }
    return reinterpret_cast<Function*>(known.load());
}

} // namespace

Image mapImage(const char* path, std::uint64_t bias)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    wire::ImageHeader header{};
    const bool isRead = pread(file, &header, sizeof(header), wire::ImageHeader::offset) == sizeof(header);
    const Image image{isRead && header.magic == wire::magic ? mapNear(file, header, bias) : nullptr};
    close(file);
    if (image.start == nullptr) {
        return {.problem = isRead ? "no room for its copy is free within 2 GiB of it" : "its copy cannot be read"};
    }
    image.header().trampoline = reinterpret_cast<std::uint64_t>(&warplineTrampoline);
    image.header().bias = bias;
    const auto isUnchanged = [bias](const wire::Patch& patch) {
        return std::memcmp(reinterpret_cast<const void*>(bias + patch.address), patch.expected.data(),
                           wire::jumpBytes) == 0;
    };
    const auto isFree = [](const Shown& one) { return one.start == nullptr; };
    auto* place = std::ranges::find_if(shown, isFree);
    const char* problem = !std::ranges::all_of(header.patches.in(image.start), isUnchanged)
                              ? "its code in memory is not that of its file"
                          : !applyFixups(image, bias)                    ? "its data lies more than 2 GiB from its copy"
                          : !makeRunnable(image.start, header.codeBytes) ? "the system forbids new code"
                          : place == shown.end()                         ? "more than 2,048 modules have probes"
                                                                         : nullptr;
    if (problem != nullptr) {
        munmap(image.start, header.loadedBytes);
        return {.problem = problem};
    }
    place->bytes = header.codeBytes;
    place->path = path;
    place->start = image.start;
    shownCount = std::max<std::size_t>(shownCount, place - shown.begin() + 1);
    return image;
}

const char* patchFunctions(const Image& image)
{
    const auto patches = image.header().patches.in(image.start);
    const auto codeOf = [&image](const wire::Patch& patch) {
        return reinterpret_cast<std::uint8_t*>(image.header().bias + patch.address);
    };
    // In runs without a gap of whole pages, which might be another segment's.
    for (std::size_t first = 0, last = 0; first < patches.size(); first = ++last) {
        while (last + 1 < patches.size() && patches[last + 1].address - patches[last].address <= pageBytes) {
            ++last;
        }
        if (!protect(codeOf(patches[first]), codeOf(patches[last]), PROT_WRITE)) {
            return "the system forbids changing code";
        }
        for (const wire::Patch& patch : patches.subspan(first, last + 1 - first)) {
            writeJump(codeOf(patch), image.start + patch.moved);
        }
        protect(codeOf(patches[first]), codeOf(patches[last]), 0);
    }
    return nullptr;
}

void unmapImage(const Image& image)
{
    for (Shown& one : shown) {
        one.start = one.start == image.start ? nullptr : one.start.load();
    }
    munmap(image.start, image.header().loadedBytes);
}

bool divert(std::uint8_t* code, const void* target)
{
    if (!fits(static_cast<const std::uint8_t*>(target) - code - 8) || !protect(code, code, PROT_WRITE)) {
        return false;
    }
    writeJump(code, target);
    return protect(code, code, 0);
}

int forEachModule(int (*visit)(dl_phdr_info*, std::size_t, void*), void* context)
{
    static constinit std::atomic<void*> real = nullptr;
    return nextOf<decltype(dl_iterate_phdr)>(real, "dl_iterate_phdr")(visit, context);
}

} // namespace warpline::collect::probes

// Every unwinder finds its tables through one of these two. __register_frame would reach only the shared libgcc.

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's are reserved names
extern "C" [[gnu::visibility("default")]] int dl_iterate_phdr(int (*visit)(dl_phdr_info*, std::size_t, void*),
                                                              void* context)
{
    using namespace warpline::collect::probes;
    int result = forEachModule(visit, context);
    if (result != 0 || shownCount == 0) {
        return result;
    }
    dl_phdr_info info{};
    forEachModule(
        [](dl_phdr_info* first, std::size_t, void* copy) {
            *static_cast<dl_phdr_info*>(copy) = {.dlpi_adds = first->dlpi_adds, .dlpi_subs = first->dlpi_subs};
            return 1;
        },
        &info);
    for (const Shown& one : std::span(shown).first(shownCount)) {
        if (const char* start = one.start; start != nullptr && result == 0) {
            info.dlpi_addr = reinterpret_cast<std::uint64_t>(start);
            info.dlpi_name = one.path;
            info.dlpi_phdr = reinterpret_cast<const Elf64_Phdr*>(start + sizeof(Elf64_Ehdr));
            info.dlpi_phnum = reinterpret_cast<const Elf64_Ehdr*>(start)->e_phnum;
            result = visit(&info, sizeof(info), context);
        }
    }
    return result;
}

#ifdef DLFO_EH_SEGMENT_TYPE
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name,bugprone-reserved-identifier): likewise
extern "C" [[gnu::visibility("default")]] int _dl_find_object(void* address, dl_find_object* found) noexcept
{
    using namespace warpline::collect::probes;
    for (const Shown& one : std::span(shown).first(shownCount)) {
        char* start = one.start;
        if (start != nullptr && address >= start && address < start + one.bytes) {
            *found = {.dlfo_map_start = start,
                      .dlfo_map_end = start + one.bytes,
                      .dlfo_eh_frame = start + Image{start}.header().frameIndex};
            return 0;
        }
    }
    static constinit std::atomic<void*> real = nullptr;
    return nextOf<decltype(_dl_find_object)>(real, "_dl_find_object")(address, found);
}
#endif
