// What importers fill, in any order and on each file's own clock. import_writer.h makes a recording of it.
#pragma once

#include "model/formats/common/event_sorter.h"
#include "model/recording/catalogue.h"
#include "model/symbols/source_frame.h"

#include <deque>
#include <map>

namespace warpline::formats {

inline constexpr std::size_t longestName = std::size_t{1} << 20U;
inline constexpr std::size_t mostTracks = 1'000'000;
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
inline constexpr std::int64_t mostEventsFromSums = 20'000; // Or a few bytes would look like a hang.
#else
inline constexpr std::int64_t mostEventsFromSums = 20'000'000;
#endif

/// One file, and what its importer has found out about it as a whole.
struct StagedInput {
    std::string name;
    std::string format;
    std::string command;
    std::string family;      ///< Inputs of one family are parts of one run, and share processes and devices.
    Nanoseconds clockNs = 0; ///< What its times count from: since 1970, where the file says.
    std::optional<Nanoseconds> originNs; ///< Where the run began and ended, if not with its events.
    std::optional<Nanoseconds> endNs;
    bool hasClock = true; ///< Without one, its events are laid end to end.
    bool hasSums = false;
    bool holdsKernels = false; ///< The format would have them, so that none means none.
    bool holdsTransfers = false;
    bool isComplete = true;
    std::vector<std::string> warnings;
    std::map<std::string, std::int64_t> losses;

    Nanoseconds firstNs = INT64_MAX; ///< Of those that are not at 0.
    Nanoseconds lastNs = INT64_MIN;
    std::int64_t eventsAtZero = 0;
    std::int64_t events = 0;
    std::int64_t copiesWithoutSize = 0;
    std::int64_t launchesWithoutDuration = 0;

    /// Events at 0 lie so far from all others that 0 must stand for "no time".
    [[nodiscard]] bool zeroIsMissing() const;
};

struct StagedProcess : ProcessInfo {
    std::size_t input = 0;
};

struct StagedDevice {
    std::int64_t number = unknown;
    std::map<std::string, std::string> features; ///< As `device_features` has them.
};

/// A thread, or else a stream.
struct StagedTrack {
    Index process = 0;
    std::int64_t number = unknown;
    bool isStream = false;
    Index device = 0;
    std::string name;
};

struct StagedShape : LaunchShape {
    /// `grid` counts blocks.
    void setGrid(const std::array<std::int64_t, 3>& grid);
};

/// A profile's sums for one call path on one track.
struct StagedCallPath {
    Index parent;
    Index name;
    Index file;
    std::int64_t line;
};
struct StagedCallTotal {
    Index path;
    Index track;
    std::int64_t visits;
    Nanoseconds selfNs;
    Nanoseconds totalNs;
};

class Staging {
public:
    explicit Staging(const Path& scratchStem);

    void beginInput(std::string name, std::string format);
    void endInput();
    StagedInput& input() { return inputs.back(); }

    /// Each of these finds or adds. `key` tells apart what has no number of its own, or the same.
    Index name(std::string_view text);
    Index process(std::int64_t pid, std::string_view key = {});
    Index device(std::int64_t number);
    Index thread(Index process, std::int64_t tid, std::string_view key = {});
    Index stream(Index process, Index device, std::int64_t number);
    Index shape(Index kernel, StagedShape shape);
    Index stack(std::vector<SourceFrame> innermostFirst);

    /// An event with no start is counted as lost, unless the input has no clock.
    void add(StagedEvent event);

    /// A beginning, or a Role::End. Those with the same `link` are paired in order of time.
    void addEdge(StagedEvent edge);

    /// For a format that has only sums: `count` events that together have the duration and the bytes of `sum`.
    void addSum(StagedEvent sum, std::int64_t count);

    /// For an event that is added later than those which follow it in its file.
    std::uint32_t nextOrder() { return ++order_; }

    /// One of ownFactsOf() in exporter.h.
    void takeOwnFact(std::string_view key, std::string_view value);

    void lose(const std::string& loss, std::int64_t count = 1) { input().losses[loss] += count; }
    void warn(std::string afterTheFilesName);

    std::deque<StagedInput> inputs;
    std::deque<std::string> names{""};
    std::deque<StagedProcess> processes{1};
    std::deque<StagedDevice> devices{1};
    std::deque<StagedTrack> tracks{1};
    std::vector<StagedShape> shapes{1}; ///< Their `kernel` is the raw name.
    std::vector<std::vector<SourceFrame>> stacks{1};
    std::vector<StagedCallPath> callPaths{1};
    std::vector<StagedCallTotal> callTotals;
    EventSorter events;

private:
    bool admit(StagedEvent& event);
    void pairEdges();
    Index track(const std::string& key, StagedTrack track);
    [[nodiscard]] std::string family() const;

    Path stem_;
    std::optional<EventSorter> edges_;
    std::unordered_map<std::string_view, Index> nameIndex_;
    std::unordered_map<std::string, Index> index_; ///< Of the other lists, each under its own letter.
    std::uint32_t order_ = 0;
    Nanoseconds untimedNs_ = 0;
    std::int64_t eventsFromSums_ = 0;
};

/// The counters for what an input has and the recording does not.
namespace loss {
inline constexpr const char* noTime = "events-without-time";
inline constexpr const char* malformed = "malformed-events";
inline constexpr const char* noBeginning = "ends-without-beginning";
} // namespace loss

} // namespace warpline::formats
