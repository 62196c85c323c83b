// Tries a change on a generated project: edits the model, generates, builds and records again. It can be undone.
#pragma once

#include "advisor/advice.h"
#include "model/capture/recorder.h"
#include "model/design/design.h"

namespace warpline {

/// All that applying or undoing will touch. Making one changes nothing.
struct ChangePlan {
    std::string summary;
    Path model;
    std::string bytesBefore;
    std::string bytesAfter;
    Path project;
    Path build;
    Path folder;
    std::vector<std::string> command;
    std::vector<std::pair<std::string, EarlierTime>> times; ///< By element, of the recording that it starts from.
};

Result<ChangePlan> planChange(const Recording& recording, const ChangeRequest& request);

/// For a recording that `applyChange` made.
Result<ChangePlan> planUndo(const Recording& recording);

/// Writes the model, generates and builds. If any of that fails, the model and its project are put back.
Result<> rebuild(const ChangePlan& plan);

/// The same, and then records the program into `output`, with the times from before. Changes the current folder.
RecordOutcome applyChange(const ChangePlan& plan, const Path& output, bool force,
                          const std::function<void(const std::string&)>& report);

/// NAME-2.warpline beside NAME.warpline, or the next that is free.
Path nextRecordingAfter(const Path& recording);

} // namespace warpline
