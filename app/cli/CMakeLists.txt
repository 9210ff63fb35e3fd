find_package(CLI11 REQUIRED)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS *.cpp)
add_executable(dyadic ${cli_sources})
target_link_libraries(dyadic PRIVATE dyadic_setup CLI11::CLI11)
