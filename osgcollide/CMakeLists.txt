file(GLOB headers CONFIGURE_DEPENDS *.h)
file(GLOB sources CONFIGURE_DEPENDS internal/*.cpp mesh/*.cpp overlay/*.cpp product/*.cpp scene/*.cpp world/*.cpp)

find_library(csv_library csv REQUIRED)
find_package(assimp CONFIG QUIET)
find_library(minizip_library minizip)
if(assimp_FOUND AND minizip_library)
    list(APPEND sources scene/assimp/AssimpModel.cpp scene/assimp/Preview.cpp)
    find_package(nlohmann_json CONFIG REQUIRED)
    set(assimp_libraries assimp::assimp ${minizip_library} nlohmann_json::nlohmann_json)
else()
    message(STATUS "Assimp or minizip was not found, so glTF, FBX, 3MF and OFF are left out")
    list(APPEND sources scene/assimp/Absent.cpp)
endif()

add_library(osgcollide SHARED ${sources})
add_library(osgcollide::osgcollide ALIAS osgcollide)
osgcollide_configure(osgcollide)
# Programs keep compiling, but a minor release may add members to the options, so it needs them compiled again.
set_target_properties(osgcollide PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    LINK_DEPENDS ${PROJECT_SOURCE_DIR}/cmake/Exports.map)
set_target_properties(osgcollide PROPERTIES HAS_ASSIMP "${assimp_libraries}")
target_compile_features(osgcollide INTERFACE cxx_std_17)
target_include_directories(osgcollide INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(osgcollide PUBLIC osgcollide::OpenSceneGraph
    PRIVATE osgcollide_nodevisitors pugixml::pugixml ${csv_library} ${assimp_libraries})
target_link_options(osgcollide PRIVATE
    "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/Exports.map" LINKER:-Bsymbolic-functions)

install(TARGETS osgcollide EXPORT osgcollideTargets)
install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/osgcollide)

add_subdirectory(plugin)
add_subdirectory(report)
add_subdirectory(tool)
add_subdirectory(mpi)
