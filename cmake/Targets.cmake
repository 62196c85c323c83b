# The kinds of target that the folders declare.

# warpline_library(NAME SOURCES … [PUBLIC …] [PRIVATE …]): one folder's static library.
function(warpline_library name)
  cmake_parse_arguments(arg "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  add_library(${name} STATIC ${arg_SOURCES})
  target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# warpline_collector(NAME EXPORTS … SOURCES … [PRIVATE …]): a library that is loaded into the target.
# It exports only the listed names, brings its own C++ runtime, and is never unloaded.
function(warpline_collector name)
  cmake_parse_arguments(arg "" "" "EXPORTS;SOURCES;PRIVATE" ${ARGN})
  set(exports "${CMAKE_CURRENT_BINARY_DIR}/${name}.map")
  file(CONFIGURE OUTPUT "${exports}" CONTENT "{ global: ${arg_EXPORTS}; local: *; };\n")
  add_library(${name} MODULE ${arg_SOURCES})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name} PRIVATE ${arg_PRIVATE} ${CMAKE_DL_LIBS})
  target_link_options(${name} PRIVATE -static-libstdc++ -static-libgcc
    "LINKER:--version-script=${exports}" LINKER:--gc-sections LINKER:-z,nodelete LINKER:-z,defs LINKER:-Bsymbolic)
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${WARPLINE_COLLECTOR_DIR}" LINK_DEPENDS "${exports}")
  install(TARGETS ${name} DESTINATION lib/warpline COMPONENT cli)
  add_dependencies(collectors ${name})
endfunction()

# warpline_helper(NAME SOURCES … [PRIVATE …]): a program that Warpline starts. It lives beside the collectors.
function(warpline_helper name)
  cmake_parse_arguments(arg "" "" "SOURCES;PRIVATE" ${ARGN})
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_PRIVATE})
  target_link_options(${name} PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${WARPLINE_COLLECTOR_DIR}")
  install(TARGETS ${name} DESTINATION lib/warpline COMPONENT cli)
  add_dependencies(collectors ${name})
endfunction()

# warpline_cuda_program(NAME SOURCE OUTPUT [FLAGS…]): a CUDA program, built the way that users build theirs.
# A plain rule and not CMake's CUDA language, which gives up on toolkits that have an unusual layout.
function(warpline_cuda_program name source output)
  cmake_path(GET output PARENT_PATH folder)
  file(MAKE_DIRECTORY "${folder}")
  # Not a depfile: nvcc writes paths with spaces into one unescaped, and the program is then rebuilt every time.
  cmake_path(GET source PARENT_PATH source_folder)
  file(GLOB headers "${CMAKE_CURRENT_SOURCE_DIR}/${source_folder}/*.h")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${NVCC}" -O2 -g -std=c++17 -arch=compute_75 "${CMAKE_CURRENT_SOURCE_DIR}/${source}" -o "${output}" ${ARGN}
    DEPENDS "${source}" ${headers} COMMENT "Building CUDA program ${name}" VERBATIM)
  add_custom_target(cuda-program-${name} ALL DEPENDS "${output}")
endfunction()
