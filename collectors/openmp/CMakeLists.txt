warpline_collector(warpline-openmp
  EXPORTS "GOMP_*" "omp_*" "__tgt_*" ompt_start_tool
  SOURCES gomp.cpp ompt.cpp scopes.cpp task_bodies.cpp
  PRIVATE collector_runtime)
