warpline_collector(warpline-probes
  EXPORTS pthread_create dl_iterate_phdr _dl_find_object
  SOURCES blocks.cpp callouts.cpp dispatch.cpp images.cpp modules.cpp tracing.cpp trampoline.cpp
  PRIVATE collector_runtime)
# It runs before the program's vector registers are saved.
set_source_files_properties(dispatch.cpp PROPERTIES COMPILE_OPTIONS "-mno-sse;-mno-mmx;-fno-builtin;-O2")

# Apart, so that Lua comes into a program only when a probe needs it.
warpline_collector(warpline-probes-lua
  EXPORTS warplineRunLuaV1
  SOURCES lua_probe.cpp
  PRIVATE PkgConfig::plain_lua)
