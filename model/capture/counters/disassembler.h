// Has NVIDIA's nvdisasm read a cubin, since the encoding of SASS is not published.
#pragma once

#include "model/core/files.h"
#include "model/core/result.h"
#include "model/kernels/sass_listing.h"

#include <set>

namespace warpline {

/// WARPLINE_NVDISASM, else on PATH, in a CUDA toolkit, or among the packages of a Python on PATH.
Result<Path> findDisassembler();

/// Of the functions with these mangled names. Several threads may call it at once.
Result<std::map<std::string, SassFunction>> disassemble(const Path& disassembler, std::string cubin,
                                                        const std::set<std::string>& functions);

} // namespace warpline
