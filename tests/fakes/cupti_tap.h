// What the parts of the tap share.
#pragma once

#include "cupti_tape.h"

#include <string_view>

namespace tape {

void* realFunction(const char* name);

void write(Entry entry, Type type, std::string_view name = {}, const void* record = "");

} // namespace tape

#define REAL(name) reinterpret_cast<decltype(&(name))>(tape::realFunction(#name))

/// Passes a function through. None has more than four parameters.
#define PASS(name)                                                                                                     \
    int pass_##name(void* first, void* second, void* third, void* fourth) asm(#name);                                  \
    int pass_##name(void* first, void* second, void* third, void* fourth)                                              \
    {                                                                                                                  \
        return reinterpret_cast<decltype(&pass_##name)>(tape::realFunction(#name))(first, second, third, fourth);      \
    }
