warpline_collector(warpline-timer
  EXPORTS pthread_create
  SOURCES timer.cpp mappings.cpp
  PRIVATE collector_runtime rt)
