// What the names of directives and of kernels say of their time.
#pragma once

#include <algorithm>
#include <string_view>

namespace warpline {

/// A construct is named after its runtime and its kind: "omp parallel", "acc enter data".
struct DirectiveName {
    explicit DirectiveName(std::string_view name)
    {
        // A runtime's own name may have blanks, but then it is neither of these.
        const std::size_t blank = name.starts_with("omp ") || name.starts_with("acc ") ? 3 : name.rfind(' ');
        api = name.substr(0, blank == std::string_view::npos ? 0 : blank);
        kind = name.substr(blank + 1);
    }

    std::string_view api;
    std::string_view kind;

    [[nodiscard]] bool isWait() const
    {
        return isAnyOf({"barrier", "taskwait", "taskgroup", "lock", "doacross", "wait"});
    }

    /// All threads of a team visit it together.
    [[nodiscard]] bool isTeams() const { return isAnyOf({"parallel", "loop", "sections", "barrier"}); }

    /// The code inside it is not beneath it on the call stack.
    [[nodiscard]] bool encloses() const
    {
        return isAnyOf({"loop", "sections", "single", "taskloop", "critical", "ordered", "atomic", "data"});
    }

    [[nodiscard]] bool isAnyOf(std::initializer_list<std::string_view> kinds) const
    {
        return std::ranges::find(kinds, kind) != kinds.end();
    }
};

/// NCCL's and RCCL's kernels move data between ranks, and spin until the other ranks have come.
inline bool isCommunicationKernel(std::string_view name)
{
    name.remove_prefix(name.starts_with("void ") ? 5 : 0);
    return name.starts_with("nccl") || name.starts_with("rccl");
}

inline bool isMpiFunction(std::string_view name)
{
    return name.starts_with("MPI_") || name.starts_with("PMPI_");
}

} // namespace warpline
