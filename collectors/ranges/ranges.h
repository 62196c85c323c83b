// Records the program's named ranges and marks, and opens the capture window for --range.
#pragma once

#include <cstdint>
#include <string_view>

namespace warpline::collect::ranges {

/// Each domain nests on its own. Both return the range's depth within its domain; pop returns -1 when none is open.
int push(const void* domain, std::string_view name, std::string_view element = {});
int pop(const void* domain);

/// A range that any thread may end.
std::uint64_t start(std::string_view name);
void end(std::uint64_t range);

void mark(std::string_view name);

} // namespace warpline::collect::ranges
