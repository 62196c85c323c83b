# Two libraries, since importers need no analysis.
warpline_library(model_import
  SOURCES import.cpp chrome/chrome_events.cpp chrome/chrome_import.cpp common/byte_stream.cpp common/context_writer.cpp
          common/csv_numbers.cpp common/csv_reader.cpp common/cupti_rows.cpp common/decimal.cpp common/event_sorter.cpp
          common/event_sweep.cpp common/foreign_database.cpp common/import_writer.cpp common/json_records.cpp
          common/json_stream.cpp common/scratch_file.cpp common/stage_file.cpp common/staging.cpp common/vocabulary.cpp
          computeprof/computeprof_import.cpp cube/cube_import.cpp cube/cube_values.cpp cube/tar.cpp ncu/ncu_import.cpp
          nsys/nsys_import.cpp nvprof/nvprof_csv_import.cpp nvprof/nvprof_import.cpp otf2/otf2_definitions.cpp
          otf2/otf2_import.cpp otf2/otf2_library.cpp rocprof/rocpd_import.cpp rocprof/rocprof_csv_import.cpp
          rocprof/rocprof_json_import.cpp
  PUBLIC model_design
  PRIVATE model_symbols PkgConfig::formats pugixml::pugixml Threads::Threads)

warpline_library(model_export
  SOURCES export.cpp chrome/chrome_export.cpp common/exporter.cpp cube/cube_export.cpp folded/folded_export.cpp
          otf2/otf2_export.cpp
  PUBLIC model_analysis
  PRIVATE model_import PkgConfig::formats)
