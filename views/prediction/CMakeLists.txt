warpline_library(views_prediction
  SOURCES parameter_rows.cpp prediction_pane.cpp
  PUBLIC views_charts views_tables model_recorded_prediction)
