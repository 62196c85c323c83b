// Lets a script read a recording: warpline.table, sql, device and occupancy.
#pragma once

#include "devicedb/device.h"
#include "model/recording/recording.h"
#include "model/scripting/lua_sandbox.h"

namespace warpline {

/// Both must outlive the sandbox.
void defineRecordingApi(LuaSandbox& sandbox, const Recording& recording, const std::map<std::int64_t, Device>& devices);

/// The two functions themselves, which take their arguments from Lua's stack.
int tableByName(lua_State* lua, LuaSandbox& sandbox, const Recording& recording);
int selectRows(lua_State* lua, const LuaSandbox& sandbox, Database& database);

/// A field of the table that is a function's first argument. Any other type is an error that names the field.
std::optional<std::int64_t> integerField(lua_State* lua, const char* key);
std::optional<std::string> textField(lua_State* lua, const char* key);

} // namespace warpline
