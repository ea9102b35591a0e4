foreach(name minimal clamp)
    add_executable(${name} ${name}.cpp)
    osgcollide_configure(${name})
    target_link_libraries(${name} PRIVATE osgcollide::osgcollide)
endforeach()

find_package(CLI11 CONFIG REQUIRED)

# The tests and the benchmark use the simulation too.
add_library(vehicle_simulation STATIC
    vehicles/Bodywork.cpp vehicles/Leanings.cpp vehicles/RigidBody.cpp vehicles/Scenarios.cpp vehicles/Simulation.cpp
    vehicles/Terrain.cpp vehicles/Tyres.cpp)
osgcollide_configure(vehicle_simulation)
target_link_libraries(vehicle_simulation PUBLIC osgcollide::osgcollide)

add_executable(vehicles vehicles/ImpactLog.cpp vehicles/Main.cpp vehicles/Window.cpp)
osgcollide_configure(vehicles)
target_link_libraries(vehicles PRIVATE vehicle_simulation osgcollide_report CLI11::CLI11)

find_package(nlohmann_json CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS trainer/*.cpp)
add_executable(trainer ${sources})
osgcollide_configure(trainer)
target_link_libraries(trainer PRIVATE osgcollide_report CLI11::CLI11 nlohmann_json::nlohmann_json)
