// Lets a script open binaries and recordings, which it can only read: warpline.binary and warpline.recording.
#pragma once

#include "model/recording/recording.h"
#include "model/scripting/lua_sandbox.h"

#include <map>

namespace warpline {

class Binary;

class LuaFiles {
public:
    using Opener = std::function<Result<Recording>(const Path&)>;

    /// It must outlive the sandbox's last call. The script finds its arguments in `arg`.
    LuaFiles(LuaSandbox& sandbox, std::span<const std::string> arguments, Opener open);
    LuaFiles(const LuaFiles&) = delete;
    LuaFiles& operator=(const LuaFiles&) = delete;
    ~LuaFiles();

private:
    int openBinary(lua_State* lua);
    int openRecording(lua_State* lua);

    LuaSandbox& sandbox_;
    Opener open_;
    std::map<Path, std::unique_ptr<Binary>> binaries_;
    std::list<Recording> recordings_;
};

} // namespace warpline
