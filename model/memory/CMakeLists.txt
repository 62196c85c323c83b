warpline_library(model_memory
  SOURCES footprint.cpp objects.cpp patterns.cpp sharing.cpp topology.cpp trace.cpp
  PUBLIC model_core wire
  PRIVATE PkgConfig::hwloc PkgConfig::zstd pugixml::pugixml)
