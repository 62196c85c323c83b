// The part of a call stack that lies in a script: its Python frames and, under PyTorch, its place in the model.
#pragma once

#include "collectors/runtime/pytorch/autograd.h"
#include "collectors/runtime/pytorch/modules.h"

#include <vector>

namespace warpline::collect {

class ScriptContext {
public:
    /// `loadedLibraries` counts all that the process has ever loaded.
    explicit ScriptContext(std::uint64_t loadedLibraries);

    [[nodiscard]] std::uint64_t hash() const;

    /// Script frames, and then scopes. A backward pass gets those of its forward pass.
    void appendTo(std::vector<wire::Frame>& frames) const;

private:
    std::uint64_t framesHash_;
    bool usesTorch_ = false;
    const pytorch::Scope* scope_ = nullptr;
    pytorch::RunningNode node_;
};

} // namespace warpline::collect
