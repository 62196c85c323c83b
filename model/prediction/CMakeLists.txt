foreach(name language templates)
  file(READ language/${name}.lua ${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS language/${name}.lua)
endforeach()
configure_file(language/embedded_lua.h.in generated/embedded_lua.h @ONLY)

warpline_library(model_prediction
  SOURCES caches/cache_model.cpp caches/reuse_search.cpp caches/strided_lines.cpp hardware/hardware.cpp
          hardware/hardware_file.cpp language/model.cpp language/model_file.cpp language/predicted_trace.cpp
          language/program_builder.cpp language/sweep.cpp language/work.cpp language/work_costs.cpp simulation/flows.cpp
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

warpline_library(model_replay SOURCES replay/replay.cpp replay/run_graph.cpp PUBLIC model_recording)

warpline_library(model_recorded_prediction
  SOURCES recordings/changes.cpp recordings/measured.cpp recordings/what_if.cpp
  PUBLIC model_prediction model_replay
  PRIVATE model_import)

warpline_library(model_calibration
  SOURCES calibration/peripherals.cpp calibration/processor.cpp
  PUBLIC model_prediction
  PRIVATE clang_installation)
set_source_files_properties(calibration/processor.cpp PROPERTIES
  COMPILE_OPTIONS "-O2;-fno-tree-vectorize;-fno-math-errno;-fno-sanitize=all")

# It exports its C functions only, so that nothing of Warpline's meets the program's own symbols.
add_library(warpline-model SHARED library/warpline_model.cpp)
set(exports "${CMAKE_CURRENT_BINARY_DIR}/warpline-model.map")
file(CONFIGURE OUTPUT "${exports}" CONTENT "{ global: warpline_model_*; local: *; };\n")
target_link_libraries(warpline-model PRIVATE model_prediction)
target_link_options(warpline-model PRIVATE "LINKER:--version-script=${exports}" LINKER:--gc-sections LINKER:--as-needed)
set_target_properties(warpline-model PROPERTIES SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
  INSTALL_RPATH "$ORIGIN")
add_dependencies(collectors warpline-model)
configure_file(library/warpline_model.h "${PROJECT_BINARY_DIR}/include/warpline_model.h" COPYONLY)
install(TARGETS warpline-model DESTINATION lib COMPONENT cli)
install(FILES library/warpline_model.h DESTINATION include COMPONENT cli)
