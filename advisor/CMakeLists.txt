warpline_library(advisor
  SOURCES advice.cpp data_flow.cpp end_to_end.cpp engine.cpp evidence.cpp lua_rules.cpp resource_advice.cpp schedule.cpp
          rules/block_size.cpp rules/idle_device.cpp rules/launch_bound.cpp rules/needless_sync.cpp
          rules/pageable_transfer.cpp rules/placement.cpp rules/redundant_transfer.cpp rules/registers.cpp
          rules/shared_memory.cpp rules/small_grid.cpp rules/late_sender.cpp rules/load_balance.cpp rules/offload_share.cpp
          line_advice.cpp rules/divergence.cpp rules/uncoalesced.cpp
          loop_accesses.cpp rules/affinity.cpp rules/alignment.cpp rules/array_split.cpp rules/false_sharing.cpp
          rules/loop_interchange.cpp rules/oversubscription.cpp rules/thread_count.cpp
  PUBLIC model_analysis
  PRIVATE model_replay model_scripting)
add_subdirectory(feedback)
