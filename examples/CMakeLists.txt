# The examples are built as users build their own programs: optimised, with -g, and knowing nothing of Warpline.

foreach(name daxpy cg)
  add_executable(${name}-opencl opencl/${name}.c)
  target_link_libraries(${name}-opencl PRIVATE opencl m)
  target_compile_options(${name}-opencl PRIVATE -g)
  set_target_properties(${name}-opencl PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/examples")
  add_dependencies(product ${name}-opencl)

  if(WARPLINE_HAVE_CUDA)
    warpline_cuda_program(${name}-cuda cuda/${name}.cu "${PROJECT_BINARY_DIR}/examples/${name}-cuda")
    add_dependencies(product cuda-program-${name}-cuda)
  endif()
endforeach()
