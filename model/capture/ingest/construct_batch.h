// Gathers one spool's constructs lane by lane. A program makes a hundred thousand a second, so none is looked up twice,
// and none needs sorting.
#pragma once

#include "model/capture/ingest/destination.h"
#include "model/core/flat_map.h"

#include <map>

namespace warpline {

class ConstructBatch {
public:
    ConstructBatch(Destination& destination, RowId process) : destination_(destination), process_(process) {}

    void add(const wire::Construct& record);
    void flush();

private:
    struct Site {
        wire::Id name;
        wire::Id stack;
        std::int32_t tid;
        std::uint16_t depth;

        [[nodiscard]] std::uint64_t hash() const
        {
            return name ^ stack ^ (static_cast<std::uint64_t>(tid) << 16U) ^ depth;
        }
        bool operator==(const Site&) const = default;
    };
    struct Rows {
        std::vector<ConstructEvent>* events = nullptr;
        RowId lane = 0;
        RowId name = 0;
        RowId stack = 0;
    };

    Destination& destination_;
    RowId process_;
    FlatMap<Site, Rows> sites_;
    std::map<RowId, std::vector<ConstructEvent>> lanes_;
    std::size_t count_ = 0;
};

} // namespace warpline
