warpline_library(model_symbols
  SOURCES call_site.cpp demangle.cpp directive_line.cpp dwarf_index.cpp frame_variables.cpp module_symbols.cpp torch_operator.cpp
  PUBLIC model_core
  PRIVATE PkgConfig::libdw "${IBERTY_LIBRARY}" Threads::Threads)
