warpline_library(model_timeline
  SOURCES lane_items.cpp tracks.cpp
  PUBLIC model_recording)
