#include "collectors/cuda/counters/kernel_turns.h"

#include "collectors/runtime/counted_launches.h"
#include "collectors/runtime/definitions.h"
#include "collectors/runtime/registry.h"

#include <cxxabi.h>
#include <utility>

namespace warpline::collect::cuda {
namespace {

struct Turns {
    bool isWanted = false;
    bool isCounted = false;
    bool wasInGraph = false;
    std::int64_t launches = 0;
    Pass lacking = Pass::Hardware;
    std::int64_t hardwareNs = 0;
};

/// The pattern may be meant for the whole name, or for what is left without type, namespaces and parameters.
bool isAskedFor(const std::string& kernel)
{
    const std::unique_ptr<char, decltype(&std::free)> demangled(
        kernel.starts_with("_Z") ? abi::__cxa_demangle(kernel.c_str(), nullptr, nullptr, nullptr) : nullptr, std::free);
    const std::string whole = demangled ? demangled.get() : kernel;
    std::size_t end = whole.find_first_of("<(");
    while (end != std::string::npos && std::string_view(whole).substr(end).starts_with("(anonymous")) {
        end = whole.find_first_of("<(", end + 1);
    }
    const std::string qualified = whole.substr(0, end);
    return matchesCountedKernels(whole) || matchesCountedKernels(qualified.substr(qualified.find_last_of(": ") + 1));
}

template <typename Use>
auto withTurns(std::string_view kernel, const Use& use)
{
    const std::lock_guard lock(registryMutex());
    const auto [known, isNew] = immortal<std::unordered_map<wire::Id, Turns>>().try_emplace(hashOf(kernel));
    if (isNew) {
        known->second.isWanted = isAskedFor(std::string(kernel));
    }
    return use(known->second);
}

} // namespace

Pass takeTurn(std::string_view kernel)
{
    return withTurns(kernel, [](Turns& turns) {
        const bool isCounted = isCountedLaunch(++turns.launches);
        return !turns.isWanted   ? Pass::None
               : isCounted       ? Pass::Instructions
               : turns.isCounted ? turns.lacking
                                 : Pass::None;
    });
}

void takeBackTurn(std::string_view kernel)
{
    withTurns(kernel, [](Turns& turns) { --turns.launches; });
}

Pass lackingPass(std::string_view kernel)
{
    return withTurns(kernel, [](const Turns& turns) { return turns.lacking; });
}

void notePass(std::string_view kernel, Pass pass, std::int64_t hardwareNs)
{
    withTurns(kernel, [&](Turns& turns) {
        turns.isCounted = turns.isCounted || pass == Pass::Instructions;
        turns.hardwareNs = std::max(turns.hardwareNs, hardwareNs);
        if (pass == turns.lacking) {
            turns.lacking = pass == Pass::Hardware ? Pass::Samples : Pass::None;
        }
    });
}

std::int64_t expectedNsOf(std::string_view kernel)
{
    return withTurns(kernel, [](const Turns& turns) { return turns.hardwareNs; });
}

void giveUpOn(std::string_view kernel, std::string_view reason)
{
    withTurns(kernel, [](Turns& turns) { turns.isWanted = false; });
    if (!reason.empty()) {
        noteUncounted(kernel, reason);
    }
}

void noteLaunchByGraph(std::string_view kernel)
{
    if (withTurns(kernel, [](Turns& turns) {
            return !std::exchange(turns.wasInGraph, true) && turns.isWanted && !turns.isCounted;
        })) {
        noteUncounted(kernel, "A CUDA graph launched it, and only a kernel that is launched by itself can be counted.");
    }
}

} // namespace warpline::collect::cuda
