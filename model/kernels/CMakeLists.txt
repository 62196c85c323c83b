warpline_library(model_kernels
  SOURCES kernel_definition.cpp kernel_traits.cpp sass_lines.cpp sass_listing.cpp sass_operations.cpp
  PUBLIC wire devicedb)
