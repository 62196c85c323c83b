#include "collectors/openmp/locations.h"

#include "collectors/runtime/call_stack.h"

#include <charconv>
#include <utility>

namespace warpline::collect::openmp {
namespace {

constexpr std::array names{"__kmpc_fork_call", "__kmpc_barrier", "__kmpc_omp_taskwait"}; // In the order of Located.

constinit Interposed runtimes("__kmpc_global_thread_num", names.size());
thread_local std::array<Word, names.size()> latest;

[[gnu::constructor]] void lookForRuntime()
{
    runtimes.lookAtStart();
}

} // namespace

// The text is ";file;function;line;column;;", with "unknown" when it was built without -g.
wire::Id stackOfLocation(Word location, wire::Id outer)
{
    struct Location {
        std::array<std::int32_t, 4> flags;
        const char* text;
    };
    const auto* given = pointerIn<const Location>(location);
    std::string_view text = given != nullptr && given->text != nullptr ? given->text : "";
    std::array<std::string_view, 4> parts;
    for (std::string_view& part : parts) {
        part = text.substr(0, text.find(';'));
        text.remove_prefix(std::min(part.size() + 1, text.size()));
    }
    int line = 0;
    std::from_chars(parts[3].begin(), parts[3].end(), line);
    return line > 0 ? stackOfDirective(parts[1], line, outer) : outer;
}

Word takeLocation(Located call)
{
    return std::exchange(latest[static_cast<std::size_t>(call)], 0);
}

/// Returns the function to go on to. A location lies in the module that makes the call.
extern "C" [[gnu::used, gnu::visibility("hidden")]] void* warplineNoteLocation(Word location, std::size_t slot,
                                                                               const void* site)
{
    latest[slot] = location;
    return runtimes.of(location != 0 ? pointerIn<void>(location) : site).function(slot, names[slot]);
}

// A fork takes any number of arguments, so these save the registers, and then jump.
asm(R"(
    .macro stand_in name, slot
    .globl \name
    .type \name, @function
\name:
    .cfi_startproc
    endbr64
    .irp saved, rax, rdi, rsi, rdx, rcx, r8, r9
    push %\saved
    .cfi_adjust_cfa_offset 8
    .endr
    mov $\slot, %esi
    mov 56(%rsp), %rdx
    call warplineNoteLocation
    mov %rax, %r11
    .irp saved, r9, r8, rcx, rdx, rsi, rdi, rax
    pop %\saved
    .cfi_adjust_cfa_offset -8
    .endr
    jmp *%r11
    .cfi_endproc
    .size \name, . - \name
    .endm
    .pushsection .text
    stand_in __kmpc_fork_call, 0
    stand_in __kmpc_barrier, 1
    stand_in __kmpc_omp_taskwait, 2
    .popsection
)");

} // namespace warpline::collect::openmp
