// A prediction's table as a report.
#pragma once

#include "app/report/content.h"

namespace warpline::report {

/// A table whose first column is a parameter, and its second the time, gets a curve.
Content contentOfPrediction(const std::string& title, const std::string& summary, const Table& table,
                            std::span<const std::string> warnings);

} // namespace warpline::report
