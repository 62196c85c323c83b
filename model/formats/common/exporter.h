// What exporters share: a buffered file, and what Warpline adds to a format so that an import gets it back.
#pragma once

#include "model/formats/common/scratch_file.h"
#include "model/recording/catalogue.h"
#include "model/recording/recording.h"

namespace warpline::formats {

/// Appears at its path on finish(), in place of what was there.
class OutputFile {
public:
    explicit OutputFile(const Path& path) : path_(path), draft_(path, false) {}

    OutputFile& operator<<(std::string_view text);
    void finish();

private:
    Path path_;
    ScratchFile draft_;
    std::string buffer_;
};

/// The run's duration, losses and devices, as Staging::takeOwnFact() reads them.
std::vector<std::pair<std::string, std::string>> ownFactsOf(const Recording& recording);

/// Its `kernel` is the row of its raw name.
LaunchShape shapeOf(const Recording& recording, RowId shape);

/// Each writes the whole recording. They throw FormatError, DatabaseError and std::system_error.
void exportChrome(const Recording& recording, const Path& output);
void exportCube(const Recording& recording, const Path& output);
void exportFolded(const Recording& recording, const Path& output);
void exportOtf2(const Recording& recording, const Path& output);

/// All that exportOtf2() writes for this output, the anchor first.
std::vector<Path> filesOfOtf2(const Path& output);

} // namespace warpline::formats
