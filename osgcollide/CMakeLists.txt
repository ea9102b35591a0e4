file(GLOB headers CONFIGURE_DEPENDS *.h)
file(GLOB sources CONFIGURE_DEPENDS internal/*.cpp mesh/*.cpp overlay/*.cpp planning/*.cpp product/*.cpp world/*.cpp)

add_library(osgcollide SHARED ${sources})
add_library(osgcollide::osgcollide ALIAS osgcollide)
osgcollide_configure(osgcollide)
# Programs keep compiling, but a minor release may add members to the options, so it needs them compiled again.
set_target_properties(osgcollide PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    LINK_DEPENDS ${PROJECT_SOURCE_DIR}/cmake/Exports.map)
target_compile_features(osgcollide INTERFACE cxx_std_17)
target_include_directories(osgcollide INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(osgcollide PUBLIC osgcollide::OpenSceneGraph PRIVATE osgcollide_nodevisitors)
target_link_options(osgcollide PRIVATE
    "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/Exports.map" LINKER:-Bsymbolic-functions)

find_path(nanoflann_headers nanoflann.hpp REQUIRED)
target_include_directories(osgcollide SYSTEM PRIVATE ${nanoflann_headers})

include(files/Files.cmake)

# The analyses are part of the library. Their time goes into the rest of it, so they are optimised less and build sooner.
find_package(nlohmann_json CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_library(csv_library csv REQUIRED)
file(GLOB analyses CONFIGURE_DEPENDS analysis/*.cpp jobs/*.cpp procedures/*.cpp report/*.cpp results/*.cpp)
add_library(osgcollide_analyses OBJECT ${analyses})
osgcollide_configure(osgcollide_analyses)
target_compile_options(osgcollide_analyses PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(osgcollide_analyses
    PRIVATE osgcollide_nodevisitors nlohmann_json::nlohmann_json Threads::Threads ${csv_library})
target_link_libraries(osgcollide PRIVATE osgcollide_analyses)

install(TARGETS osgcollide EXPORT osgcollideTargets)
install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/osgcollide)

add_subdirectory(bullet)
add_subdirectory(programs)
