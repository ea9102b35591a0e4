# Copy this folder anywhere, and it builds against an installed osgcollide.
if(NOT TARGET osgcollide::osgcollide)
    cmake_minimum_required(VERSION 3.16)
    project(vehicles LANGUAGES CXX)
    find_package(osgcollide REQUIRED)
endif()
find_package(CLI11 CONFIG REQUIRED)

# The simulation has no window, so that tests and benchmarks can use it too.
add_library(vehicle_simulation STATIC
    Bodywork.cpp PersistentContacts.cpp RigidBody.cpp Scenarios.cpp Simulation.cpp Terrain.cpp Tyres.cpp)
target_compile_features(vehicle_simulation PUBLIC cxx_std_20)
target_link_libraries(vehicle_simulation PUBLIC osgcollide::osgcollide)

add_executable(vehicles ImpactLog.cpp Main.cpp Window.cpp)
target_link_libraries(vehicles PRIVATE vehicle_simulation CLI11::CLI11)
