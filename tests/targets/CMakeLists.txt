# The programs that the tests record. The tests find their lines by the "// site:" comments.
warpline_guest_folder()

function(warpline_target name)
  add_executable(${name} ${ARGN})
  target_compile_options(${name} PRIVATE -g)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${WARPLINE_TARGET_DIR}")
endfunction()

warpline_target(opencl-scenarios opencl_endings.cpp opencl_features.cpp opencl_main.cpp opencl_tuning.cpp
                opencl_twins.cpp)
target_link_libraries(opencl-scenarios PRIVATE opencl Threads::Threads ${CMAKE_DL_LIBS})

warpline_target(opencl-dlopen opencl_dlopen.cpp)
target_link_libraries(opencl-dlopen PRIVATE opencl_headers ${CMAKE_DL_LIBS})

warpline_target(header-ranges header_ranges.c)
target_include_directories(header-ranges PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(header-ranges PRIVATE opencl ${CMAKE_DL_LIBS})

warpline_target(memory-scenarios memory_scenarios.c)
target_compile_options(memory-scenarios PRIVATE -O2 -fopenmp)
target_link_options(memory-scenarios PRIVATE -fopenmp)

warpline_target(static-program static_program.c)
target_link_options(static-program PRIVATE -static)

if(WARPLINE_HAVE_CUDA)
  warpline_target(nvtx-ranges nvtx_ranges.cpp)
  target_link_libraries(nvtx-ranges PRIVATE opencl cuda_headers Threads::Threads ${CMAKE_DL_LIBS})
  warpline_cuda_program(cuda-scenarios cuda_scenarios.cu "${WARPLINE_TARGET_DIR}/cuda-scenarios")
  warpline_cuda_program(cuda-nested cuda_nested.cu "${WARPLINE_TARGET_DIR}/cuda-nested" -rdc=true)
  warpline_cuda_program(cuda-advice cuda_advice.cu "${WARPLINE_TARGET_DIR}/cuda-advice")
  warpline_cuda_program(cuda-counters cuda_counters.cu "${WARPLINE_TARGET_DIR}/cuda-counters" -lineinfo)
  warpline_cuda_program(cuda-counters-bare cuda_counters.cu "${WARPLINE_TARGET_DIR}/cuda-counters-bare")
endif()
