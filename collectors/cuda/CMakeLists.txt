warpline_library(cuda_access
  SOURCES allocations.cpp call_catalogue.cpp cupti_library.cpp
  PUBLIC cuda_headers wire)

if(WARPLINE_HAVE_CUDA_COUNTERS)
  set(instruments counters/hardware_counts.cpp counters/instruction_counts.cpp counters/pc_samples.cpp
                  counters/profiler.cpp)
else()
  set(instruments counters/old_toolkit.cpp)
endif()

warpline_collector(warpline-cuda
  EXPORTS InitializeInjection warplineFindCupti
  SOURCES activity_buffers.cpp activity_records.cpp calls.cpp devices.cpp injection.cpp launches.cpp
          memory_calls.cpp counters/cold_cache.cpp counters/counting.cpp counters/cubins.cpp counters/gpu_lease.cpp
          counters/held_launches.cpp counters/kernel_turns.cpp counters/rehearsal.cpp ${instruments}
  PRIVATE collector_runtime cuda_access)
