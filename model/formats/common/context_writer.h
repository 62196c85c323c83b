// Writes the call stacks of imported calls, and the PyTorch modules and operators that they were made in.
#pragma once

#include "model/core/flat_map.h"
#include "model/formats/common/staging.h"

namespace warpline::formats {

/// Where a thread is.
struct Context {
    Index frame = 0; ///< The innermost Python frame, as a node of the tree of frames.
    Index torchOperator = 0;
    RowId scope = 0;
    bool isBackward = false;
};

class ContextWriter {
public:
    ContextWriter(const Staging& staging, Database& database, Catalogue& catalogue);

    /// Within a range that begins in `outer`. Ranges must come in order of time.
    Context enter(Context outer, const StagedEvent& range, Index process);

    RowId stackOf(const Context& context);
    RowId stackOf(Index staged);
    RowId nameOf(Index staged);
    RowId fileOf(const std::string& path);

private:
    struct Pair {
        std::int64_t first;
        std::int64_t second;

        [[nodiscard]] std::uint64_t hash() const
        {
            return (static_cast<std::uint64_t>(first) << 29U) ^ static_cast<std::uint64_t>(second);
        }
        bool operator==(const Pair&) const = default;
    };

    Context enterPython(Context context, Index name);
    Context enterOperator(Context context, const StagedEvent& range, Index process);
    RowId scope(RowId parent, Index name, const char* type, std::string_view title);
    RowId write(std::span<const SourceFrame> frames);

    const Staging& staging_;
    Database& database_;
    Catalogue& catalogue_;
    std::vector<RowId> names_;
    std::vector<RowId> stagedStacks_;
    std::vector<std::pair<Index, Index>> frames_{1}; ///< Each one's caller and name.
    FlatMap<Pair, Index> frameIndex_;
    FlatMap<Pair, RowId> scopes_;
    FlatMap<Pair, RowId> stacks_;
    FlatMap<Pair, Context> forward_;
    std::unordered_map<std::string, RowId> frameRows_;
};

} // namespace warpline::formats
