# Copy this folder anywhere, and it builds against an installed osgcollide.
if(NOT TARGET osgcollide::osgcollide)
    cmake_minimum_required(VERSION 3.16)
    project(vehicles LANGUAGES CXX)
    find_package(osgcollide REQUIRED COMPONENTS bullet)
endif()
find_package(CLI11 CONFIG REQUIRED)

# The simulation has no window, so that tests and benchmarks can use it too.
add_library(vehicle_simulation STATIC Bodywork.cpp Catalogue.cpp Scenarios.cpp Simulation.cpp Suspension.cpp Terrain.cpp)
target_compile_features(vehicle_simulation PUBLIC cxx_std_20)
target_link_libraries(vehicle_simulation PUBLIC osgcollide::bullet)

add_executable(vehicles Daylight.cpp Director.cpp ImpactLog.cpp Instruments.cpp Main.cpp Window.cpp)
target_compile_definitions(vehicles PRIVATE VEHICLES_DATA="${osgcollide_DATA_DIR}")
target_link_libraries(vehicles PRIVATE vehicle_simulation CLI11::CLI11)
