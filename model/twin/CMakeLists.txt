# A process of its own, so that only --counters loads libclang, and a crash in that is only a kernel left uncounted.
warpline_helper(warpline-twin
  SOURCES accesses.cpp builtins.cpp expansion.cpp expressions.cpp instrumenter.cpp joins.cpp macro_probe.cpp main.cpp
          plan_builder.cpp prelude.cpp statements.cpp uniformity.cpp
  PRIVATE clang_syntax)
