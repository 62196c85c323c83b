// warpline script: runs Lua that walks binaries and queries recordings.
#include "app/cli/command.h"
#include "model/capture/recovery.h"
#include "model/scripting/lua_files.h"

#include <iostream>

namespace warpline::cli {
namespace {

class Script : public Command {
public:
    [[nodiscard]] std::string name() const override { return "script"; }
    [[nodiscard]] std::string summary() const override { return "Run Lua that walks a binary, or queries recordings"; }
    [[nodiscard]] std::string footer() const override
    {
        return "The script comes last: warpline script [OPTIONS] SCRIPT.lua [ARGS…]";
    }
    std::vector<std::string>* program() override { return &words_; }

    std::vector<Option> options() override
    {
        return {
            {"--allow-io", &allowsIo_, "", "Give the script Lua's io and os, with which it can do all that you can"},
            {"--time-limit", &seconds_, "S", "Stop it after this many seconds (default: 600)"}};
    }

    int run() override
    {
        constexpr std::int64_t mostSeconds = 1'000'000;
        if (words_.empty()) {
            return fail({"script needs a file: warpline script SCRIPT.lua [ARGS…]"});
        }
        if (seconds_ && (*seconds_ < 1 || *seconds_ > mostSeconds)) {
            return fail({"--time-limit takes seconds from 1 to 1,000,000."});
        }
        LuaSandbox sandbox(std::chrono::seconds(seconds_.value_or(600)),
                           [](const std::string& line) { std::cout << line << '\n'; });
        const LuaFiles files(sandbox, std::span(words_).subspan(1), [](const Path& path) -> Result<Recording> {
            auto opened = openAnyFile(path);
            if (!opened) {
                return opened.error();
            }
            return std::move(opened->recording);
        });
        if (allowsIo_) {
            sandbox.allowIo();
        }
        const auto ran = sandbox.run(words_.front());
        const bool isProbe = !ran && (ran.error().message.find("field 'probe'") != std::string::npos ||
                                      ran.error().message.find("field 'pass'") != std::string::npos);
        return ran ? outputStatus()
                   : fail({ran.error().message + (isProbe ? ". Probes are for `warpline record --probes`." : "")});
    }

private:
    std::vector<std::string> words_;
    std::optional<std::int64_t> seconds_;
    bool allowsIo_ = false;
};

} // namespace

std::unique_ptr<Command> makeScript()
{
    return std::make_unique<Script>();
}

} // namespace warpline::cli
