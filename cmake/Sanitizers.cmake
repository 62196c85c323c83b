# WARPLINE_SANITIZE and WARPLINE_FUZZ.

if(WARPLINE_FUZZ)
  set(WARPLINE_SANITIZE address,undefined)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_compile_options(-Wno-deprecated-declarations) # Clang finds one in GCC 12's own std::stable_sort.
  add_compile_definitions(FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
endif()
if(WARPLINE_SANITIZE)
  add_compile_options(-fsanitize=${WARPLINE_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${WARPLINE_SANITIZE})
endif()

# For a folder of code that runs in other people's programs, or stands for one. No sanitizer's runtime can be loaded into
# a program that was built without it, so there undefined behaviour traps, and the other sanitizers are off.
function(warpline_guest_folder)
  if(WARPLINE_SANITIZE)
    add_compile_options(-fno-sanitize=all)
    add_link_options(-fno-sanitize=all)
  endif()
  if(WARPLINE_SANITIZE MATCHES undefined)
    add_compile_options(-fsanitize=undefined -fno-sanitize=vptr -fsanitize-undefined-trap-on-error)
  endif()
endfunction()
