warpline_library(model_timeline
  SOURCES counters.cpp lane_reader.cpp palette.cpp search.cpp tracks.cpp
  PUBLIC model_recording)
