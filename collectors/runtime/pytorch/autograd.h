// Watches PyTorch's autograd, so that a backward kernel can be tied to the place of its forward pass.
//
// Each node of the graph draws a number as it is made, through an exported function, and the engine tells which node
// it is running. That costs far less than an observer of every operator, and needs no code built for the version.
#pragma once

#include <cstdint>

namespace warpline::collect::pytorch {

struct ForwardPlace;

/// Call it whenever libraries have been loaded. `onNode` runs as each node is made. False where PyTorch is not loaded.
bool watchAutograd(const ForwardPlace* (*onNode)());

struct RunningNode {
    bool exists = false;
    const ForwardPlace* place = nullptr; ///< Null where it was not seen being made.
};

RunningNode runningNode();

/// For a collector of kernels. PyTorch's call for a new node can lead to only one collector, and that of OpenMP would
/// mostly be there first.
void claimForwardPasses();

} // namespace warpline::collect::pytorch
