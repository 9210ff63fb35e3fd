find_package(Boost 1.74 REQUIRED)
find_path(CLBLAST_INCLUDE_DIR clblast_c.h REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_library(M4RI_LIBRARY m4ri REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(OPENCL_INCLUDE_DIR CL/cl.h REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS *.cpp)
if(NOT CUDAToolkit_FOUND)
    list(FILTER engine_sources EXCLUDE REGEX "/gpu/cuda/[^/]*$")
endif()
add_library(dyadic_engine STATIC ${engine_sources})
target_include_directories(dyadic_engine PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_features(dyadic_engine PUBLIC cxx_std_20)
target_compile_definitions(dyadic_engine
    PUBLIC DYADIC_VERSION="${PROJECT_VERSION}"
    # The kernels keep vectors in arrays, which needs a fixed vector length. SSSE3 would only repeat SSE4.
    PUBLIC "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
set_source_files_properties(bench/benchmark.cpp PROPERTIES COMPILE_DEFINITIONS
    DYADIC_BUILD="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, $<CONFIG>")
target_link_libraries(dyadic_engine
    PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
    PRIVATE dyadic_kernels Boost::headers Eigen3::Eigen ${M4RI_LIBRARY} hwy::hwy TBB::tbb ${CMAKE_DL_LIBS})

# Drivers and their libraries are loaded at run time, so only their headers are needed.
target_include_directories(dyadic_engine SYSTEM PRIVATE ${OPENCL_INCLUDE_DIR} ${CLBLAST_INCLUDE_DIR})
if(CUDAToolkit_FOUND)
    file(GLOB cuda_sources backends/gpu/cuda/*.cpp)
    set_source_files_properties(backends/gpu/cuda_driver.cpp PROPERTIES COMPILE_DEFINITIONS DYADIC_HAS_CUDA)
    list(TRANSFORM CUDAToolkit_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE cuda_includes)
    list(REMOVE_ITEM cuda_includes -isystem/usr/include)
    set_source_files_properties(${cuda_sources} PROPERTIES COMPILE_OPTIONS "${cuda_includes}")
endif()
