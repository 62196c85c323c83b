// Reads all the spools of a run into its recording, in transactions that a later recovery can go on from.
#pragma once

#include "model/capture/run_folder.h"
#include "model/capture/target_process.h"
#include "model/recording/catalogue.h"

#include <map>

namespace warpline {

struct Destination;
class SampleWriter;
class SpoolIngest;

/// Throws DatabaseError when the recording cannot be written. What was not committed is then still in the spools.
class Ingestor {
public:
    /// Spools are freed only when `database` is the folder's own, and not a copy of it. With `live`, other
    /// processes can read it meanwhile.
    Ingestor(const RunFolder& folder, const Path& database, bool live = false);
    Ingestor(const Ingestor&) = delete;
    Ingestor& operator=(const Ingestor&) = delete;
    ~Ingestor();

    Catalogue& catalogue();
    Database& database();
    SampleWriter& samples() { return *samples_; }

    /// Which events get rows. Call it before the first drain().
    void select(bool isProfile, const std::string& filter);

    /// Reads a bounded amount from each spool, and commits now and then. True when more is waiting.
    bool drain();

    /// Reads all that has been committed until now.
    void drainAll();

    /// Commits, and lets go of the spools of processes that have ended.
    void checkpoint();

    [[nodiscard]] bool hasLiveSpools() const;
    [[nodiscard]] bool targetIsRunning() const; ///< It may yet start a collector, even if it has none now.
    [[nodiscard]] bool isFinished() const;

    /// `exit` is missing when the recorder did not live to see it.
    void finish(const std::optional<TargetExit>& exit);

private:
    void discoverSpools();
    void commit();
    void savePauses();
    void countMissingChunks(std::uint64_t claimedChunks);
    void leaveWriteAheadLog();

    const RunFolder& folder_;
    bool freesSpools_;
    bool live_;
    std::uint64_t savedSwitches_ = 0;
    std::unique_ptr<Destination> destination_;
    std::unique_ptr<SampleWriter> samples_;
    std::map<Path, std::unique_ptr<SpoolIngest>> spools_;
    std::int64_t lastCheckpointNs_ = 0;
};

} // namespace warpline
