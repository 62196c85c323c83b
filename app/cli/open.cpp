// warpline open: starts the window.
#include "app/cli/command.h"
#include "model/capture/recovery.h"
#include "model/core/display.h"
#include "model/formats/import.h"
#include "model/prediction/language/model_file.h"

#include <unistd.h>

namespace warpline::cli {
namespace {

class Open : public Command {
public:
    [[nodiscard]] std::string name() const override { return "open"; }
    [[nodiscard]] std::string summary() const override { return "Explore a recording in the window"; }
    std::vector<Option> options() override
    {
        return {{"FILE", &file_, "", "A recording, a file that `warpline import` reads, or a model in Lua or C"}};
    }

    int run() override
    {
        if (const prediction::ModelFile model{file_}; model.isLua() || model.isSource()) {
            if (access(file_.c_str(), R_OK) != 0) {
                return fail({"cannot read " + file_ + ": " + systemError() + "."});
            }
            file_ = std::filesystem::absolute(file_);
        } else if (!file_.empty() && needsImport(file_)) {
            if (const auto known = checkFormat(file_); !known) {
                return fail(known.error());
            }
            file_ = std::filesystem::absolute(file_);
        } else if (!file_.empty()) {
            const auto opened = openRecording(file_);
            if (!opened) {
                return fail(opened.error());
            }
            if (!opened->notice.empty()) {
                inform(opened->notice);
            }
            file_ = std::filesystem::absolute(opened->path);
        }
        const Path window = programFolder() / "warpline-gui";
        if (access(window.c_str(), X_OK) != 0) {
            return fail({"this Warpline has no window: " + window.string() +
                         " is missing. Use `warpline show`, or copy the recording to a desktop."});
        }
        if (!hasDisplay()) {
            return fail({std::string(noDisplayMessage)});
        }
        execl(window.c_str(), window.c_str(), file_.empty() ? nullptr : file_.c_str(), nullptr);
        return fail({"cannot run " + window.string() + ": " + systemError()});
    }

private:
    std::string file_;
};

} // namespace

std::unique_ptr<Command> makeOpen()
{
    return std::make_unique<Open>();
}

} // namespace warpline::cli
