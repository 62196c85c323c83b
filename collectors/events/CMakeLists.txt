warpline_collector(warpline-runtime
  EXPORTS warplineEventsV1
  SOURCES devices.cpp listener.cpp
  PRIVATE collector_runtime)

configure_file(warpline_events.h "${PROJECT_BINARY_DIR}/include/warpline_events.h" COPYONLY)
install(FILES warpline_events.h DESTINATION include COMPONENT cli)
