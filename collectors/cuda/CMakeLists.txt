warpline_library(cuda_access
  SOURCES allocations.cpp call_catalogue.cpp cupti_library.cpp
  PUBLIC cuda_headers wire)

warpline_collector(warpline-cuda
  EXPORTS InitializeInjection warplineFindCupti
  SOURCES activity_buffers.cpp activity_records.cpp calls.cpp devices.cpp injection.cpp launches.cpp
          memory_calls.cpp
  PRIVATE collector_runtime cuda_access)
