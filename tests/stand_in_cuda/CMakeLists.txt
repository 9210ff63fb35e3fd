find_package(OpenCL REQUIRED)

add_library(stand_in_cuda SHARED driver.cpp)
set_target_properties(stand_in_cuda PROPERTIES OUTPUT_NAME cuda SOVERSION 1)
target_include_directories(stand_in_cuda SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
target_link_libraries(stand_in_cuda PRIVATE dyadic_kernels OpenCL::OpenCL)
