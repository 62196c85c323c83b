// Redirects the calls that loaded code makes to a function of another library.
#pragma once

#include <span>
#include <string_view>

namespace warpline::collect {

struct WatchedImport {
    std::string_view name;
    void* original;
    void* standIn;
    bool alsoOwnCalls = false; ///< Those that the function's own library makes.
};

/// Rewrites the import slots that lead to `original`, or will. Libraries that are loaded later are not affected.
void watchImports(std::span<const WatchedImport> imports);

} // namespace warpline::collect
