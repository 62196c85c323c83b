#include "views/common/document.h"

#include "model/capture/recovery.h"
#include "model/capture/run_folder.h"
#include "model/core/warning_text.h"
#include "model/formats/import.h"
#include "model/timeline/palette.h"
#include "views/common/text.h"

#include <QThread>

namespace warpline {
namespace {

constexpr int mostTriesAtTheEnd = 30;
constexpr int pollMs = 250;
constexpr int longestPollMs = 2000;
constexpr std::size_t workerCount = 5;

Document::Outline outlineOf(const Recording& recording)
{
    return {recording.facts(), layoutOf(recording)};
}

std::optional<Document::Loaded> loadLive(const Path& path)
{
    auto folder = RunFolder::visit(path);
    const auto recording = folder ? Recording::openLive(folder->databasePath()) : Error();
    try {
        if (recording) {
            const Database::Snapshot snapshot(recording->database());
            return Document::Loaded{.path = path,
                                    .outline = outlineOf(*recording),
                                    .liveRun = std::make_shared<RunFolder>(std::move(*folder))};
        }
        return std::nullopt;
    } catch (const DatabaseError&) {
        return std::nullopt;
    }
}

Result<Document::Loaded> openConnections(const Path& path)
{
    auto opened = openRecording(path);
    if (!opened) {
        return opened.error();
    }
    Document::Loaded loaded{.path = opened->path, .notice = opened->notice};
    loaded.connections.push_back(std::move(opened->recording));
    while (loaded.connections.size() < workerCount) {
        auto another = Recording::open(loaded.path);
        if (!another) {
            return another.error();
        }
        loaded.connections.push_back(std::move(*another));
    }
    return loaded;
}

Result<Document::Loaded> importConnections(const Path& path)
{
    auto connections = openImported(path, workerCount);
    if (!connections) {
        return connections.error();
    }
    Document::Loaded loaded;
    loaded.path = path;
    loaded.connections = std::move(*connections);
    loaded.isForeign = true;
    return loaded;
}

} // namespace

bool Document::isBeingRecorded(const Path& path)
{
    const auto folder = RunFolder::visit(path);
    return folder && Recording::openLive(folder->databasePath());
}

Result<Document::Loaded> Document::load(const Path& path)
{
    // A run that has just ended can neither be followed nor opened, until its recorder has put it in place.
    for (int tries = 0; tries < mostTriesAtTheEnd && RunFolder::visit(path); ++tries) {
        if (auto live = loadLive(path)) {
            return std::move(*live);
        }
        QThread::msleep(50);
    }
    auto opened = needsImport(path) ? importConnections(path) : openConnections(path);
    if (!opened) {
        return opened;
    }
    Loaded& loaded = *opened;
    try {
        // The timeline's lanes share the pages that their blocks are on.
        loaded.connections.front().database().execute("PRAGMA cache_size = -16384");
        loaded.outline = outlineOf(loaded.connections.front());
        loaded.notes = readNotes(loaded.connections.front());
    } catch (const std::exception& error) {
        return damagedRecording(loaded.path, error);
    }
    return opened;
}

Document::Document(Loaded loaded) : notebook_(std::move(loaded.notes))
{
    for (const Worker& worker : workers_) {
        connect(&worker, &Worker::failed, this, [this](const QString& cause) {
            emit failed(tr("Part of this recording cannot be read (%1). Copy it again, or record again.").arg(cause));
        });
    }
    outlineJob_.whenAborted = [this] { lookForEnd(); };
    poll_.callOnTimeout([this] {
        // The program may need every core, so following it takes about a tenth of one.
        const qint64 spentMs = tableWorker().takeSpentMs() + adviceWorker().takeSpentMs() + curveWorker().takeSpentMs();
        poll_.setInterval(static_cast<int>(std::clamp<qint64>(10 * spentMs, pollMs, longestPollMs)));
        if (!outlineJob_.isBusy() && !isLoading_) {
            reread();
        }
    });
    adopt(std::move(loaded));
}

Document::~Document()
{
    loader_.waitForDone();
}

void Document::adopt(Loaded loaded)
{
    path_ = loaded.path;
    notice_ = loaded.notice;
    liveRun_ = loaded.liveRun;
    for (std::size_t index = 0; index < workers_.size(); ++index) {
        isLive() ? workers_[index].follow(liveRun_->databasePath())
                 : workers_[index].use(std::move(loaded.connections.at(index)));
    }
    if (isLive()) {
        poll_.start(pollMs);
    } else {
        poll_.stop();
        notebook_.setFile(path_, loaded.isForeign);
        advice_.find(false);
    }
    setOutline(std::move(loaded.outline));
}

void Document::setOutline(Outline outline)
{
    outline_ = std::make_shared<const Outline>(std::move(outline));
    const bool hadKernels = !kernelRanks_.empty();
    for (const RowId name : layout().kernelsByTime) {
        kernelRanks_.emplace(name, kernelRanks_.size());
    }
    emit changed();
    if (!hadKernels && !kernelRanks_.empty() && !selection_.trace().subject) {
        selection_.select(Subject::kernel(layout().kernelsByTime.front()), this);
    } else {
        selection_.refresh();
    }
}

void Document::reread()
{
    outlineJob_.run(outlineOf, [this](Outline outline) { setOutline(std::move(outline)); });
    // A recorder that was killed leaves a database that can still be read.
    if (isLive() && !RunFolder::visit(path_)) {
        lookForEnd();
    }
}

void Document::lookForEnd()
{
    if (!isLive() || std::exchange(isLoading_, true)) {
        return;
    }
    outlineJob_.drop();
    std::ranges::for_each(workers_, &Worker::cancel);
    loader_.start([this, path = path_] {
        const bool isAtWork = RunFolder::visit(path).has_value();
        const auto loaded = isAtWork ? nullptr : std::make_shared<Result<Loaded>>(load(path));
        const auto conclude = [this, loaded] {
            isLoading_ = false;
            if (loaded && *loaded) {
                adopt(std::move(**loaded));
            } else if (loaded) {
                poll_.stop();
                liveRun_.reset();
                emit changed();
                emit failed(label(loaded->error().message));
            }
        };
        QMetaObject::invokeMethod(this, conclude, Qt::QueuedConnection);
    });
}

bool Document::isIdle() const
{
    return std::ranges::all_of(workers_, &Worker::isIdle) && !notebook_.isSaving() && !isLoading_;
}

bool Document::isPaused() const
{
    return isLive() && liveRun_->isPaused();
}

void Document::setPaused(bool paused)
{
    if (isLive()) {
        liveRun_->setPaused(paused);
        emit changed();
    }
}

QStringList Document::warnings() const
{
    QStringList lines;
    if (!notice_.empty()) {
        lines << label("Warpline: " + notice_);
    }
    for (const std::string& warning : facts().warnings) {
        lines << label(translatedWarning(warning));
    }
    return lines;
}

QColor Document::colourOf(EventKind kind, RowId name) const
{
    if (kind != EventKind::Launch) {
        return colourOfOther(layout(), kind, name);
    }
    const auto rank = kernelRanks_.find(name);
    return rank != kernelRanks_.end() ? colourOfKernel(rank->second) : neutralColour;
}

} // namespace warpline
