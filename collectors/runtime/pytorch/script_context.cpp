#include "collectors/runtime/pytorch/script_context.h"

#include "collectors/runtime/definitions.h"
#include "collectors/runtime/python_frames.h"
#include "collectors/runtime/registry.h"

#include <algorithm>
#include <atomic>

namespace warpline::collect {

struct pytorch::ForwardPlace {
    std::uint64_t hash;
    std::vector<ScriptFrame> frames;
    const Scope* scope;
};

namespace {

using pytorch::ForwardPlace;
using pytorch::Scope;

constexpr std::size_t mostPlaces = 100'000;

/// What is differentiable and outside all modules, between a module's forward pass and the backward pass, is the loss.
std::atomic<bool> hasRunModule;
thread_local std::uint64_t framesOfLoss = 0;

const Scope* lossScope()
{
    static const Scope* const scope = pytorch::scopeFor(nullptr, "Loss", "loss", "");
    return scope;
}

bool contains(std::string_view text, std::initializer_list<std::string_view> parts)
{
    return std::ranges::any_of(parts, [text](auto part) { return text.find(part) != std::string_view::npos; });
}

/// For PyTorch's functions that are no methods.
const Scope* scopeByFunction(std::span<const ScriptFrame> frames)
{
    for (const ScriptFrame& frame : frames) {
        if (contains(frame.file, {"/torch/optim/", "/torch/nn/utils/clip_grad.py", "/amp/grad_scaler.py"})) {
            return pytorch::scopeFor(nullptr, "Optimiser", "optimiser", "");
        }
        // `backward` starts with the gradient of the loss.
        if ((frame.file.ends_with("/torch/nn/functional.py") &&
             contains(frame.function, {"loss", "entropy", "kl_div"})) ||
            (frame.file.ends_with("/torch/autograd/__init__.py") && frame.function == "_make_grads")) {
            return lossScope();
        }
    }
    return nullptr;
}

const ForwardPlace* notePlace()
{
    const std::uint64_t framesHash = hashPythonFrames();
    if (framesHash == 0) {
        return nullptr;
    }
    const Scope* scope = pytorch::currentScope();
    if (scope != nullptr) {
        hasRunModule.store(true, std::memory_order_relaxed);
    } else if (hasRunModule.load(std::memory_order_relaxed)) {
        scope = lossScope();
    }
    framesOfLoss = scope == lossScope() ? framesHash : 0;

    const std::uint64_t hash = mix(framesHash, scope != nullptr ? scope->id : 0);
    // A node is made for every operator, and the map would cost each a lock and several misses in the cache.
    static std::array<std::atomic<const ForwardPlace*>, 4096> recent;
    auto& slot = recent[hash % recent.size()];
    if (const ForwardPlace* known = slot.load(std::memory_order_acquire); known != nullptr && known->hash == hash) {
        return known;
    }
    auto& places = immortal<std::unordered_map<std::uint64_t, ForwardPlace>>();
    {
        const std::lock_guard lock(registryMutex());
        if (const auto found = places.find(hash); found != places.end() || places.size() >= mostPlaces) {
            return slot = found != places.end() ? &found->second : nullptr;
        }
    }
    ForwardPlace place{hash, pythonFrames(), scope};
    place.scope = scope != nullptr ? scope : scopeByFunction(place.frames);
    const std::lock_guard lock(registryMutex());
    return &places.try_emplace(hash, std::move(place)).first->second;
}

bool usesTorch(std::uint64_t loadedLibraries)
{
    static std::atomic<std::uint64_t> librariesSeen;
    static std::atomic<bool> isLooking;
    static std::atomic<bool> isLoaded;
    if (librariesSeen.load(std::memory_order_relaxed) != loadedLibraries && !isLooking.exchange(true)) {
        librariesSeen = loadedLibraries;
        isLoaded = pytorch::watchAutograd(notePlace);
        isLooking = false;
    }
    return isLoaded.load(std::memory_order_relaxed);
}

/// The engine runs some backward passes on the thread that asked for them, below the frames that asked.
bool startsBackwardPass(const ScriptFrame& frame)
{
    return frame.file.ends_with("/torch/autograd/graph.py") || frame.file.ends_with("/torch/autograd/__init__.py");
}

bool callsModule(const ScriptFrame& frame)
{
    return frame.function == "_call_impl";
}

wire::Frame scopeFrame(std::string_view content)
{
    return {.moduleOrFile = intern(content), .scriptFunction = wire::scopeMark};
}

} // namespace

ScriptContext::ScriptContext(std::uint64_t loadedLibraries) : framesHash_(hashPythonFrames())
{
    usesTorch_ = runsPython() && usesTorch(loadedLibraries);
    if (!usesTorch_) {
        return;
    }
    node_ = pytorch::runningNode();
    if (node_.exists) {
        hasRunModule.store(false, std::memory_order_relaxed);
    }
    scope_ = framesHash_ != 0 ? pytorch::currentScope() : nullptr;
    if (scope_ == nullptr && framesHash_ != 0 && framesHash_ == framesOfLoss) {
        scope_ = lossScope();
    }
}

std::uint64_t ScriptContext::hash() const
{
    const std::uint64_t place = node_.place != nullptr ? node_.place->hash : node_.exists ? 1 : 0;
    return usesTorch_ ? mix(mix(framesHash_, scope_ != nullptr ? scope_->id : 0), place) : framesHash_;
}

void ScriptContext::appendTo(std::vector<wire::Frame>& frames) const
{
    std::vector<ScriptFrame> script = pythonFrames();
    const Scope* scope = scope_ != nullptr || !usesTorch_ ? scope_ : scopeByFunction(script);
    // A checkpoint runs modules again during the backward pass, and those keep their own place.
    const auto outside = std::ranges::find_if(script, startsBackwardPass);
    if (node_.place != nullptr && std::none_of(script.begin(), outside, callsModule)) {
        script.erase(outside, script.end());
        script.insert(script.end(), node_.place->frames.begin(), node_.place->frames.end());
        scope = node_.place->scope;
    }
    for (const ScriptFrame& frame : script) {
        frames.push_back({.moduleOrFile = intern(frame.file),
                          .addressOrLine = static_cast<std::uint64_t>(frame.line),
                          .scriptFunction = intern(frame.function)});
    }
    if (node_.exists) {
        frames.push_back(scopeFrame(wire::backwardScope));
    }
    for (; scope != nullptr; scope = scope->parent) {
        frames.push_back(scopeFrame(scope->content));
    }
}

} // namespace warpline::collect
