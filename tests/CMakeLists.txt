find_package(hwy REQUIRED)
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

# The command's tests drive the built program, as a script would.
file(GLOB script_tests CONFIGURE_DEPENDS app/*_test.py)
foreach(script IN LISTS script_tests)
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME ${name} COMMAND Python3::Interpreter -B ${script})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "DYADIC_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endforeach()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_executable(input_benchmark benchmarks/input_benchmark.cpp)
target_link_libraries(input_benchmark PRIVATE dyadic_engine)

if(NOT DYADIC_WITH_QT)
    return()
endif()
find_package(Qt6 REQUIRED COMPONENTS Test)

# One QtTest program for each *_test.cpp in a folder.
function(add_qt_tests folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    foreach(source IN LISTS sources)
        get_filename_component(name ${source} NAME_WE)
        add_executable(${name} ${source})
        set_target_properties(${name} PROPERTIES AUTOMOC ON)
        target_compile_definitions(${name} PRIVATE QT_NO_KEYWORDS)
        target_link_libraries(${name} PRIVATE Qt6::Test ${ARGN})
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=offscreen")
    endforeach()
endfunction()

add_qt_tests(engine dyadic_engine hwy::hwy)
add_qt_tests(ui dyadic_ui)
