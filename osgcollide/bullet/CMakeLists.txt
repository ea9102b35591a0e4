# The bridge uses the library's public headers only, and nothing else links to Bullet.
set(OSGCOLLIDE_BULLET bullet CACHE STRING "The pkg-config module of Bullet, such as bullet-float64; empty for no bridge")
include(${PROJECT_SOURCE_DIR}/cmake/BulletTarget.cmake)
if(NOT TARGET osgcollide::BulletPhysics)
    message(STATUS "Without Bullet, the bridge to it and the vehicle simulation are left out")
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(osgcollide_bullet SHARED ${sources})
add_library(osgcollide::bullet ALIAS osgcollide_bullet)
osgcollide_configure(osgcollide_bullet)
set_target_properties(osgcollide_bullet PROPERTIES EXPORT_NAME bullet INSTALL_RPATH $ORIGIN
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_link_libraries(osgcollide_bullet PUBLIC osgcollide osgcollide::BulletPhysics)
target_link_options(osgcollide_bullet PRIVATE "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/Exports.map")
install(TARGETS osgcollide_bullet EXPORT osgcollideBulletTargets)
