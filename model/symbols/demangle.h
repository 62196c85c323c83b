// Turns linker names into the names that their authors wrote.
#pragma once

#include <string>

namespace warpline {

/// A name that is not mangled comes back as it is. Unlike the C++ runtime's, this has no limit on length.
std::string demangle(const std::string& name);

} // namespace warpline
