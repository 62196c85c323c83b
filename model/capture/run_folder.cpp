#include "model/capture/run_folder.h"

#include "model/capture/environment.h"
#include "model/core/language.h"

#include <algorithm>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace warpline {
namespace {

bool isTaken(const Path& path)
{
    std::error_code ignored;
    return std::filesystem::exists(std::filesystem::symlink_status(path, ignored));
}

std::optional<Error> checkOutput(const Path& output, bool force)
{
    std::error_code ignored;
    const auto status = std::filesystem::status(output, ignored);
    if (!output.has_filename() || (std::filesystem::exists(status) && !std::filesystem::is_regular_file(status))) {
        return Error{
            fmt::format("cannot write {}: it is a folder or a device. Give -o the name of a file.", output.string())};
    }
    if (isTaken(output) && !force) {
        return Error{fmt::format("{} already exists. Add --force to replace it, or choose another name with -o.",
                                 output.string())};
    }
    return std::nullopt;
}

std::uint64_t inodeOf(const Descriptor& file)
{
    struct stat status{};
    return fstat(file.get(), &status) == 0 ? status.st_ino : 0;
}

std::uint64_t ownerHash()
{
    return std::hash<std::string>()(
        fmt::format("warpline {} {} {}", readFile("/etc/machine-id", 100).value_or(""), hostName(), geteuid()));
}

bool hasLinks(const Path& folder)
{
    std::error_code ignored;
    const std::filesystem::directory_iterator entries(folder, ignored);
    return std::any_of(begin(entries), end(entries),
                       [&ignored](const auto& entry) { return entry.is_symlink(ignored); });
}

void setOptions(wire::Control& control, const RecordOptions& options)
{
    control.backlogLimitChunks = options.backlogBytes / wire::chunkBytes;
    control.allCalls = options.allCalls ? 1 : 0;
    control.callStacks = options.callStacks ? 1 : 0;
    control.sampledStackBytes = options.sampledStackBytes;
    options.range.copy(control.rangeName.data(), control.rangeName.size() - 1);
    control.countsWarps = options.countsWarps ? 1 : 0;
    control.countedLaunches = options.countedLaunches;
    options.countedKernels.copy(control.countedKernels.data(), control.countedKernels.size() - 1);
    control.magic = wire::magic;
}

} // namespace

void RunFolder::Unmap::operator()(wire::Control* control) const
{
    munmap(control, sizeof(wire::Control));
}

Path RunFolder::pathFor(const Path& output)
{
    std::error_code ignored;
    return std::filesystem::absolute(output, ignored) += ".unfinished";
}

bool RunFolder::lock()
{
    lock_ = Descriptor(open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    // A file system without locks is no reason to refuse.
    return lock_ && (flock(lock_.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK);
}

bool RunFolder::mapControl(int openFlags)
{
    const Descriptor file(open((path_ / wire::controlName).c_str(), O_RDWR | O_NOFOLLOW | O_CLOEXEC | openFlags, 0600));
    if (!file) {
        return false;
    }
    if (const int error = posix_fallocate(file.get(), 0, sizeof(wire::Control)); error != 0) {
        errno = error;
        return false;
    }
    void* memory = mmap(nullptr, sizeof(wire::Control), PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
    control_.reset(memory != MAP_FAILED ? static_cast<wire::Control*>(memory) : nullptr);
    return control_ != nullptr;
}

Result<RunFolder> RunFolder::create(const Path& output, const RecordOptions& options)
{
    if (auto error = checkOutput(output, options.force)) {
        return std::move(*error);
    }
    RunFolder folder(output);
    if (isTaken(folder.path_ / wire::controlName)) {
        if (!folder.lock()) {
            return Error{
                fmt::format("{} is being recorded by another warpline. Choose another name with -o.", output.string())};
        }
        if (!options.force) {
            return Error{
                fmt::format("an interrupted recording of {0} is waiting. `warpline show summary {0}` recovers it, "
                            "and --force discards it.",
                            output.string())};
        }
        folder.remove();
    }
    rmdir(folder.path_.c_str()); // Left by a recorder that was killed before it had put anything there.
    const bool made = mkdir(folder.path_.c_str(), 0700) == 0;
    if (!made || !folder.lock() || !folder.mapControl(O_CREAT | O_EXCL)) {
        const std::string cause = errno == EEXIST ? folder.path_.string() + " is in the way" : systemError();
        if (made) {
            folder.remove();
        }
        return Error{fmt::format("cannot write {}: {}. Choose another place with -o.", output.string(), cause)};
    }
    folder.control().folderInode = inodeOf(folder.lock_);
    folder.control().ownerHash = ownerHash();
    setOptions(folder.control(), options);
    return folder;
}

Result<RunFolder> RunFolder::adopt(const Path& output)
{
    RunFolder folder(output);
    if (!folder.lock() && errno == EWOULDBLOCK) {
        return Error{phrase("{0} is still being recorded. Open it when `warpline record` has ended.", output)};
    }
    if (!folder.lock_ || !folder.mapControl(0)) {
        return Error{
            phrase("{0} was interrupted, and cannot be recovered from {1}: {2}.", output, folder.path_, systemError())};
    }
    if (folder.control().magic != wire::magic) {
        return Error{
            phrase("{0} is damaged, or was left by another version of Warpline, which can recover it.", folder.path_)};
    }
    const bool isOwn =
        folder.control().folderInode == inodeOf(folder.lock_) || folder.control().ownerHash == ownerHash();
    if ((!isOwn || hasLinks(folder.path_)) && std::getenv("WARPLINE_TRUST_SPOOLS") == nullptr) {
        return Error{phrase("{0} was copied from elsewhere, and recovering it would read the programs and sources that "
                            "it names. If the run is yours, set WARPLINE_TRUST_SPOOLS=1.",
                            folder.path_)};
    }
    return folder;
}

std::optional<RunFolder> RunFolder::visit(const Path& output)
{
    RunFolder folder(output);
    // The control block is mapped only once the database shows that the recorder has filled it in.
    if (!isTaken(folder.databasePath()) || !folder.mapControl(0) || folder.control().magic != wire::magic ||
        folder.lock() || errno != EWOULDBLOCK) {
        return std::nullopt;
    }
    return folder;
}

void RunFolder::setPaused(bool paused)
{
    if (paused != isPaused()) {
        control_->switchedAtNs.at(control_->pauseSwitches % control_->switchedAtNs.size()) = wire::nowNs();
        ++control_->pauseSwitches;
    }
}

Path RunFolder::finishedPath() const
{
    return isTaken(copyPath()) ? copyPath() : databasePath();
}

Result<Path> RunFolder::publish(bool replace)
{
    const bool taken = isTaken(output_);
    const Path target = taken && !replace ? firstFreePath(output_) : output_;
    if (taken && replace) {
        // The old recording must not be traded for one that a power cut could still take.
        fsync(Descriptor(open(finishedPath().c_str(), O_RDONLY | O_CLOEXEC)).get());
    }
    if (rename(finishedPath().c_str(), target.c_str()) != 0) {
        return Error{fmt::format("cannot write {}: {}. The recording is {}.", target.string(), systemError(),
                                 finishedPath().string())};
    }
    remove();
    return target;
}

void RunFolder::remove()
{
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

Path firstFreePath(const Path& path)
{
    Path candidate = path;
    for (int number = 2; isTaken(candidate) || isTaken(RunFolder::pathFor(candidate)); ++number) {
        candidate.replace_filename(fmt::format("{}-{}{}", path.stem().string(), number, path.extension().string()));
    }
    return candidate;
}

} // namespace warpline
