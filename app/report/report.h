// Gathers what a report says of a recording.
#pragma once

#include "advisor/advice.h"
#include "app/report/content.h"
#include "model/recording/notes.h"
#include "model/recording/segments.h"

#include <set>

namespace warpline::report {

struct Options {
    std::string title;
    std::set<std::string> sections; ///< By key. None stands for all. Lost data is told of whatever is chosen.
    TimeRange range;
    bool withSource = true;
    bool withPaths = true;
    std::optional<std::vector<Note>> notes; ///< In place of the file's.
    Translation translation;
};

/// Each one's key and title, in their order.
std::vector<std::pair<std::string, std::string>> allSections();

Content contentOf(const Recording& recording, const Options& options);

/// The file's name without its extensions.
std::string titleOf(const Path& file);

enum class Format : std::uint8_t { Html, Markdown, Pdf };

/// By its extension.
std::optional<Format> formatOf(const Path& output);

} // namespace warpline::report
