// Makes messages of their two ends, finds who waited for whom, and names the ranks that did not finish.
#pragma once

#include "model/recording/catalogue.h"

namespace warpline {

/// Empties message_end. All times must be on one clock.
void pairMessages(Database& database);

/// It comes last, and keeps in two properties what a later merge needs to undo it.
void judgeRanks(Database& database, Catalogue& catalogue);

} // namespace warpline
