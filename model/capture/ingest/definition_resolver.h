// Turns the collectors' definitions into rows of the recording, each on its first use.
#pragma once

#include "model/capture/ingest/stack_writer.h"

namespace warpline {

/// Each function gives 0 for the id 0, but for device(), whose rows count from 0 and which gives `unknown`.
class DefinitionResolver {
public:
    DefinitionResolver(Database& database, Catalogue& catalogue);

    DefinitionStore& store() { return store_; }

    RowId name(wire::Id id);
    RowId callName(wire::Id id, wire::CallCategory category);
    RowId stack(wire::Id id);
    struct Sampled {
        RowId stack;
        RowId name;
    };
    Sampled sampled(std::span<const wire::Frame> frames);
    RowId sourceFile(const SourceFrame& frame) { return stacks_.sourceFile(frame); }
    std::int64_t device(wire::Id id);
    RowId context(wire::Id id, RowId process);
    RowId stream(wire::Id id, RowId process);
    RowId build(wire::Id id, RowId process, Nanoseconds originNs);
    RowId kernel(wire::Id id, RowId process, Nanoseconds originNs);
    RowId kernelName(wire::Id id);

private:
    using Role = DefinitionStore::Role;

    template <typename Make>
    RowId fromProperties(wire::Id id, Role role, const Make& make)
    {
        return id == 0 ? 0 : store_.resolve(id, role, [&] { return make(PropertyList(store_.content(id))); });
    }

    Database& database_;
    Catalogue& catalogue_;
    DefinitionStore store_;
    StackWriter stacks_;
};

} // namespace warpline
