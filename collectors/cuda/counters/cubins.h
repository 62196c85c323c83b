// Keeps the machine code of the loaded modules, which CUPTI shows only while they load.
#pragma once

#include "collectors/cuda/cupti_library.h"
#include "collectors/wire/records.h"

#include <map>

namespace warpline::collect::cuda {

void keepCubin(const CUpti_ModuleResourceData& module);
void dropCubin(const CUpti_ModuleResourceData& module);

/// Whether a loaded kernel of this name may reach printf, malloc or another function of the driver's, or calls through
/// a pointer.
bool mayCallOut(std::string_view kernel);

/// Defines functions as wire/instructions.h describes them, each with its cubin.
class FunctionIds {
public:
    wire::Id of(std::uint64_t cubinCrc, const char* name);

private:
    std::map<std::pair<std::uint64_t, std::string_view>, wire::Id> known_;
};

} // namespace warpline::collect::cuda
