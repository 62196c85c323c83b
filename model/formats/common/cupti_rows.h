// What the databases of Nsight Systems and nvprof share, since both store CUPTI's records.
#pragma once

#include "model/formats/common/foreign_database.h"

namespace warpline::formats {

StagedShape cuptiShape(const ForeignRow& row);
Direction directionOfCuptiCopy(std::int64_t kind);

/// Of the copy's end on the host. `pageableKind` is the file's number for it, after which pinned memory comes.
HostMemory hostMemoryOfCopy(Direction direction, const ForeignRow& row, std::int64_t pageableKind);

void describeCuptiDevice(StagedDevice& device, const ForeignRow& row, std::string_view name);

} // namespace warpline::formats
