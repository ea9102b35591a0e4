cmake_minimum_required(VERSION 3.22)
project(osgcollide VERSION 0.1.0 DESCRIPTION "Collision detection for OpenSceneGraph" LANGUAGES CXX)

option(OSGCOLLIDE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(OSGCOLLIDE_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(OSGCOLLIDE_BENCHMARKS "Build the benchmarks, which need the peer libraries" OFF)
option(OSGCOLLIDE_WERROR "Treat warnings as errors" OFF)
set(OSGCOLLIDE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Targets.cmake)

include(cmake/OpenSceneGraphTarget.cmake)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(hwy CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)

add_subdirectory(core)
add_subdirectory(nodevisitors)
add_subdirectory(osgcollide)
include(cmake/Package.cmake)

if(OSGCOLLIDE_EXAMPLES OR OSGCOLLIDE_TESTS)
    add_subdirectory(data)
    add_subdirectory(examples)
endif()
