add_executable(dyadic-workbench main.cpp)
target_link_libraries(dyadic-workbench PRIVATE dyadic_setup dyadic_ui)
optimise_lightly(dyadic-workbench)
