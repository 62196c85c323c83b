warpline_library(model_analysis
  SOURCES analysis.cpp bandwidth.cpp buffers.cpp call_tree.cpp calls.cpp change_interval.cpp comparison.cpp design_table.cpp device_lookup.cpp durations.cpp event_facts.cpp event_lists.cpp event_walk.cpp
          kernels.cpp launch_groups.cpp occupancy_tables.cpp residency.cpp run.cpp run_digest.cpp source_text.cpp sql_table.cpp
          time_split.cpp trace.cpp trials.cpp user_sql.cpp what_if.cpp
          code_paths.cpp critical_path.cpp frame_roles.cpp hotspots.cpp idle_code.cpp metrics.cpp owner_totals.cpp ranks.cpp regions.cpp
          trace_size.cpp host/host_loops.cpp host/memory_tables.cpp host/memory_use.cpp host/probe_tables.cpp
          counters/annotated_source.cpp counters/counted_kernels.cpp counters/machine_code.cpp counters/roofline.cpp counters/tables.cpp
  PUBLIC wire model_memory model_design model_kernels model_timeline
  PRIVATE model_binary)
