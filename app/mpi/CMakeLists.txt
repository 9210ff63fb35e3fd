add_executable(dyadic-mpi main.cpp mpi_cluster.cpp)
target_link_libraries(dyadic-mpi PRIVATE dyadic_commands MPI::MPI_CXX)
