warpline_collector(warpline-cuda
  EXPORTS InitializeInjection warplineFindCupti
  SOURCES activity_buffers.cpp activity_records.cpp call_catalogue.cpp calls.cpp cupti_library.cpp devices.cpp
          import_watch.cpp injection.cpp memory_calls.cpp
  PRIVATE collector_runtime cuda_headers)
