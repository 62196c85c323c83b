add_custom_target(collectors)

add_subdirectory(wire)
add_subdirectory(runtime)
add_subdirectory(opencl)
if(WARPLINE_HAVE_CUDA)
  add_subdirectory(cuda)
  add_subdirectory(nvtx)
endif()
