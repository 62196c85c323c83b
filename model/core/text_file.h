// Reads text as editors save it, and writes files whole or not at all.
#pragma once

#include "model/core/files.h"
#include "model/core/result.h"

namespace warpline {

struct TextFile {
    std::string text;               ///< In UTF-8, with no byte-order mark.
    std::string encoding = "UTF-8"; ///< As iconv names it.
    std::string mark;               ///< The byte-order mark that it had.

    /// Other text as this file would hold it.
    [[nodiscard]] std::string encoded(std::string_view other) const;
};

/// UTF-8, UTF-16, or where it is neither, Windows' Western encoding.
Result<TextFile> readText(const Path& path, std::size_t maxBytes);

/// Replaces a file only once the new one is whole. It keeps the permissions, and follows a link.
Result<> writeWhole(const Path& path, std::string_view bytes);

/// Bytes that are no UTF-8 are taken as Latin-1.
std::string asUtf8(std::string_view text);

/// Of ASCII letters.
std::string lowered(std::string_view text);

std::string_view trimmed(std::string_view text);

} // namespace warpline
