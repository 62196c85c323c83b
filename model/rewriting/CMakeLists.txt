warpline_library(model_rewriting
  SOURCES assembler.cpp image.cpp indirect_jumps.cpp probe_code.cpp relocator.cpp unwind_writer.cpp
  PUBLIC model_binary)
