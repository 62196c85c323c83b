# find_package(Warpline) gives:
#   Warpline::annotations  warpline.h and warpline_events.h, which link nothing of Warpline's
#   Warpline::model        warpline_model.h and its library
#   Warpline::warpline     the command

get_filename_component(warpline_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
if(NOT TARGET Warpline::annotations)
  add_library(Warpline::annotations INTERFACE IMPORTED)
  set_target_properties(Warpline::annotations PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${warpline_prefix}/include" INTERFACE_LINK_LIBRARIES "${CMAKE_DL_LIBS}")
  add_library(Warpline::model SHARED IMPORTED)
  set_target_properties(Warpline::model PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${warpline_prefix}/include"
    IMPORTED_LOCATION "${warpline_prefix}/lib/libwarpline-model.so.1" IMPORTED_SONAME libwarpline-model.so.1)
  add_executable(Warpline::warpline IMPORTED)
  set_target_properties(Warpline::warpline PROPERTIES IMPORTED_LOCATION "${warpline_prefix}/bin/warpline")
endif()
unset(warpline_prefix)
