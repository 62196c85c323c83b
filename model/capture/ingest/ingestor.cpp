#include "model/capture/ingest/ingestor.h"

#include "collectors/wire/process_start.h"
#include "model/capture/cluster/pairing.h"
#include "model/capture/counters/kernel_counts.h"
#include "model/capture/counters/machine_counts.h"
#include "model/capture/ingest/spool_ingest.h"
#include "model/capture/probes/probe_run.h"
#include "model/capture/sampling/sample_writer.h"
#include "model/capture/verdict.h"
#include "model/core/progress.h"
#include "model/recording/schema.h"

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

namespace warpline {
namespace {

// What is not committed is still in the spools, so only a window that follows the run needs commits often.
constexpr std::int64_t liveIntervalNs = 250'000'000;
constexpr std::int64_t checkpointIntervalNs = 1'000'000'000;
constexpr int keptHeapBytes = 8 << 20;

constexpr const char* captureTables = R"sql(
CREATE TABLE capture_spool(id INTEGER PRIMARY KEY, file TEXT UNIQUE, collector TEXT, process, buffer_base, concluded,
                           next_chunk, cursors, open_spans, early_ends);
CREATE TABLE capture_definition(id, offset, bytes, UNIQUE(id, offset));
CREATE TABLE capture_resolved(id INTEGER PRIMARY KEY, row);
CREATE TABLE capture_measurement(launch INTEGER PRIMARY KEY, name, counts, samples);
)sql";

constexpr const char* cleanUp = R"sql(
DROP TABLE capture_spool;
DROP TABLE capture_definition;
DROP TABLE capture_resolved;
DROP TABLE capture_measurement;
DROP TABLE capture_call_run;
DROP TABLE capture_counted_run;
DELETE FROM buffer WHERE allocated_ns IS NULL; -- A forked child released what its parent had allocated.
DELETE FROM property WHERE key IN ('obstacle', 'elapsed_ns', 'is_part');
PRAGMA incremental_vacuum;
COMMIT;
)sql";

/// Each live process needs a descriptor. It is raised here and not earlier, or the target would inherit it.
void allowManySpools()
{
    if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < limit.rlim_max) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

} // namespace

Ingestor::Ingestor(const RunFolder& folder, const Path& database, bool live)
    : folder_(folder), freesSpools_(database == folder.databasePath()), live_(live),
      destination_(std::make_unique<Destination>(database, folder.control())),
      samples_(std::make_unique<SampleWriter>(*destination_))
{
    // Each batch would otherwise give its memory back to the system, and fault it in again.
    mallopt(M_MMAP_THRESHOLD, keptHeapBytes);
    mallopt(M_TRIM_THRESHOLD, keptHeapBytes);
    prepareForWriting(destination_->database, live);
    if (!destination_->database.integer("SELECT 1 FROM sqlite_schema")) {
        createSchema(destination_->database);
        destination_->database.execute(captureTables);
        CallIndex::createTables(destination_->database);
    }
    destination_->loadSelection();
    // The database has checksums, and the control block has none.
    if (const auto originNs = destination_->database.integer("SELECT value FROM property WHERE key = 'origin_ns'")) {
        folder.control().originNs = *originNs;
    }
}

void Ingestor::select(bool isProfile, const std::string& filter)
{
    catalogue().setProperty("mode", std::string_view(isProfile ? "profile" : "trace"));
    catalogue().setProperty("filter", filter);
    destination_->loadSelection();
}

Ingestor::~Ingestor() = default;

Database& Ingestor::database()
{
    return destination_->database;
}

Catalogue& Ingestor::catalogue()
{
    return destination_->catalogue;
}

bool Ingestor::isFinished() const
{
    return !destination_->database.integer("SELECT 1 FROM sqlite_schema WHERE name = 'capture_spool'");
}

void Ingestor::discoverSpools()
{
    std::vector<std::pair<std::int64_t, Path>> found;
    for (const auto& entry : std::filesystem::directory_iterator(folder_.path())) {
        const Path& path = entry.path();
        if (path.extension() == wire::spoolExtension && !spools_.contains(path) &&
            !destination_->database.integer("SELECT concluded FROM capture_spool WHERE file = ?",
                                            path.filename().string())) {
            allowManySpools();
            found.emplace_back(SpoolReader(path, {}).header().createdNs, path);
        }
    }
    std::ranges::sort(found); // So that processes are numbered as they started, and keep their last command.
    for (const auto& [createdNs, path] : found) {
        spools_[path] = std::make_unique<SpoolIngest>(*destination_, *samples_, path);
    }
}

bool Ingestor::drain()
{
    discoverSpools();
    bool more = false;
    for (const auto& [path, spool] : spools_) {
        more = spool->drain() || more;
    }
    const wire::Control& control = folder_.control();
    const bool crowded = control.claimedChunks >= control.freedChunks + (control.backlogLimitChunks / 2);
    if (crowded || wire::nowNs() - lastCheckpointNs_ > (live_ ? liveIntervalNs : checkpointIntervalNs)) {
        checkpoint();
    }
    return more;
}

void Ingestor::drainAll()
{
    const wire::Control& control = folder_.control();
    const auto backlog = [&control] { return static_cast<std::int64_t>(control.claimedChunks - control.freedChunks); };
    const std::int64_t chunks = backlog();
    // The first round may only finish snapshots that were taken earlier.
    for (int round = 0; round < 2; ++round) {
        discoverSpools();
        for (const auto& [path, spool] : spools_) {
            while (spool->drain()) {
                if (wire::nowNs() - lastCheckpointNs_ > liveIntervalNs) {
                    commit();
                    reportProgress(chunks - backlog(), chunks);
                    throwIfCancelled();
                }
            }
        }
    }
}

