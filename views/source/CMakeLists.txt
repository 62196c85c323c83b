warpline_library(views_source
  SOURCES code_view.cpp highlighter.cpp source_pane.cpp stack_pane.cpp
  PUBLIC views_common)
