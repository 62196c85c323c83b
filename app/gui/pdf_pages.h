// Lays a report out on A4 pages.
#pragma once

#include "model/core/files.h"
#include "model/core/result.h"

namespace warpline {

/// `html` is report::toHtml()'s for print. It loads nothing, and may run on any thread.
Result<> writePdf(const std::string& html, const Path& output);

} // namespace warpline
