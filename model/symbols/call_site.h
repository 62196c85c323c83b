// Tells the user's own code from libraries, headers and generated stubs.
#pragma once

#include "model/symbols/source_frame.h"

#include <optional>
#include <span>

namespace warpline {

/// A module or a source file of the system's, a vendor's or a Python package's.
bool isInstalled(std::string_view path);

/// Warpline's collectors, CUPTI, the CUDA driver and the OpenCL loader: what lies between a call and its recording.
bool isPlumbing(std::string_view module);

/// An OpenMP or OpenACC runtime, and Warpline's collectors that such a one calls.
bool isDirectiveRuntime(std::string_view module);
bool collectsDirectives(std::string_view module);

/// The function of a frame that is only a directive's file and line.
inline constexpr std::string_view directiveFunction = "(directive)";

/// "[libfoo.so]", for code that has no symbol.
std::string namelessCodeIn(std::string_view module);

bool isPythonInterpreter(std::string_view module);
bool isLanguageRuntime(std::string_view module);

/// It has a line, and is neither in an installed library nor in one of its headers.
bool isOwnCode(const SourceFrame& frame);

/// The position of the innermost frame of the user's own code, in a stack that is innermost first.
std::optional<std::size_t> findCallSite(std::span<const SourceFrame> stack);

} // namespace warpline
