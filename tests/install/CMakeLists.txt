# An outside project, built against the installed package by Check.cmake.
cmake_minimum_required(VERSION 3.16)
project(outside LANGUAGES CXX)

find_package(osgcollide 0.1 REQUIRED)
add_executable(outside outside.cpp)
set_target_properties(outside PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF NO_SYSTEM_FROM_IMPORTED ON)
target_compile_options(outside PRIVATE -Wall -Wextra -pedantic-errors -Werror)
target_link_libraries(outside PRIVATE osgcollide::osgcollide)
