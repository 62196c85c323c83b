set(WARPLINE_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/programs")
add_subdirectory(targets)
add_subdirectory(fakes)
