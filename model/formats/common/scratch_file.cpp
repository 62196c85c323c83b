#include "model/formats/common/scratch_file.h"

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <fmt/core.h>
#include <random>
#include <unistd.h>

namespace warpline::formats {
namespace {

/// Those that have a name, for a signal's handler. Each is followed by that of SQLite's journal.
std::array<std::atomic<const char*>, 16> linkedScratchFiles;

void removeAndEnd(int number)
{
    for (const auto& slot : linkedScratchFiles) {
        if (const char* path = slot.load()) {
            ::unlink(path);
            ::unlink(path + std::strlen(path) + 1);
        }
    }
    std::signal(number, SIG_DFL);
    std::raise(number);
}

} // namespace

ScratchFile::ScratchFile(const Path& stem, bool isPrivate)
    : stem_(stem), path_(fmt::format("{}.{:08x}.part", stem.string(), std::random_device()())),
      file_(open(path_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, isPrivate ? 0600 : 0666))
{
    if (!file_) {
        fail();
    }
    names_ = path_.string() + '\0' + path_.string() + "-journal";
    for (auto& slot : linkedScratchFiles) {
        if (const char* none = nullptr; slot.compare_exchange_strong(none, names_.c_str())) {
            break;
        }
    }
}

void ScratchFile::forget()
{
    isLinked_ = false;
    for (auto& slot : linkedScratchFiles) {
        const char* own = names_.c_str();
        slot.compare_exchange_strong(own, nullptr);
    }
}

void ScratchFile::removeAllOnSignals()
{
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        if (struct sigaction before{}; sigaction(number, nullptr, &before) == 0 && before.sa_handler == SIG_DFL) {
            std::signal(number, removeAndEnd);
        }
    }
}

Path ScratchFile::temporaryStem()
{
    const char* folder = std::getenv("TMPDIR");
    return Path(folder != nullptr && *folder != '\0' ? folder : "/tmp") / "warpline";
}

void ScratchFile::fail() const
{
    throw std::system_error(errno, std::generic_category(), "cannot write " + stem_.string());
}

void ScratchFile::append(std::string_view bytes)
{
    while (!bytes.empty()) {
        const ssize_t written = write(file_.get(), bytes.data(), bytes.size());
        if (written <= 0) {
            fail();
        }
        bytes.remove_prefix(static_cast<std::size_t>(written));
    }
}

void ScratchFile::read(std::int64_t offset, void* bytes, std::size_t length) const
{
    if (std::cmp_not_equal(pread(file_.get(), bytes, length, offset), length)) {
        fail();
    }
}

void ScratchFile::unlink()
{
    if (isLinked_) {
        ::unlink(path_.c_str());
        forget();
    }
}

void ScratchFile::moveTo(const Path& place)
{
    if (rename(path_.c_str(), place.c_str()) != 0) {
        fail();
    }
    forget();
}

} // namespace warpline::formats
