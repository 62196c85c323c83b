add_library(wire INTERFACE)
target_include_directories(wire INTERFACE "${PROJECT_SOURCE_DIR}")
