warpline_library(views_compare
  SOURCES compare_pane.cpp
  PUBLIC views_tables
  PRIVATE model_import)
