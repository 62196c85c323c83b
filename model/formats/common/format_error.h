// What ends the reading or writing of another tool's format.
#pragma once

#include <stdexcept>

namespace warpline::formats {

/// Its text follows the file's name: "has no anchor.xml."
class FormatError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace warpline::formats