void Ingestor::savePauses()
{
    const wire::Control& control = folder_.control();
    const std::uint64_t switches = control.pauseSwitches;
    const std::uint64_t ring = control.switchedAtNs.size();
    const auto timeOf = [&](std::uint64_t index) {
        const std::int64_t clockNs = control.switchedAtNs[index % ring];
        return index < switches && Destination::isSane(clockNs) ? destination_->sinceOrigin(clockNs) : unknown;
    };
    const std::uint64_t oldest = switches > ring ? switches - ring + 1 : 0;
    for (std::uint64_t index = std::max(savedSwitches_, oldest) / 2 * 2; index < switches; index += 2) {
        destination_->database.run("INSERT OR REPLACE INTO pause VALUES(?, ?)", timeOf(index), timeOf(index + 1));
    }
    savedSwitches_ = switches;
}

/// A finished recording is one file, which opens on a read-only disk too. The window lets go of it within seconds;
/// where another reader does not, a copy takes its place.
void Ingestor::leaveWriteAheadLog()
{
    constexpr int mostTries = 400;
    Database& database = destination_->database;
    database.execute("PRAGMA busy_timeout = 0");
    for (int tries = 0; tries < mostTries; ++tries) {
        try {
            database.execute("PRAGMA journal_mode = DELETE");
            return;
        } catch (const DatabaseError& error) {
            if (!error.isBusy) {
                throw;
            }
            usleep(10'000);
        }
    }
    const Path draft = folder_.copyPath() += ".part";
    database.run("VACUUM INTO ?", draft.string());
    std::filesystem::rename(draft, folder_.copyPath());
}

void Ingestor::commit()
{
    savePauses();
    if (live_ && folder_.control().originNs != 0) {
        destination_->catalogue.setProperty("elapsed_ns", destination_->sinceOrigin(wire::nowNs()));
    }
    for (const auto& [path, spool] : spools_) {
        spool->savePosition();
    }
    samples_->flush();
    destination_->events.saveTotals();
    destination_->database.execute("COMMIT; BEGIN");
    for (const auto& [path, spool] : spools_) {
        folder_.control().freedChunks += freesSpools_ ? spool->freeChunks() : 0;
    }
    lastCheckpointNs_ = wire::nowNs();
}

void Ingestor::checkpoint()
{
    for (const auto& [path, spool] : spools_) {
        if (spool->isExhausted()) {
            spool->conclude(std::nullopt);
        }
    }
    commit();
    std::erase_if(spools_, [this](const auto& entry) {
        if (std::error_code ignored; entry.second->isExhausted() && freesSpools_) {
            std::filesystem::remove(entry.first, ignored);
        }
        return entry.second->isExhausted();
    });
}

bool Ingestor::hasLiveSpools() const
{
    return std::ranges::any_of(spools_, [](const auto& entry) { return entry.second->writerIsAlive(); });
}

bool Ingestor::targetIsRunning() const
{
    Query target = destination_->database.query("SELECT pid, start_ticks FROM process WHERE id = 1");
    if (!target.next()) {
        return false;
    }
    const std::string folder = "/proc/" + target.text(0);
    return access((folder + "/exe").c_str(), F_OK) == 0 &&
           std::cmp_equal(wire::processStartTicks((folder + "/stat").c_str()), target.integer(1));
}

/// Those that were wiped, or cut off with the end of their file. A recorder that died may have freed some uncounted.
void Ingestor::countMissingChunks(std::uint64_t claimedChunks)
{
    if (std::ranges::all_of(spools_, [](const auto& entry) { return entry.second->isExhausted(); })) {
        auto missing = static_cast<std::int64_t>(claimedChunks - folder_.control().freedChunks);
        for (const auto& [path, spool] : spools_) {
            missing -= spool->retiredCount();
        }
        destination_->catalogue.addLoss(damagedLoss, std::max<std::int64_t>(missing, 0));
    }
}

void Ingestor::finish(const std::optional<TargetExit>& exit)
{
    const std::uint64_t claimedChunks = folder_.control().claimedChunks;
    drainAll();
    for (const auto& [path, spool] : spools_) {
        spool->conclude(exit ? std::optional(destination_->sinceOrigin(exit->timeNs)) : std::nullopt);
    }
    if (exit) {
        countMissingChunks(claimedChunks);
    }
    samples_->flush();
    destination_->events.saveTotals();
    if (const wire::Control& control = folder_.control(); control.countedLaunches != 0) {
        mapInstructions(*destination_);
        warnOfUncounted(destination_->database, destination_->catalogue,
                        std::string_view(control.countedKernels.data(),
                                         strnlen(control.countedKernels.data(), control.countedKernels.size())));
    }
    ingestProbes(folder_.path(), *destination_);
    savePauses();
    pairMessages(destination_->database);
    writeVerdict(destination_->database, destination_->catalogue, folder_.control(), exit);
    // Ranks on other machines are yet to come.
    if (destination_->database.integer("SELECT value FROM property WHERE key = 'is_part'") != 1) {
        judgeRanks(destination_->database, destination_->catalogue);
    }
    destination_->database.execute(cleanUp);
    if (live_) {
        leaveWriteAheadLog();
    }
}

} // namespace warpline
