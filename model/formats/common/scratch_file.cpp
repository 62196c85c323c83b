#include "model/formats/common/scratch_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <random>
#include <unistd.h>

namespace warpline::formats {

ScratchFile::ScratchFile(const Path& stem, bool isPrivate)
    : stem_(stem), path_(fmt::format("{}.{:08x}.part", stem.string(), std::random_device()())),
      file_(open(path_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, isPrivate ? 0600 : 0666))
{
    if (!file_) {
        fail();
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
    if (std::exchange(isLinked_, false)) {
        ::unlink(path_.c_str());
    }
}

void ScratchFile::moveTo(const Path& place)
{
    if (rename(path_.c_str(), place.c_str()) != 0) {
        fail();
    }
    isLinked_ = false;
}

} // namespace warpline::formats
