cmake_minimum_required(VERSION 3.25)
project(Dyadic VERSION 0.1.0 DESCRIPTION "Exact spectra of Boolean functions" LANGUAGES CXX)

option(DYADIC_WITH_QT "Build the workbench and the QtTest suites" ON)
option(DYADIC_WITH_CUDA "Build the CUDA backend where the CUDA Toolkit is found" ON)
option(DYADIC_CUDA_P_VALUES "Compute p-values in a CUDA kernel; needs nvcc and Boost 1.87" OFF)
option(DYADIC_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Warnings.cmake)

if(DYADIC_WITH_CUDA)
    find_package(CUDAToolkit 11.2 QUIET)
endif()
if(CUDAToolkit_FOUND)
    message(STATUS "CUDA backend: CUDA Toolkit ${CUDAToolkit_VERSION}")
else()
    message(STATUS "CUDA backend: not built; NVIDIA cards work through OpenCL")
endif()

add_subdirectory(kernels)
add_subdirectory(engine)
add_subdirectory(app/setup)
add_subdirectory(app/cli)

if(DYADIC_WITH_QT)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Svg)
    add_subdirectory(ui)
    add_subdirectory(app/workbench)
endif()

if(DYADIC_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
