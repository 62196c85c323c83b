# It knows nothing of spools: all that it does goes through warpline_events.h.
warpline_collector(warpline-openacc
  EXPORTS acc_register_library
  SOURCES adapter.cpp)
