find_package(OpenCL REQUIRED)

add_library(stand_in_cuda SHARED driver.cpp toolkit.cpp)
set_target_properties(stand_in_cuda PROPERTIES OUTPUT_NAME cuda SOVERSION 1 CXX_VISIBILITY_PRESET default)
target_include_directories(stand_in_cuda SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
target_compile_definitions(stand_in_cuda PRIVATE REAL_NVRTC="${CUDA_nvrtc_LIBRARY}")
target_link_libraries(stand_in_cuda PRIVATE dyadic_kernels OpenCL::OpenCL)
target_link_options(stand_in_cuda PRIVATE LINKER:-Bsymbolic)

foreach(name nvrtc.so.11.2 nvrtc.so.${CUDAToolkit_VERSION_MAJOR} cublas.so.${CUDAToolkit_VERSION_MAJOR})
    file(CREATE_LINK libcuda.so.1 ${CMAKE_CURRENT_BINARY_DIR}/lib${name} SYMBOLIC)
endforeach()
