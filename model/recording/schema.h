// The tables and public views of a recording. docs/recording.md describes the views.
#pragma once

#include "model/recording/database.h"

namespace warpline {

inline constexpr std::uint32_t applicationId = 0x5741524c; // "WARL"
inline constexpr std::uint32_t formatVersion = 9;

/// Sets the connection up for appending, and begins a transaction. With `live`, other processes can read meanwhile.
void prepareForWriting(Database& database, bool live);

/// The views give no start for the events of `untimedProcesses`, whose files had none.
void createSchema(Database& database, std::span<const RowId> untimedProcesses = {});

/// Where the recording has none yet.
void createNotes(Database& database);

/// Gives a connection its scratch tables, and those that an older recording lacks, without changing the file.
void prepareForReading(Database& database);

/// Every event table starts with the columns id, lane, start_ns, duration_ns, name and stack.
std::string_view tableOf(EventKind kind);

/// 0 where there is none.
RowId lastEventOf(Database& database, EventKind kind);

} // namespace warpline
