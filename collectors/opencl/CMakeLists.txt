warpline_collector(warpline-opencl
  EXPORTS clGetLayerInfo clInitLayer warplineWrapOpenCl
  SOURCES backlog.cpp build_log.cpp call.cpp devices.cpp kernels.cpp layer.cpp memory.cpp operations.cpp programs.cpp
          queues.cpp snapshots.cpp transfers.cpp waits.cpp
          counters/choice.cpp counters/coalescing.cpp counters/counted_run.cpp counters/line_counts.cpp counters/twins.cpp
  PRIVATE collector_runtime opencl_headers)

warpline_collector(warpline-opencl-preload
  EXPORTS "cl*" dlsym
  SOURCES preload.cpp
  PRIVATE opencl_headers)
# Its dlsym must pass calls on by a jump in every build type: the real one looks at its caller's address.
target_compile_options(warpline-opencl-preload PRIVATE -O2 -foptimize-sibling-calls -fno-exceptions)
