// Saves all of the program's state around a callout. No calling convention holds at a probe.
#include "collectors/probes/callouts.h"

static_assert(offsetof(warpline::collect::probes::Context, returnAddress) == 136 && warpline::wire::redZone == 128);

// A probe has stepped over the red zone and pushed its callout. The frame's rules undo both, so stacks unwind from
// here.
asm(R"(
    .macro each_register action
    .set offset, 0
    .irp name, rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15
    .ifnc \name, rsp
    .if \action
    mov %\name, offset(%rsp)
    .cfi_rel_offset %\name, offset
    .else
    mov offset(%rsp), %\name
    .cfi_restore %\name
    .endif
    .endif
    .set offset, offset + 8
    .endr
    .endm

    .pushsection .text
    .globl warplineTrampoline
    .hidden warplineTrampoline
    .type warplineTrampoline, @function
warplineTrampoline:
    .cfi_startproc
    .cfi_def_cfa_offset 144
    .cfi_offset %rip, -144
    pushfq
    .cfi_adjust_cfa_offset 8
    sub $128, %rsp
    .cfi_adjust_cfa_offset 128
    each_register 1
    lea 280(%rsp), %rax
    mov %rax, 32(%rsp)
    mov %rsp, %rbx
    .cfi_def_cfa_register %rbx
    mov %rsp, %rdi
    and $-16, %rsp
    cld
    call warplineDispatch
    mov %rbx, %rsp
    .cfi_def_cfa_register %rsp
    each_register 0
    add $128, %rsp
    .cfi_adjust_cfa_offset -128
    popfq
    .cfi_adjust_cfa_offset -8
    ret $136
    .cfi_endproc
    .size warplineTrampoline, . - warplineTrampoline

    .globl warplineSaveVectors
    .hidden warplineSaveVectors
    .type warplineSaveVectors, @function
warplineSaveVectors:
    .cfi_startproc
    push %rbp
    .cfi_adjust_cfa_offset 8
    .cfi_rel_offset %rbp, 0
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    sub $2688, %rsp
    and $-64, %rsp
    xor %edx, %edx
    .irp word, 0, 1, 2, 3, 4, 5, 6, 7
    mov %rdx, 512 + 8 * \word(%rsp)
    .endr
    mov $0xe7, %eax
    xsave64 (%rsp)
    emms
    mov %rsp, %rdx
    call warplineRunCallout
    mov $0xe7, %eax
    xor %edx, %edx
    xrstor64 (%rsp)
    leave
    .cfi_def_cfa %rsp, 8
    ret
    .cfi_endproc
    .size warplineSaveVectors, . - warplineSaveVectors
    .popsection
)");
