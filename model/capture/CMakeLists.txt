warpline_library(model_capture
  SOURCES collectors.cpp environment.cpp machine_checks.cpp program_file.cpp recorder.cpp recovery.cpp run_folder.cpp
          target_process.cpp verdict.cpp event_filter.cpp record_options.cpp run_listener.cpp
          probes/host_speeds.cpp probes/loop_results.cpp probes/probe_run.cpp probes/probe_service.cpp
          probes/process_objects.cpp probes/script_results.cpp probes/streams.cpp probes/trace_results.cpp
          counters/device_peaks.cpp counters/kernel_counts.cpp counters/twin_service.cpp
          counters/disassembler.cpp counters/machine_counts.cpp counters/placed_code.cpp
          cluster/clock_fit.cpp cluster/job.cpp cluster/merge.cpp cluster/nodes.cpp cluster/pairing.cpp
          cluster/part_copier.cpp cluster/parts_folder.cpp cluster/remote.cpp
          sampling/address_space.cpp sampling/code_module.cpp sampling/perf_rings.cpp sampling/perf_sampler.cpp
          sampling/sample_writer.cpp
          ingest/call_index.cpp ingest/definition_resolver.cpp ingest/definition_store.cpp ingest/destination.cpp ingest/device_work.cpp
          ingest/host_spans.cpp ingest/ingestor.cpp ingest/spool_ingest.cpp ingest/spool_reader.cpp
          ingest/call_details.cpp ingest/construct_batch.cpp ingest/stack_writer.cpp
  PUBLIC model_recording wire
  PRIVATE clang_installation model_design model_kernels model_probes model_symbols opencl_headers ${CMAKE_DL_LIBS} PkgConfig::libdw Threads::Threads)
