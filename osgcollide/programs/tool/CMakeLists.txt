find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(panels REQUIRED IMPORTED_TARGET imgui fontconfig)

# All of the tool but its main, which osgcollide-mpi replaces.
file(GLOB sources CONFIGURE_DEPENDS *.cpp ../window/*.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/Main.cpp)
add_library(osgcollide_commands STATIC ${sources})
osgcollide_configure(osgcollide_commands)
target_compile_options(osgcollide_commands PRIVATE $<$<CONFIG:Release>:-O1>) # its time goes into the library
target_compile_definitions(osgcollide_commands PRIVATE OSGCOLLIDE_VERSION="${PROJECT_VERSION}")
target_link_libraries(osgcollide_commands
    PUBLIC osgcollide PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::panels)

add_executable(osgcollide_tool Main.cpp)
osgcollide_configure(osgcollide_tool)
set_target_properties(osgcollide_tool PROPERTIES OUTPUT_NAME osgcollide)
target_link_libraries(osgcollide_tool PRIVATE osgcollide_commands)
osgcollide_install(osgcollide_tool ${CMAKE_INSTALL_BINDIR})
