#include "model/capture/cluster/parts_folder.h"

#include "model/capture/environment.h"
#include "model/capture/recovery.h"
#include "model/capture/run_folder.h"

#include <algorithm>
#include <fcntl.h>
#include <fmt/core.h>
#include <fstream>
#include <sys/stat.h>
#include <unistd.h>

namespace warpline {
namespace {

namespace fs = std::filesystem;

constexpr auto longestSilence = std::chrono::seconds(20);

std::vector<Path> filesIn(const Path& folder, std::string_view extension)
{
    std::vector<Path> found;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        found.insert(found.end(), entry->path().extension() == extension ? 1 : 0, entry->path());
    }
    std::ranges::sort(found);
    return found;
}

/// A launcher kills the other ranks when the first has ended, which is just when they hand their parts in.
std::vector<Path> openNoticesIn(const Path& folder)
{
    std::vector<Path> notices = filesIn(folder, ".awaited");
    std::erase_if(notices, PartsFolder::isDelivered);
    return notices;
}

/// By the file server's clock, since the machines' own may differ.
fs::file_time_type nowAt(const Path& folder)
{
    std::error_code ignored;
    PartsFolder::renew(folder);
    return fs::last_write_time(folder, ignored);
}

bool isSilent(const Path& notice, fs::file_time_type now)
{
    std::error_code gone;
    const auto renewed = fs::last_write_time(notice, gone);
    return !gone && now - renewed > longestSilence;
}

} // namespace

std::optional<Path> PartsFolder::announce(int rank, const Path& local) const
{
    const Path notice = path_ / fmt::format("{:08}-{}-{}.awaited", rank, hostName(), getpid());
    std::ofstream file(notice);
    return file << hostName() << ':' << local.string() << std::flush ? std::optional(notice) : std::nullopt;
}

void PartsFolder::renew(const Path& notice)
{
    utimensat(AT_FDCWD, notice.c_str(), nullptr, 0);
}

bool PartsFolder::isDelivered(const Path& notice)
{
    std::error_code ignored;
    return fs::exists(Path(notice).replace_extension(".warpline"), ignored) || !fs::exists(notice, ignored);
}

Result<> PartsFolder::deliver(const Path& notice, const Path& local)
{
    const Path part = Path(notice).replace_extension(".warpline");
    const Path draft = Path(notice).replace_extension(fmt::format(".copy{}", getpid()));
    std::error_code error;
    if (fs::rename(local, part, error); error) {
        fs::create_directories(notice.parent_path(), error);
        if (fs::copy_file(local, draft, error)) {
            fs::rename(draft, part, error);
        }
    }
    std::error_code ignored;
    if (error && !fs::exists(part, ignored)) {
        fs::remove(draft, ignored);
        return Error{
            fmt::format("cannot write {}: {}. This rank's recording is {} on {}; `warpline import` merges such files.",
                        part.string(), error.message(), local.string(), hostName())};
    }
    fs::remove(local, ignored);
    fs::remove_all(RunFolder::pathFor(local), ignored); // What a recorder that was killed while tidying up has left.
    fs::remove(local.parent_path(), ignored);
    fs::remove(notice, ignored);
    return {};
}

std::size_t PartsFolder::awaited(bool finishesOrphans) const
{
    const auto now = nowAt(path_);
    const std::string here = hostName() + ':';
    return std::ranges::count_if(openNoticesIn(path_), [&](const Path& notice) {
        const std::string place = finishesOrphans ? readFile(notice, PATH_MAX + 256).value_or("") : "";
        const Path local = place.starts_with(here) ? place.substr(here.size()) : "";
        const bool isOwn = local.parent_path().filename().string().starts_with("warpline-rank-");
        return !(isOwn && finishInterrupted(local) && deliver(notice, local)) && !isSilent(notice, now);
    });
}

std::vector<std::string> PartsFolder::abandoned() const
{
    std::vector<std::string> places;
    for (const Path& notice : openNoticesIn(path_)) {
        places.push_back(readFile(notice, PATH_MAX + 256).value_or(""));
    }
    return places;
}

std::vector<Path> PartsFolder::parts() const
{
    return filesIn(path_, ".warpline");
}

int PartsFolder::rankOf(const Path& part)
{
    return static_cast<int>(std::strtol(part.filename().c_str(), nullptr, 10));
}

} // namespace warpline
