// Reads the PyTorch operator that made a call off its native call stack.
#pragma once

#include "model/symbols/source_frame.h"

#include <span>

namespace warpline {

/// "aten::linear" or "AddmmBackward0": what the script or the autograd engine asked for. Empty where there is none.
/// `stack` is innermost first, with the interpreter's own frames.
std::string torchOperatorOf(std::span<const SourceFrame> stack);

/// A file that torch.compile wrote.
bool isCompiledByTorch(std::string_view path);

} // namespace warpline
