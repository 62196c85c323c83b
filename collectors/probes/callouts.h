// How relocated code gets into the collector, and what runs there.
#pragma once

#include "collectors/probes/blocks.h"
#include "collectors/wire/probe_image.h"

namespace warpline::collect::probes {

/// The program's state as the trampoline has pushed it. It restores the registers from here.
struct Context {
    std::array<std::uint64_t, wire::registerCount> registers;
    std::uint64_t flags;
    char* returnAddress;
    std::int64_t calloutDistance;
};

/// As xsave stores them, with xmm0 at byte 160.
using Vectors = std::array<std::uint64_t, 64>;

extern "C" {
void warplineTrampoline();

/// Uses no vector register, and calls nothing but the function below.
void warplineDispatch(Context* context);

/// Calls warplineRunCallout() with the vector, mask and x87 registers saved.
void warplineSaveVectors(Context* context, wire::Callout* callout);
void warplineRunCallout(Context* context, wire::Callout* callout, const Vectors* vectors);
}

/// For the program's start and exit, where no trampoline has run.
void runDirectly(wire::Callout& callout);

/// Loads the library that a callout needs. Not to be called from inside the dynamic linker.
void resolve(wire::Callout& callout);

/// The actions of memory tracing.
void trace(const Context& context, const wire::Callout& callout, std::span<const std::uint64_t> arguments);

} // namespace warpline::collect::probes
