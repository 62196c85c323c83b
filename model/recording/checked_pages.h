// A file system for SQLite that keeps a checksum in the spare bytes at the end of each page, and checks it at each
// read.
#pragma once

#include <cstdint>

struct sqlite3;

namespace warpline {

/// Its name, for sqlite3_open_v2(). A damaged page gives SQLITE_IOERR_DATA.
const char* checkedFileSystem();

/// For a database that is still empty.
void startCheckingPages(sqlite3* connection);

/// Prepares both for a copy page by page, which also reads the free pages.
void checkCopyLike(sqlite3* copy, sqlite3* original);

} // namespace warpline
