cmake_minimum_required(VERSION 3.22)
project(Warpline VERSION 0.1.0 LANGUAGES C CXX)

option(WARPLINE_GUI "Build warpline-gui, which needs Qt 6" ON)
option(WARPLINE_CUDA "Build the CUDA and NVTX collectors where the CUDA toolkit is found" ON)
option(WARPLINE_TESTS "Build the tests, which need Qt 6" ON)
option(WARPLINE_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_custom_target(product) # Everything but the tests.
add_subdirectory(collectors)
add_subdirectory(model)
if(WARPLINE_GUI)
  add_subdirectory(views)
endif()
add_subdirectory(app)
add_subdirectory(examples)
if(WARPLINE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
