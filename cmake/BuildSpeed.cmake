# Most of the time that a file takes goes into the headers that it shares with others, and into their templates.

option(DYADIC_UNITY_BUILD "Compile the files of a folder as one" ON)

set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF) # moc reads no generated file, so it need not wait for other targets

if(PROJECT_IS_TOP_LEVEL)
    include(CheckLinkerFlag)
    check_linker_flag(CXX -fuse-ld=mold DYADIC_HAS_MOLD)
    if(DYADIC_HAS_MOLD)
        add_link_options(-fuse-ld=mold)
    endif()
endif()

# Compiles each folder of the target as one file, so names in unnamed namespaces must differ within a folder. The
# arguments after the target are patterns of files that stay apart, because they include themselves or have their own
# flags.
function(compile_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${DYADIC_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(pattern IN LISTS ARGN)
        list(FILTER sources EXCLUDE REGEX "${pattern}")
    endforeach()
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(MAKE_C_IDENTIFIER "${folder}" group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# For code that only arranges the work, where optimising further would double the time to compile and save none.
function(optimise_lightly target)
    target_compile_options(${target} PRIVATE $<$<OR:$<CONFIG:>,$<CONFIG:Release>>:-O1> $<$<CONFIG:Debug>:-O0>)
endfunction()

set(common_headers <algorithm> <filesystem> <functional> <map> <memory> <mutex> <optional> <span> <stop_token> <string>
    <variant> <vector> <fmt/format.h> <nlohmann/json.hpp>)
