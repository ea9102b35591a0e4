set(folder osgPlugins-${OPENSCENEGRAPH_VERSION})

add_library(osgdb_collide MODULE ReaderWriterCollide.cpp)
osgcollide_configure(osgdb_collide)
set_target_properties(osgdb_collide PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/${folder})
target_link_libraries(osgdb_collide PRIVATE osgcollide)
osgcollide_install(osgdb_collide ${CMAKE_INSTALL_LIBDIR}/${folder})

install(CODE "
    cmake_path(APPEND CMAKE_INSTALL_PREFIX \"${CMAKE_INSTALL_LIBDIR}\" OUTPUT_VARIABLE libraries)
    message(STATUS \"If osgviewer finds no plugin for .collide, set OSG_LIBRARY_PATH=\${libraries}\")")
