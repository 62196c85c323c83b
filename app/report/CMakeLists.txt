warpline_library(app_report
  SOURCES html.cpp markdown.cpp prediction_report.cpp private_paths.cpp report.cpp source_listings.cpp timeline_picture.cpp
  PUBLIC advisor
  PRIVATE advisor_feedback)
