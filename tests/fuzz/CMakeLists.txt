# Without WARPLINE_FUZZ it is only compiled, so that it is linted and cannot fall behind.
if(WARPLINE_FUZZ)
  add_executable(fuzz-import import_fuzzer.cpp)
  target_link_options(fuzz-import PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz-import PRIVATE model_import)
elseif(WARPLINE_TESTS)
  warpline_library(fuzz-import SOURCES import_fuzzer.cpp PRIVATE model_import)
endif()
