# A process of its own, for the same reasons as warpline-twin.
warpline_helper(warpline-extract
  SOURCES c_values.cpp main.cpp translator.cpp
  PRIVATE clang_syntax)
