# One library serves warpline.h and NVTX, so that the two kinds of range nest in each other.
set(exports warplineRangesV1)
if(WARPLINE_HAVE_CUDA)
  list(APPEND exports InitializeInjectionNvtx2)
endif()
warpline_collector(warpline-ranges
  EXPORTS ${exports}
  SOURCES header_entry.cpp ranges.cpp
  PRIVATE collector_runtime)
if(WARPLINE_HAVE_CUDA)
  target_sources(warpline-ranges PRIVATE nvtx_entry.cpp)
  target_link_libraries(warpline-ranges PRIVATE cuda_headers)
  # Its second name tells the recorder that it knows NVTX.
  file(MAKE_DIRECTORY "${WARPLINE_COLLECTOR_DIR}")
  file(CREATE_LINK libwarpline-ranges.so "${WARPLINE_COLLECTOR_DIR}/libwarpline-nvtx.so" SYMBOLIC)
  install(FILES "${WARPLINE_COLLECTOR_DIR}/libwarpline-nvtx.so" DESTINATION lib/warpline COMPONENT cli)
endif()

configure_file(warpline.h "${PROJECT_BINARY_DIR}/include/warpline.h" COPYONLY)
install(FILES warpline.h DESTINATION include COMPONENT cli)
