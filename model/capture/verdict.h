// Says, at the end of a run, what was lost, whether the recording is complete, and why it may be empty.
#pragma once

#include "collectors/wire/spool_layout.h"
#include "model/capture/program_file.h"
#include "model/capture/target_process.h"
#include "model/recording/catalogue.h"

namespace warpline {

inline constexpr std::string_view unfinishedLoss = "unfinished-commands";
inline constexpr std::string_view damagedLoss = "damaged-spool-chunks";
inline constexpr std::string_view escapedLoss = "untranslated-jumps";
inline constexpr std::string_view skippedLoss = "skipped-probes";
inline constexpr std::string_view unrecordedLoss = "dropped-memory-records";
inline constexpr std::string_view noActivity = "No GPU activity was recorded: ";

/// Keeps the recording from being called complete, for a reason that no counter holds.
void markIncomplete(Catalogue& catalogue, std::string_view reason);

/// Why no collector will be able to enter this program, or nothing.
std::optional<std::string> obstacleToEntering(const ProgramFile& program);

/// `exit` is missing when the recorder did not live to see it.
void writeVerdict(Database& database, Catalogue& catalogue, const wire::Control& control,
                  const std::optional<TargetExit>& exit);

} // namespace warpline
