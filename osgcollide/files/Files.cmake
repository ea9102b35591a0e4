# Adds the readers of files to the library, with the packages that they need.

# The table of formats and its readers are a library of their own, so that the tests can call them.
file(GLOB format_sources CONFIGURE_DEPENDS files/formats/*.cpp)
find_package(assimp CONFIG QUIET)
find_library(minizip_library minizip)
if(assimp_FOUND AND minizip_library)
    find_package(nlohmann_json CONFIG REQUIRED)
    set(assimp_libraries assimp::assimp ${minizip_library} nlohmann_json::nlohmann_json)
else()
    message(STATUS "Assimp or minizip was not found, so glTF, FBX, 3MF and OFF are left out")
    list(FILTER format_sources EXCLUDE REGEX "/Assimp[^/]*$")
endif()
add_library(osgcollide_formats STATIC ${format_sources})
osgcollide_configure(osgcollide_formats)
target_compile_definitions(osgcollide_formats PRIVATE $<$<BOOL:${assimp_libraries}>:OSGCOLLIDE_WITH_ASSIMP>)
target_link_libraries(osgcollide_formats
    PUBLIC osgcollide_core osgcollide::OpenSceneGraph PRIVATE pugixml::pugixml ${assimp_libraries})

file(GLOB file_sources CONFIGURE_DEPENDS files/*.cpp)
find_library(csv_library csv REQUIRED)
target_sources(osgcollide PRIVATE ${file_sources})
target_link_libraries(osgcollide PRIVATE osgcollide_formats pugixml::pugixml ${csv_library})
set_target_properties(osgcollide PROPERTIES HAS_ASSIMP "${assimp_libraries}")
