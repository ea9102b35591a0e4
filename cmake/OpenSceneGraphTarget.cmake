# CMake's own module for OpenSceneGraph gives variables only. This makes them a target, both for this build and for
# programs that use the installed package.
find_package(OpenSceneGraph 3.6 REQUIRED QUIET COMPONENTS osgAnimation osgDB osgGA osgSim osgText osgUtil osgViewer)
if(NOT TARGET osgcollide::OpenSceneGraph)
    add_library(osgcollide::OpenSceneGraph INTERFACE IMPORTED GLOBAL)
    target_include_directories(osgcollide::OpenSceneGraph INTERFACE ${OPENSCENEGRAPH_INCLUDE_DIRS})
    target_link_libraries(osgcollide::OpenSceneGraph INTERFACE ${OPENSCENEGRAPH_LIBRARIES})
endif()
