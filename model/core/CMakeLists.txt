warpline_library(model_core
  SOURCES command_line.cpp files.cpp function_name.cpp language.cpp markup.cpp name_pattern.cpp progress.cpp table.cpp table_output.cpp terms.cpp
          text_file.cpp units.cpp warning_text.cpp
  PUBLIC fmt::fmt
  PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(model_core PUBLIC WARPLINE_VERSION="${PROJECT_VERSION}")
