warpline_library(replay_engine SOURCES output_check.cpp trial_runner.cpp PUBLIC wire)

warpline_helper(warpline-replay-opencl SOURCES opencl_main.cpp opencl_replay.cpp PRIVATE replay_engine opencl)
warpline_helper(warpline-peaks SOURCES opencl_peaks.cpp PRIVATE opencl)

if(WARPLINE_HAVE_CUDA)
  warpline_collector(warpline-replay-cuda
    EXPORTS InitializeInjection
    SOURCES cuda_activity.cpp cuda_injection.cpp cuda_replay.cpp
    PRIVATE replay_engine cuda_access)
endif()
