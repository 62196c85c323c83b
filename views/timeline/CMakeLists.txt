warpline_library(views_timeline
  SOURCES timeline_geometry.cpp timeline_painter.cpp timeline_view.cpp
  PUBLIC views_common)
