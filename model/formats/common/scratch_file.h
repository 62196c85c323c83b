// A file that is being written, and is removed unless it is put in its place.
#pragma once

#include "model/core/files.h"

namespace warpline::formats {

class ScratchFile {
public:
    /// An empty file whose name begins with `stem`. All of these throw std::system_error, which names the stem.
    explicit ScratchFile(const Path& stem, bool isPrivate = true);
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile() { unlink(); }

    /// In the system's folder for such files.
    static Path temporaryStem();

    /// For a program that leaves SIGINT, SIGTERM and SIGHUP to end it.
    static void removeAllOnSignals();

    [[nodiscard]] const Path& path() const { return path_; }

    void append(std::string_view bytes);
    void read(std::int64_t offset, void* bytes, std::size_t length) const;

    /// Whoever has it open can go on using it, and nothing is left when the process dies.
    void unlink();
    void moveTo(const Path& place);

private:
    [[noreturn]] void fail() const;
    void forget();

    Path stem_;
    Path path_;
    Descriptor file_;
    std::string names_;
    bool isLinked_ = true;
};

} // namespace warpline::formats
