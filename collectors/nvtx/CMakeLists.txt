warpline_collector(warpline-nvtx
  EXPORTS InitializeInjectionNvtx2
  SOURCES injection.cpp ranges.cpp
  PRIVATE collector_runtime cuda_headers)
