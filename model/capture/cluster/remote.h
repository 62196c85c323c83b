// Records on another machine through OpenSSH: sends Warpline there if need be, and brings the recording back.
#pragma once

#include "model/capture/recorder.h"

namespace warpline {

RecordOutcome recordOnHost(const std::string& host, const RecordOptions& options,
                           const std::function<void(const std::string&)>& report);

/// The other end, for options that name an output and a program.
RecordOutcome recordForOtherHost(RecordOptions options, const std::function<void(const std::string&)>& report);

} // namespace warpline
