# An outside project, built against the installed package by Check.cmake.
cmake_minimum_required(VERSION 3.16)
project(outside LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
add_compile_options(-Wall -Wextra -pedantic-errors -Werror)

find_package(osgcollide 1.0 REQUIRED COMPONENTS bullet)
add_executable(every_name ../compatibility/1.0/every_name.cpp)
target_link_libraries(every_name PRIVATE osgcollide::osgcollide)

file(GLOB programs ../compatibility/1.1/*.cpp)
foreach(program IN LISTS programs)
    get_filename_component(name ${program} NAME_WE)
    add_executable(${name}_1_1 ${program})
    target_link_libraries(${name}_1_1 PRIVATE osgcollide::osgcollide)
endforeach()

find_package(PkgConfig REQUIRED)
pkg_check_modules(listed REQUIRED IMPORTED_TARGET osgcollide)
pkg_check_modules(bridge REQUIRED IMPORTED_TARGET osgcollide-bullet)
target_link_libraries(bullet_1_1 PRIVATE PkgConfig::bridge)
add_executable(fixed_names ../compatibility/1.0/fixed_names.cpp)
target_link_libraries(fixed_names PRIVATE PkgConfig::listed)

include(Snippets.cmake)
add_library(snippets OBJECT ${CMAKE_CURRENT_BINARY_DIR}/snippets.cpp)
target_include_directories(snippets PRIVATE .)
target_link_libraries(snippets PRIVATE osgcollide::bullet)

# Bullet's own headers do not pass these warnings.
foreach(target bullet_1_1 snippets)
    target_include_directories(${target} SYSTEM PRIVATE ${bridge_INCLUDE_DIRS})
endforeach()
