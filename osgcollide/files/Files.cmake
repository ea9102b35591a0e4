# Adds the readers of files to the library, with the packages that they need.
file(GLOB file_sources CONFIGURE_DEPENDS files/*.cpp)

find_library(csv_library csv REQUIRED)
find_package(assimp CONFIG QUIET)
find_library(minizip_library minizip)
if(assimp_FOUND AND minizip_library)
    list(APPEND file_sources files/assimp/AssimpModel.cpp files/assimp/Preview.cpp)
    find_package(nlohmann_json CONFIG REQUIRED)
    set(assimp_libraries assimp::assimp ${minizip_library} nlohmann_json::nlohmann_json)
else()
    message(STATUS "Assimp or minizip was not found, so glTF, FBX, 3MF and OFF are left out")
    list(APPEND file_sources files/assimp/Absent.cpp)
endif()

target_sources(osgcollide PRIVATE ${file_sources})
target_link_libraries(osgcollide PRIVATE pugixml::pugixml ${csv_library} ${assimp_libraries})
set_target_properties(osgcollide PROPERTIES HAS_ASSIMP "${assimp_libraries}")
