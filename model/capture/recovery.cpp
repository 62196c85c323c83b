#include "model/capture/recovery.h"

#include "model/capture/cluster/job.h"
#include "model/capture/cluster/nodes.h"
#include "model/capture/ingest/ingestor.h"
#include "model/core/language.h"
#include "model/recording/notes.h"

#include <sys/stat.h>
#include <unistd.h>

namespace warpline {
namespace {

struct Recovered {
    Path path;
    std::string notice;
};

/// Recovery reads the binaries and sources that a spool names, so it is only for one's own runs.
bool isOwnRunFolder(const Path& folder)
{
    struct stat status{};
    return lstat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           access((folder / "recording").c_str(), F_OK) == 0;
}

/// True when the recording is finished, and false when a process of the run still writes.
bool finishIfEnded(const RunFolder& folder)
{
    Ingestor ingestor(folder, folder.databasePath());
    if (ingestor.isFinished()) {
        return true;
    }
    ingestor.drainAll();
    // A program that was killed along with its recorder takes a moment to go.
    const auto runsOn = [&ingestor] { return ingestor.targetIsRunning() || ingestor.hasLiveSpools(); };
    for (int waits = 0; waits < 20 && runsOn(); ++waits) {
        usleep(25'000);
    }
    if (runsOn()) {
        ingestor.checkpoint();
        return false;
    }
    ingestor.finish(std::nullopt);
    return true;
}

/// Rows keep their ids, so what the user wrote on the run so far holds for all of it.
void takeOverNotes(const Path& snapshot, const Path& database)
{
    if (const auto recording = Recording::open(snapshot)) {
        Database(database.string(), Database::Mode::Change).execute("DELETE FROM note");
        saveNotes(database, {}, readNotes(*recording));
    }
}

Result<Recovered> recover(const Path& path)
{
    auto folder = RunFolder::adopt(path);
    if (!folder) {
        return folder.error();
    }
    try {
        const bool hasEnded = finishIfEnded(*folder);
        const Path snapshot = folder->path() / "snapshot.warpline";
        takeOverNotes(snapshot, folder->finishedPath());
        if (!hasEnded) {
            std::filesystem::remove(snapshot);
            std::filesystem::copy_file(folder->databasePath(), snapshot);
            Ingestor(*folder, snapshot).finish(std::nullopt);
            return Recovered{
                snapshot, phrase("the recorder of {0} is gone but the program still runs, so this is the run so far.",
                                 path.string())};
        }
        gatherNodes(*folder, [](const std::string&) {});
    } catch (const std::exception& error) {
        return Error{phrase("{0} was interrupted, and cannot be recovered now: {1}. Its data stays in {2}.",
                            path.string(), error.what(), folder->path().string())};
    }
    const auto published = folder->publish(false);
    if (!published) {
        return published.error();
    }
    return Recovered{*published,
                     *published == path
                         ? phrase("recovered the interrupted recording {0}.", path.string())
                         : phrase("recovered an interrupted recording as {0}, and opened it. {1} is the older one.",
                                  published->string(), path.string())};
}

} // namespace

bool finishInterrupted(const Path& path)
{
    if (isOwnRunFolder(RunFolder::pathFor(path))) {
        const auto recovered = recover(path);
        return recovered && recovered->path == path;
    }
    std::error_code ignored;
    return std::filesystem::exists(path, ignored);
}

Result<OpenedRecording> openRecording(const Path& path)
{
    Recovered source{.path = path};
    if (const auto merged = mergeInterruptedJobs(path); !merged) {
        return merged.error();
    } else if (*merged) { // NOLINT(readability-else-after-return): `merged` is in scope only here
        source.notice = phrase("recovered the interrupted recording {0}.", path.string());
    }
    if (isOwnRunFolder(RunFolder::pathFor(path))) {
        auto recovered = recover(path);
        if (std::error_code ignored; !recovered && !std::filesystem::exists(path, ignored)) {
            return recovered.error();
        }
        source =
            recovered
                ? *recovered
                : Recovered{path, phrase("{0} Meanwhile, this is the older recording.", recovered.error().message)};
    }
    auto recording = Recording::open(source.path);
    if (!recording) {
        return recording.error();
    }
    return OpenedRecording{std::move(*recording), source.path, source.notice};
}

} // namespace warpline
