# An outside project, built against the installed package by Check.cmake.
cmake_minimum_required(VERSION 3.16)
project(outside LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
add_compile_options(-Wall -Wextra -pedantic-errors -Werror)

find_package(osgcollide 1.0 REQUIRED)
add_executable(every_name ../compatibility/1.0/every_name.cpp)
target_link_libraries(every_name PRIVATE osgcollide::osgcollide)

add_executable(graph_1_1 ../compatibility/1.1/graph.cpp)
target_link_libraries(graph_1_1 PRIVATE osgcollide::osgcollide)

add_executable(names_1_1 ../compatibility/1.1/every_name.cpp)
target_link_libraries(names_1_1 PRIVATE osgcollide::osgcollide)

add_executable(sensors_1_1 ../compatibility/1.1/sensors.cpp)
target_link_libraries(sensors_1_1 PRIVATE osgcollide::osgcollide)

add_executable(files_1_1 ../compatibility/1.1/files.cpp)
target_link_libraries(files_1_1 PRIVATE osgcollide::osgcollide)

add_executable(plans_1_1 ../compatibility/1.1/plans.cpp)
target_link_libraries(plans_1_1 PRIVATE osgcollide::osgcollide)

add_executable(training_1_1 ../compatibility/1.1/training.cpp)
target_link_libraries(training_1_1 PRIVATE osgcollide::osgcollide)

add_executable(impacts_1_1 ../compatibility/1.1/impacts.cpp)
target_link_libraries(impacts_1_1 PRIVATE osgcollide::osgcollide)

find_package(PkgConfig REQUIRED)
pkg_check_modules(listed REQUIRED IMPORTED_TARGET osgcollide)
add_executable(fixed_names ../compatibility/1.0/fixed_names.cpp)
target_link_libraries(fixed_names PRIVATE PkgConfig::listed)

include(Snippets.cmake)
add_library(snippets OBJECT ${CMAKE_CURRENT_BINARY_DIR}/snippets.cpp)
target_include_directories(snippets PRIVATE .)
target_link_libraries(snippets PRIVATE osgcollide::osgcollide)
