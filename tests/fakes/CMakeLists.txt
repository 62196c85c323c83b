# Stand-ins for what a machine may not have.
warpline_guest_folder()

if(WARPLINE_HAVE_CUDA)
  add_library(cupti-tap MODULE cupti_tap.cpp)
  add_library(replayed-driver SHARED replayed_driver.cpp)
  set_target_properties(cupti-tap replayed-driver PROPERTIES CXX_VISIBILITY_PRESET default
    LIBRARY_OUTPUT_DIRECTORY "${WARPLINE_TARGET_DIR}/replay")
  set_target_properties(cupti-tap PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${WARPLINE_TARGET_DIR}/tap")
  if(WARPLINE_HAVE_CUDA_COUNTERS)
    target_sources(cupti-tap PRIVATE profiler_tap.cpp)
    target_sources(replayed-driver PRIVATE replayed_profiler.cpp)
    file(MAKE_DIRECTORY "${WARPLINE_TARGET_DIR}/replay")
    file(CREATE_LINK libcuda.so.1 "${WARPLINE_TARGET_DIR}/replay/libcheckpoint.so" SYMBOLIC)
  endif()
  set_target_properties(replayed-driver PROPERTIES OUTPUT_NAME cuda SOVERSION 1)
  target_link_libraries(cupti-tap PRIVATE cuda_headers ${CMAKE_DL_LIBS})
  target_link_libraries(replayed-driver PUBLIC cuda_headers ${CMAKE_DL_LIBS})

  add_executable(cuda-replay cuda_replay.cpp)
  target_link_libraries(cuda-replay PRIVATE replayed-driver)
  # An RPATH, which comes before the real driver on a GPU machine's LD_LIBRARY_PATH.
  target_link_options(cuda-replay PRIVATE LINKER:--disable-new-dtags)
  set_target_properties(cuda-replay PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${WARPLINE_TARGET_DIR}")
endif()
