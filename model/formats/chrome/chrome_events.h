// Stages the events of a Chrome trace, in the dialects of Chrome, Kineto, rocprof and Warpline.
#pragma once

#include "model/formats/common/json_records.h"
#include "model/formats/common/staging.h"

namespace warpline::formats {

class ChromeEvents {
public:
    explicit ChromeEvents(Staging& staging);

    static JsonPaths paths();
    void add(const JsonRecord& event);

    /// PyTorch's profiler wrote it.
    void markAsKineto();
    void finish(std::int64_t rank, const std::string& host);

private:
    /// A pair of the file's pid and tid.
    struct Row {
        std::string pid;
        std::string tid;
        std::string name;
        Index track = 0;
    };

    Row& rowOf(const JsonRecord& event);
    Index processOf(const std::string& pid);
    Index threadOf(const JsonRecord& event);
    Index sideThreadOf(const JsonRecord& event);
    Index streamOf(const JsonRecord& event);
    Index siteOf(const JsonRecord& event);
    static std::int64_t keyOf(std::string_view key);
    void addMetadata(const JsonRecord& event);
    void addOwnMetadata(const JsonRecord& event);
    void addSlice(const JsonRecord& event, StagedEvent staged);
    void addRocprofSlice(const JsonRecord& event, StagedEvent staged);
    void addWork(const JsonRecord& event, StagedEvent staged);
    void addEdge(const JsonRecord& event, StagedEvent staged, char phase);
    void addInstant(const JsonRecord& event, StagedEvent staged);
    void addFlow(const JsonRecord& event, StagedEvent staged, char phase);

    Staging& staging_;
    Index owner_;      ///< Stands for the process of the devices' work, which events do not name.
    Index caller_ = 0; ///< Takes its place in the end: that of the first call, or else of the first range.
    bool hasCalls_ = false;
    Index firstTrack_;
    bool isKineto_ = false;
    bool isAmd_ = false;
    std::map<std::string, Row> rows_;
    Row* latestRow_ = nullptr;
    std::unordered_map<std::string, Index> processes_;
    std::unordered_map<std::string, std::string> processNames_;
    std::map<std::string, std::int64_t> passedOver_;
};

} // namespace warpline::formats
