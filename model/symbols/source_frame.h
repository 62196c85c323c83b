// One level of a call stack, in the terms of the source.
#pragma once

#include <string>

namespace warpline {

/// What is not known is empty, or 0.
struct SourceFrame {
    std::string function;
    std::string module; ///< Empty for a script's frame.
    std::string file;
    int line = 0;
    bool inlined = false;
};

} // namespace warpline
