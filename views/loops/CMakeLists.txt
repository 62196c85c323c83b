warpline_library(views_loops
  SOURCES loop_tree.cpp loops_pane.cpp
  PUBLIC views_source views_tables)
