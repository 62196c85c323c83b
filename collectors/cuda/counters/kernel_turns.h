// Which launch of a CUDA kernel gets which instrument.
#pragma once

#include <cstdint>
#include <string_view>

namespace warpline::collect::cuda {

enum class Pass : std::uint8_t { None, Instructions, Hardware, Samples };

/// Call it once for each launch. Launches that are not counted get the passes that the kernel still lacks.
Pass takeTurn(std::string_view kernel);

/// For a launch that the driver refused.
void takeBackTurn(std::string_view kernel);

/// Hardware or Samples, which each kernel gets once. Else None.
Pass lackingPass(std::string_view kernel);

void notePass(std::string_view kernel, Pass pass, std::int64_t hardwareNs);

/// As the Hardware pass saw it, or 0.
std::int64_t expectedNsOf(std::string_view kernel);

/// Leaves its later launches alone, and records the reason unless that is empty.
void giveUpOn(std::string_view kernel, std::string_view reason);

void noteLaunchByGraph(std::string_view kernel);

} // namespace warpline::collect::cuda
