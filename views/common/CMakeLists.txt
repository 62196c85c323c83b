warpline_library(views_common
  SOURCES document.cpp jobs.cpp selection.cpp theme.cpp
  PUBLIC model_analysis model_timeline Qt6::Widgets
  PRIVATE model_capture)
