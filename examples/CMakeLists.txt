# Copy this file anywhere with any of the examples beside it, and they build against an installed osgcollide.
if(NOT TARGET osgcollide::osgcollide)
    cmake_minimum_required(VERSION 3.16)
    project(examples LANGUAGES CXX)
    find_package(osgcollide REQUIRED)
endif()

file(GLOB programs CONFIGURE_DEPENDS *.cpp)
foreach(program IN LISTS programs)
    get_filename_component(name ${program} NAME_WE)
    add_executable(${name} ${program})
    target_link_libraries(${name} PRIVATE osgcollide::osgcollide)
endforeach()

file(GLOB projects CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} vehicles trainer)
foreach(folder IN LISTS projects)
    add_subdirectory(${folder})
endforeach()

# Within osgcollide's own build, they get its warnings and its output folder.
if(COMMAND osgcollide_configure)
    foreach(target minimal clamp lidar study vehicle_simulation vehicles trainer)
        osgcollide_configure(${target})
    endforeach()
endif()
