warpline_library(clang_installation SOURCES installation.cpp)

# A process of its own, so that only --counters loads libclang, and a crash in that is only a kernel left uncounted.
# It links no library of the bundle, which could clash with the system's under libclang.
warpline_helper(warpline-twin
  SOURCES accesses.cpp builtins.cpp clang_library.cpp expansion.cpp expressions.cpp instrumenter.cpp joins.cpp
          macro_probe.cpp main.cpp plan_builder.cpp prelude.cpp program_text.cpp statements.cpp syntax_tree.cpp
          uniformity.cpp ../core/files.cpp
  PRIVATE clang_installation wire fmt::fmt-header-only ${CMAKE_DL_LIBS})
target_include_directories(warpline-twin SYSTEM PRIVATE "${CLANG_INCLUDE_DIR}")
