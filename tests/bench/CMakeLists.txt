find_package(benchmark CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(peers REQUIRED IMPORTED_TARGET fcl ode bullet)
find_library(embree_library NAMES embree4 embree3 REQUIRED)
find_library(ompl_library ompl REQUIRED)
find_path(ompl_headers ompl/config.h PATH_SUFFIXES ompl-1.5 ompl-1.6 REQUIRED)
find_library(assimp_library assimp REQUIRED)

file(GLOB peer_sources CONFIGURE_DEPENDS peers/*.cpp)
add_library(osgcollide_peers SHARED ${peer_sources})
osgcollide_configure(osgcollide_peers)
target_compile_options(osgcollide_peers PRIVATE -O3 -march=native -ffp-contract=fast -Wno-maybe-uninitialized)
target_link_libraries(osgcollide_peers PRIVATE PkgConfig::peers Eigen3::Eigen ${embree_library} ${ompl_library})
target_include_directories(osgcollide_peers SYSTEM PRIVATE ${ompl_headers})
target_link_options(osgcollide_peers PRIVATE LINKER:-Bsymbolic)

file(GLOB sources CONFIGURE_DEPENDS *.cpp published/*.cpp)
add_executable(osgcollide_bench ${sources})
osgcollide_configure(osgcollide_bench)
target_compile_definitions(osgcollide_bench PRIVATE
    OSGCOLLIDE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" OSGCOLLIDE_BUILD_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(osgcollide_bench osgcollide_tool)
target_link_libraries(osgcollide_bench PRIVATE
    osgcollide osgcollide_nodevisitors osgcollide_peers vehicle_simulation benchmark::benchmark ${assimp_library})

# `tests/run versus` builds these itself, once for each side. They are targets so that the checks see them.
file(GLOB versus_sources CONFIGURE_DEPENDS versus/*.cpp)
add_library(osgcollide_versus OBJECT ${versus_sources})
osgcollide_configure(osgcollide_versus)
set_target_properties(osgcollide_versus PROPERTIES UNITY_BUILD OFF)
target_link_libraries(osgcollide_versus PRIVATE osgcollide)
