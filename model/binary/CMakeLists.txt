warpline_library(model_binary
  SOURCES affine_loop.cpp binary.cpp elf_file.cpp flow_graph.cpp instruction.cpp jump_tables.cpp liveness.cpp
          loop_nest.cpp loop_summary.cpp names.cpp survey.cpp unwind_tables.cpp
  PUBLIC model_symbols wire
  PRIVATE PkgConfig::libdw Zydis::Zydis)
