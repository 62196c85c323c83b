# Built without any MPI's headers: it tells the two binary interfaces apart when the program runs.
warpline_collector(warpline-mpi
  EXPORTS "MPI_*" "PMPI_*"
  SOURCES abi.cpp collectives.cpp communicators.cpp point_to_point.cpp requests.cpp stand_ins.cpp
  PRIVATE collector_runtime)
