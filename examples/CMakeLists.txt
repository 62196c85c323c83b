# The examples are built as users build their own programs: optimised, with -g, and knowing nothing of Warpline.
warpline_guest_folder()

# Those that are installed name their sources from their own folder, so that lines are found wherever it is moved.
set(installed libexec/warpline/examples)
set(moved "-ffile-prefix-map=${CMAKE_CURRENT_SOURCE_DIR}=."
  "-fdebug-prefix-map=${PROJECT_BINARY_DIR}=." "-fdebug-prefix-map=${CMAKE_CURRENT_BINARY_DIR}=.")
foreach(folder opencl cuda)
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/${folder}" "${CMAKE_CURRENT_BINARY_DIR}/${folder}" SYMBOLIC)
endforeach()
install(DIRECTORY cuda hybrid models opencl prediction probes DESTINATION ${installed} COMPONENT cli)

foreach(name daxpy cg knn)
  add_executable(${name}-opencl opencl/${name}.c)
  target_link_libraries(${name}-opencl PRIVATE opencl m)
  target_compile_options(${name}-opencl PRIVATE -g ${moved})
  set_target_properties(${name}-opencl PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/examples")
  add_dependencies(product ${name}-opencl)
  # Not as a target, which a package would strip of its lines.
  install(PROGRAMS $<TARGET_FILE:${name}-opencl> DESTINATION ${installed} COMPONENT cli)

  if(WARPLINE_HAVE_CUDA AND EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/cuda/${name}.cu")
    list(TRANSFORM moved REPLACE "(.+)" "-Xcompiler=\"\\1\"" OUTPUT_VARIABLE flags)
    warpline_cuda_program(${name}-cuda cuda/${name}.cu "${PROJECT_BINARY_DIR}/examples/${name}-cuda" ${flags})
    install(PROGRAMS "${PROJECT_BINARY_DIR}/examples/${name}-cuda" DESTINATION ${installed} COMPONENT cli)
    add_dependencies(product cuda-program-${name}-cuda)
  endif()
endforeach()

# These may include Warpline's headers.
function(warpline_example name source)
  add_executable(${name} ${source})
  target_include_directories(${name} PRIVATE "${PROJECT_BINARY_DIR}/include")
  target_link_libraries(${name} PRIVATE ${ARGN} ${CMAKE_DL_LIBS})
  target_compile_options(${name} PRIVATE -g)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/examples")
  add_dependencies(product ${name})
endfunction()

warpline_example(convolution prediction/convolution.c warpline-model m)
if(WARPLINE_SANITIZE)
  target_link_options(convolution PRIVATE -fsanitize=${WARPLINE_SANITIZE}) # For the library.
endif()
warpline_example(toy-runtime hybrid/toy_runtime.c Threads::Threads)

find_package(MPI COMPONENTS C)
find_package(OpenMP COMPONENTS C)
if(MPI_C_FOUND AND OpenMP_C_FOUND)
  warpline_example(jacobi hybrid/jacobi.c opencl MPI::MPI_C OpenMP::OpenMP_C)
  if(WARPLINE_SANITIZE) # Traps slow its host loop many times over and not its kernel, and a test depends on their balance.
    target_compile_options(jacobi PRIVATE -fno-sanitize=all)
  endif()
endif()
