warpline_library(model_analysis
  SOURCES analysis.cpp buffers.cpp calls.cpp event_facts.cpp kernel_definition.cpp kernels.cpp residency.cpp run.cpp
          source_text.cpp sql_table.cpp trace.cpp
  PUBLIC model_recording)
