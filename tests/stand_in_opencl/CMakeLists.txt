find_package(OpenCL REQUIRED)

# A preloaded library cannot stand in front of one that is opened by name, so this one takes the loader's name.
add_library(stand_in_opencl SHARED loader.cpp)
set_target_properties(stand_in_opencl PROPERTIES OUTPUT_NAME OpenCL SOVERSION 1 CXX_VISIBILITY_PRESET default)
target_compile_definitions(stand_in_opencl PRIVATE REAL_LOADER="${OpenCL_LIBRARY}")
target_link_libraries(stand_in_opencl PRIVATE ${CMAKE_DL_LIBS})
