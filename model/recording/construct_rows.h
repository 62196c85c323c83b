// Keeps constructs at about six bytes each, since a program makes a hundred thousand a second, and lets SQL read them
// as the table `construct`.
#pragma once

#include "model/recording/integer_rows.h"

#include <cstddef>

namespace warpline {

class Database;

/// The columns are lane, start_ns, duration_ns, name, stack and wait_ns. The rows get the ids from `firstId` on.
void insertConstructs(Database& database, std::int64_t firstId, const IntegerRows& rows);

void registerConstructRows(sqlite3* connection);

} // namespace warpline
