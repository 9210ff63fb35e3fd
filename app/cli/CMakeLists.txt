find_package(CLI11 REQUIRED)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER cli_sources EXCLUDE REGEX "/main.cpp$")
add_library(dyadic_commands STATIC ${cli_sources})
target_link_libraries(dyadic_commands PUBLIC dyadic_setup PRIVATE CLI11::CLI11)
compile_by_folder(dyadic_commands)
target_precompile_headers(dyadic_commands REUSE_FROM dyadic_headers)
optimise_lightly(dyadic_commands)

add_executable(dyadic main.cpp)
target_link_libraries(dyadic PRIVATE dyadic_commands)
