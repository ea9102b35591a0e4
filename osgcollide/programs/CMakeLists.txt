add_subdirectory(plugin)
add_subdirectory(tool)
add_subdirectory(mpi)
