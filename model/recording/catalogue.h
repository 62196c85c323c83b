// Finds or adds the rows that events refer to: names, processes, lanes, launch shapes and the like.
#pragma once

#include "model/core/bounded_cache.h"
#include "model/recording/database.h"

#include <array>

namespace warpline {

struct ProcessInfo {
    std::string host;
    std::int64_t pid = unknown;
    std::int64_t startTicks = unknown;
    std::int64_t rank = unknown;
    std::string command;
};

struct LaneKey {
    EventKind kind;
    RowId process = 0;
    RowId thread = 0;
    RowId stream = 0;
    std::int64_t depth = 0;
};

struct LaunchShape {
    RowId kernel = 0;
    std::array<std::int64_t, 3> items{unknown, unknown, unknown};
    std::array<std::int64_t, 3> block{unknown, unknown, unknown};
    std::int64_t registers = unknown;
    std::int64_t sharedBytes = unknown;
    std::int64_t privateBytes = unknown;
    std::int64_t instrumented = 0;
};

struct LaunchArgument {
    std::int64_t position;
    RowId buffer;
    std::int64_t readOnly;
};

class Catalogue {
public:
    explicit Catalogue(Database& database) : database_(database) {}

    RowId name(const std::string& text);
    RowId process(const ProcessInfo& info);
    RowId thread(RowId process, std::int64_t tid, std::string_view threadName);
    RowId lane(const LaneKey& key);
    RowId callPath(RowId parent, RowId name);
    RowId kernelSource(const std::string& text);

    /// These two, like callPath(), may add a second row for what they have not seen for a long time; nothing relies on
    /// there being one.
    RowId shape(const LaunchShape& shape);
    RowId argumentList(std::span<const LaunchArgument> arguments);

    template <typename Value>
    void setProperty(std::string_view key, const Value& value)
    {
        database_.run("INSERT OR REPLACE INTO property VALUES(?, ?)", key, value);
    }
    void addLoss(std::string_view loss, std::int64_t count);
    void addWarning(std::string_view message);

private:
    template <typename Element>
    const std::string& keyOf(std::span<const Element> elements)
    {
        return key_.assign(reinterpret_cast<const char*>(elements.data()), elements.size_bytes());
    }

    Database& database_;
    std::string key_;
    BoundedCache<std::string, RowId> names_;
    BoundedCache<std::string, RowId> lanes_;
    BoundedCache<std::string, RowId> paths_;
    BoundedCache<std::string, RowId> shapes_;
    BoundedCache<std::string, RowId> argumentLists_;
};

} // namespace warpline
