warpline_library(model_tuning
  SOURCES hot_kernels.cpp output_keeper.cpp thread_trials.cpp trial_process.cpp trial_store.cpp tuner.cpp
  PUBLIC model_analysis model_capture)
