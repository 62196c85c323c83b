warpline_library(model_generator
  SOURCES addressing.cpp chain.cpp design_step.cpp host_code.cpp instance_step.cpp memory_step.cpp model_change.cpp
          project.cpp schedule_step.cpp task_code.cpp tiler_step.cpp tiling.cpp
  PUBLIC model_design model_uml
  PRIVATE model_kernels)

configure_file(warpline_runtime.h "${PROJECT_BINARY_DIR}/share/warpline/warpline_runtime.h" COPYONLY)
install(FILES warpline_runtime.h DESTINATION share/warpline COMPONENT cli)
