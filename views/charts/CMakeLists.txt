warpline_library(views_charts
  SOURCES bandwidth_pane.cpp chart.cpp durations_pane.cpp matrix_pane.cpp matrix_view.cpp roofline_pane.cpp
  PUBLIC views_common
  PRIVATE QCustomPlotQt6::QCustomPlotQt6 Qt6::PrintSupport)
