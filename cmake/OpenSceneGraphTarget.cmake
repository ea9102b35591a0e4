# CMake's own module for OpenSceneGraph gives variables only. This makes them a target, both for this build and for
# programs that use the installed package. There, the caller's find_package decides whether a lack of it is fatal.
set(osgcollide_osg_request
    OpenSceneGraph 3.6 QUIET COMPONENTS osgAnimation osgDB osgFX osgGA osgParticle osgSim osgText osgUtil osgViewer)
if(CMAKE_FIND_PACKAGE_NAME STREQUAL "osgcollide")
    include(CMakeFindDependencyMacro)
    find_dependency(${osgcollide_osg_request}) # on failure, it sets the message and returns from this file
else()
    find_package(${osgcollide_osg_request} REQUIRED)
endif()
if(NOT TARGET osgcollide::OpenSceneGraph)
    add_library(osgcollide::OpenSceneGraph INTERFACE IMPORTED GLOBAL)
    target_include_directories(osgcollide::OpenSceneGraph INTERFACE ${OPENSCENEGRAPH_INCLUDE_DIRS})
    target_link_libraries(osgcollide::OpenSceneGraph INTERFACE ${OPENSCENEGRAPH_LIBRARIES})
endif()
