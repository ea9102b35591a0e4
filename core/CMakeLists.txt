file(GLOB kernels CONFIGURE_DEPENDS kernels/*.cpp)
file(GLOB sources CONFIGURE_DEPENDS body/*.cpp broadphase/*.cpp geometry/*.cpp mesh/*.cpp queries/*.cpp support/*.cpp)

add_library(osgcollide_core STATIC ${sources} ${kernels})
osgcollide_configure(osgcollide_core PRECOMPILE <Eigen/Core> <Eigen/Geometry> <vector> <span> <optional> <memory>)
target_link_libraries(osgcollide_core PUBLIC Eigen3::Eigen hwy::hwy PRIVATE TBB::tbb)

# A kernel includes itself once for each instruction set. SVE and RVV cannot hold vectors in structs, and the other
# two add nothing.
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(osgcollide_core PUBLIC
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

set_source_files_properties(support/WorkersArena.cpp PROPERTIES
    COMPILE_OPTIONS -fno-sanitize=thread SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
