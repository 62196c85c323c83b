warpline_collector(warpline-relay
  EXPORTS warplineRelay
  SOURCES relay.cpp
  PRIVATE wire)
