warpline_library(clang_installation SOURCES installation.cpp subprocess.cpp)

# For the helpers. They link no library of the bundle, which could clash with the system's under libclang.
warpline_library(clang_syntax
  SOURCES clang_library.cpp program_text.cpp syntax_tree.cpp ../core/files.cpp
  PUBLIC clang_installation wire fmt::fmt-header-only ${CMAKE_DL_LIBS})
target_include_directories(clang_syntax SYSTEM PUBLIC "${CLANG_INCLUDE_DIR}")
