// The folder, seen by all machines, in which ranks announce their recordings and then deliver them.
#pragma once

#include "model/core/files.h"
#include "model/core/result.h"

#include <vector>

namespace warpline {

class PartsFolder {
public:
    explicit PartsFolder(Path path) : path_(std::move(path)) {}

    [[nodiscard]] const Path& path() const { return path_; }

    /// Says that `local`, on this machine's own disk, is being recorded. Returns the notice, or nothing.
    [[nodiscard]] std::optional<Path> announce(int rank, const Path& local) const;

    /// Those who wait take a notice that is not renewed every few seconds for a dead machine's.
    static void renew(const Path& notice);

    /// Moves `local` here, removes the folder that it was in, and withdraws the notice.
    static Result<> deliver(const Path& notice, const Path& local);

    static bool isDelivered(const Path& notice);

    /// How many are still to come. With `finishesOrphans` it delivers those on this machine whose recorder has died.
    [[nodiscard]] std::size_t awaited(bool finishesOrphans) const;

    /// The machines and paths of those that have stopped renewing their notices.
    [[nodiscard]] std::vector<std::string> abandoned() const;

    /// By rank.
    [[nodiscard]] std::vector<Path> parts() const;
    static int rankOf(const Path& part);

private:
    Path path_;
};

} // namespace warpline
