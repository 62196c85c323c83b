warpline_collector(warpline-openmp
  EXPORTS "GOMP_*" "omp_*" "__kmpc_*" "__tgt_*" ompt_start_tool
  SOURCES binding.cpp gomp.cpp locations.cpp ompt.cpp scopes.cpp task_bodies.cpp
  PRIVATE collector_runtime)
