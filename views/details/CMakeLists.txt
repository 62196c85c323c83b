warpline_library(views_details
  SOURCES details_pane.cpp
  PUBLIC views_common)
