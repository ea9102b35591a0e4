# Copy this folder anywhere, and it builds against an installed osgcollide.
if(NOT TARGET osgcollide::osgcollide)
    cmake_minimum_required(VERSION 3.16)
    project(trainer LANGUAGES CXX)
    find_package(osgcollide REQUIRED)
endif()
find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

add_executable(trainer Display.cpp Main.cpp Task.cpp Training.cpp Window.cpp)
target_compile_features(trainer PRIVATE cxx_std_20)
target_link_libraries(trainer PRIVATE osgcollide::osgcollide CLI11::CLI11 nlohmann_json::nlohmann_json)
