#include "collectors/runtime/call_stack.h"

#include "collectors/runtime/definitions.h"
#include "collectors/runtime/keep_errno.h"
#include "collectors/runtime/known_stacks.h"
#include "collectors/runtime/pytorch/script_context.h"
#include "collectors/runtime/spool.h"

#include <cstdio>
#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <vector>

namespace warpline::collect {
namespace {

constexpr int maxDepth = 256;

using Backtrace = int (*)(void**, int);

std::string realPath(const char* path)
{
    std::array<char, PATH_MAX> resolved{};
    return realpath(path, resolved.data()) != nullptr ? resolved.data() : path;
}

/// libunwind is 18 times as fast as glibc, but linked plainly it would take over the target's _Unwind_* symbols.
Backtrace findBacktrace()
{
    void* library = dlopen("libunwind.so.8", RTLD_NOW | RTLD_LOCAL);
    Dl_info self{};
    if (library == nullptr && dladdr(reinterpret_cast<void*>(&findBacktrace), &self) != 0) {
        const std::string path = realPath(self.dli_fname);
        library = dlopen((path.substr(0, path.rfind('/')) + "/libunwind.so.8").c_str(), RTLD_NOW | RTLD_LOCAL);
    }
    void* function = library != nullptr ? dlsym(library, "unw_backtrace") : nullptr;
    dlerror();
    return function != nullptr ? reinterpret_cast<Backtrace>(function) : &backtrace;
}

std::string buildIdOf(const dl_phdr_info& module)
{
    const auto aligned = [](std::size_t bytes) { return (bytes + 3) & ~std::size_t{3}; };
    for (const auto& segment : std::span(module.dlpi_phdr, module.dlpi_phnum)) {
        if (segment.p_type != PT_NOTE) {
            continue;
        }
        const auto* notes = reinterpret_cast<const unsigned char*>(module.dlpi_addr + segment.p_vaddr);
        for (std::size_t at = 0; at + sizeof(ElfW(Nhdr)) <= segment.p_memsz;) {
            const auto* note = reinterpret_cast<const ElfW(Nhdr)*>(notes + at);
            const std::size_t content = at + sizeof(*note) + aligned(note->n_namesz);
            at = content + aligned(note->n_descsz);
            if (note->n_type == NT_GNU_BUILD_ID && note->n_namesz == 4 && at <= segment.p_memsz) {
                std::string hex;
                for (const unsigned byte : std::span(notes + content, note->n_descsz)) {
                    hex += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
                }
                return hex;
            }
        }
    }
    return {};
}

struct LibraryCounts {
    std::uint64_t loads = 0;
    std::uint64_t unloads = 0;
};

LibraryCounts countLibraries()
{
    LibraryCounts counts;
    dl_iterate_phdr(
        [](dl_phdr_info* module, std::size_t, void* result) {
            *static_cast<LibraryCounts*>(result) = {module->dlpi_adds, module->dlpi_subs};
            return 1;
        },
        &counts);
    return counts;
}

/// A relative name is of no use, since the program may have changed its folder since it loaded the module.
std::string pathOf(const dl_phdr_info& module)
{
    if (*module.dlpi_name == '/') {
        return realPath(module.dlpi_name);
    }
    const auto inside = reinterpret_cast<std::uintptr_t>(module.dlpi_phdr);
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> maps(std::fopen("/proc/thread-self/maps", "re"), std::fclose);
    for (std::array<char, PATH_MAX + 128> line{};
         maps && std::fgets(line.data(), line.size(), maps.get()) != nullptr;) {
        char* rest = nullptr;
        const bool holdsIt =
            std::strtoull(line.data(), &rest, 16) <= inside && inside < std::strtoull(rest + 1, nullptr, 16);
        if (const char* path = std::strchr(line.data(), '/'); holdsIt && path != nullptr) {
            return {path, std::strcspn(path, "\n")};
        }
    }
    return *module.dlpi_name == '\0' ? realPath("/proc/self/exe") : module.dlpi_name;
}

wire::Id defineModule(const dl_phdr_info& module)
{
    const wire::Id id = mix(mix(processSalt(), module.dlpi_addr), module.dlpi_subs) | 1U;
    if (isDefined(id)) {
        return id;
    }
    const std::string content = pathOf(module) + '\0' + buildIdOf(module);
    return define(id, std::as_bytes(std::span(content)));
}

/// Turns the absolute addresses that lie in one module into that module's own.
int placeInModule(dl_phdr_info* module, std::size_t /*size*/, void* context)
{
    for (const auto& segment : std::span(module->dlpi_phdr, module->dlpi_phnum)) {
        if (segment.p_type != PT_LOAD || (segment.p_flags & PF_X) == 0) {
            continue;
        }
        for (wire::Frame& frame : *static_cast<std::vector<wire::Frame>*>(context)) {
            const std::uint64_t address = frame.addressOrLine - module->dlpi_addr;
            if (frame.moduleOrFile == 0 && address - segment.p_vaddr < segment.p_memsz) {
                shielded([&] { frame = {.moduleOrFile = defineModule(*module), .addressOrLine = address}; });
            }
        }
    }
    return 0;
}

std::vector<wire::Frame> framesOf(std::span<void* const> returnAddresses)
{
    std::vector<wire::Frame> frames;
    for (void* address : returnAddresses) {
        // One byte back is inside the call instruction, and so on the caller's line.
        frames.push_back({.addressOrLine = reinterpret_cast<std::uintptr_t>(address) - 1});
    }
    dl_iterate_phdr(placeInModule, &frames);
    return frames;
}

wire::Id defineContinued(wire::Id id, std::vector<wire::Frame> frames, wire::Id outer)
{
    frames.push_back({.moduleOrFile = outer, .scriptFunction = wire::continuationMark});
    return define(id, std::as_bytes(std::span(frames)));
}

/// As of the latest whole stack. Counting takes the dynamic linker's lock, at which a team would queue.
std::atomic<std::uint64_t> knownUnloads;

/// After a library is unloaded, another may come to the same addresses.
std::uint64_t currentAddressSpace()
{
    return mix(processSalt(), knownUnloads.load(std::memory_order_relaxed));
}

[[gnu::noinline]] wire::Id identifyStack(wire::Id outer)
{
    const void* frame = __builtin_frame_address(0);
    const LibraryCounts libraries = outer == 0 ? countLibraries() : LibraryCounts();
    if (libraries.unloads > knownUnloads.load(std::memory_order_relaxed)) {
        knownUnloads = libraries.unloads;
    }
    const std::uint64_t addressSpace = currentAddressSpace();
    std::array<void*, maxDepth> storage;
    std::span<void* const> addresses;
    std::uint64_t hash = addressSpace;
    if (const KnownStack* known = recogniseStack(frame, addressSpace)) {
        addresses = known->addresses;
        hash = known->hash;
    } else {
        static const Backtrace unwind = findBacktrace();
        addresses = std::span(storage.data(), static_cast<std::size_t>(unwind(storage.data(), maxDepth)));
        for (void* address : addresses) {
            hash = mix(hash, reinterpret_cast<std::uintptr_t>(address));
        }
        learnStack(frame, addressSpace, addresses, hash);
    }
    if (outer != 0) {
        const wire::Id id = mix(hash, outer) | 1U;
        return isDefined(id) ? id : defineContinued(id, framesOf(addresses), outer);
    }
    const ScriptContext script(libraries.loads);
    const wire::Id id = mix(hash, script.hash()) | 1U;
    if (isDefined(id)) {
        return id;
    }
    std::vector<wire::Frame> frames = framesOf(addresses);
    script.appendTo(frames);
    return define(id, std::as_bytes(std::span(frames)));
}

wire::Id identifyCode(const void* code, wire::Id mark, wire::Id outer)
{
    const auto address = reinterpret_cast<std::uintptr_t>(code);
    const wire::Id id = mix(mix(currentAddressSpace() + mark, address), outer) | 1U;
    if (isDefined(id)) {
        return id;
    }
    std::vector<wire::Frame> frames = framesOf(std::array{reinterpret_cast<void*>(address + 1)});
    frames.front().scriptFunction = mark;
    return defineContinued(id, std::move(frames), outer);
}

template <typename Make>
wire::Id guarded(const Make& make) noexcept
{
    if (control().callStacks == 0) {
        return 0;
    }
    const KeepErrno keepErrno;
    wire::Id result = 0;
    shielded([&] { result = make(); });
    return result;
}

} // namespace

wire::Id captureStack() noexcept
{
    return guarded([] { return identifyStack(0); });
}

wire::Id captureStackWithin(wire::Id outer) noexcept
{
    return guarded([outer] { return identifyStack(outer); });
}

wire::Id stackAt(const void* code, wire::Id outer) noexcept
{
    return guarded([&] { return identifyCode(code, 0, outer); });
}

wire::Id stackOfBody(const void* function, wire::Id outer) noexcept
{
    return guarded([&] { return identifyCode(function, wire::bodyMark, outer); });
}

wire::Id stackOfDirective(std::string_view file, std::int64_t line, wire::Id outer) noexcept
{
    return guarded([&] {
        const wire::Id id = mix(mix(hashOf(file), line), outer) | 1U;
        return isDefined(id) ? id
                             : defineContinued(
                                   id, {{intern(file), static_cast<std::uint64_t>(line), wire::directiveMark}}, outer);
    });
}

} // namespace warpline::collect
