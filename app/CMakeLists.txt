add_subdirectory(cli)
if(WARPLINE_GUI)
  add_subdirectory(gui)
endif()
