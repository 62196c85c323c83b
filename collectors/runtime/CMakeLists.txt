warpline_library(collector_runtime
  SOURCES buffers.cpp call_stack.cpp copy_notes.cpp counted_launches.cpp definitions.cpp known_stacks.cpp process_identity.cpp python_frames.cpp
          import_watch.cpp interposed.cpp registry.cpp span.cpp spool.cpp ticker.cpp
          pytorch/autograd.cpp pytorch/modules.cpp pytorch/python_api.cpp pytorch/script_context.cpp
  PUBLIC wire Threads::Threads ${CMAKE_DL_LIBS})
