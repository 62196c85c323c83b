warpline_library(views_source
  SOURCES code_view.cpp counter_columns.cpp highlighter.cpp local_files.cpp machine_code_view.cpp source_pane.cpp source_settings_dialog.cpp stack_pane.cpp
  PUBLIC views_common)
