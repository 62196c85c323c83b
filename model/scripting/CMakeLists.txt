warpline_library(model_scripting
  SOURCES lua_binary.cpp lua_files.cpp lua_recording.cpp lua_sandbox.cpp
  PUBLIC model_analysis model_binary PkgConfig::lua)
