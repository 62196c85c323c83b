warpline_library(views_callpaths
  SOURCES call_paths_pane.cpp flame_view.cpp linked_trees.cpp value_tree.cpp
  PUBLIC views_common)
