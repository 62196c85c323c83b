warpline_library(model_capture
  SOURCES collectors.cpp environment.cpp machine_checks.cpp program_file.cpp recorder.cpp recovery.cpp run_folder.cpp
          target_process.cpp verdict.cpp warning_text.cpp
          ingest/call_index.cpp ingest/definition_resolver.cpp ingest/definition_store.cpp ingest/destination.cpp ingest/device_work.cpp
          ingest/host_spans.cpp ingest/ingestor.cpp ingest/spool_ingest.cpp ingest/spool_reader.cpp
          ingest/stack_writer.cpp
  PUBLIC model_recording wire
  PRIVATE model_design model_symbols opencl_headers ${CMAKE_DL_LIBS} PkgConfig::libdw Threads::Threads)
