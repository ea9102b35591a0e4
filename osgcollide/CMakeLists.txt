file(GLOB headers CONFIGURE_DEPENDS *.h)
file(GLOB sources CONFIGURE_DEPENDS internal/*.cpp mesh/*.cpp overlay/*.cpp product/*.cpp scene/*.cpp world/*.cpp)

add_library(osgcollide SHARED ${sources})
add_library(osgcollide::osgcollide ALIAS osgcollide)
osgcollide_configure(osgcollide)
set_target_properties(osgcollide PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_compile_features(osgcollide INTERFACE cxx_std_17)
target_include_directories(osgcollide INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(osgcollide PUBLIC osgcollide::OpenSceneGraph PRIVATE osgcollide_nodevisitors pugixml::pugixml)
target_link_options(osgcollide PRIVATE LINKER:--exclude-libs,ALL LINKER:-Bsymbolic-functions)

install(TARGETS osgcollide EXPORT osgcollideTargets)
install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/osgcollide)

add_subdirectory(plugin)
add_subdirectory(report)
add_subdirectory(tool)
add_subdirectory(mpi)
