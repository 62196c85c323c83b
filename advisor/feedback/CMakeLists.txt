warpline_library(advisor_feedback
  SOURCES annotate.cpp apply.cpp occupancy_image.cpp
  PUBLIC advisor model_capture model_uml
  PRIVATE model_generator)
