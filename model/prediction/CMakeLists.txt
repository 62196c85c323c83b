foreach(name language templates)
  file(READ language/${name}.lua ${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS language/${name}.lua)
endforeach()
configure_file(language/embedded_lua.h.in generated/embedded_lua.h @ONLY)

warpline_library(model_prediction
  SOURCES caches/cache_model.cpp caches/reuse_search.cpp caches/strided_lines.cpp hardware/hardware.cpp
          hardware/hardware_file.cpp language/model.cpp language/model_file.cpp language/predicted_trace.cpp
          language/program_builder.cpp language/sweep.cpp language/work.cpp simulation/flows.cpp
          simulation/gpu_queue.cpp simulation/simulation.cpp
  PUBLIC model_analysis
  PRIVATE clang_installation model_import model_scripting tomlplusplus::tomlplusplus)
target_include_directories(model_prediction SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

warpline_library(model_scaling
  SOURCES scaling/formula.cpp scaling/measurements.cpp scaling/scaling_table.cpp scaling/search.cpp
  PUBLIC model_analysis
  PRIVATE model_import)

warpline_library(model_scheduling
  SOURCES scheduling/gantt.cpp scheduling/genetic.cpp scheduling/packer.cpp scheduling/task_file.cpp
  PUBLIC model_core
  PRIVATE model_import)
