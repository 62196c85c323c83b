warpline_library(views_tables
  SOURCES cell_delegate.cpp table_model.cpp table_pane.cpp
  PUBLIC views_common)
