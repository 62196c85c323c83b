warpline_library(model_probes
  SOURCES loop_plan.cpp manifest.cpp memory_plan.cpp planner.cpp probe_rule.cpp probe_script.cpp probe_sites.cpp script_values.cpp
          team_plan.cpp
  PUBLIC model_memory model_rewriting
  PRIVATE model_scripting)
