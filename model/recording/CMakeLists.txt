warpline_library(model_recording
  SOURCES blocks.cpp catalogue.cpp checked_pages.cpp construct_rows.cpp database.cpp duration_histogram.cpp event_totals.cpp event_writer.cpp integer_rows.cpp
          notes.cpp range_query.cpp recording.cpp schema.cpp segment_writer.cpp segments.cpp totals.cpp
  PUBLIC model_core
  PRIVATE wire SQLite::SQLite3)
