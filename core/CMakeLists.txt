file(GLOB kernels CONFIGURE_DEPENDS kernels/*.cpp)
file(GLOB sources CONFIGURE_DEPENDS */*.cpp)

add_library(osgcollide_core STATIC ${sources})
osgcollide_configure(osgcollide_core)
target_link_libraries(osgcollide_core PUBLIC Eigen3::Eigen hwy::hwy PRIVATE TBB::tbb)

# Eigen needs its many small functions inlined, and in joined sources g++ runs out of its allowance for that.
target_compile_options(osgcollide_core PUBLIC
    $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:--param=inline-unit-growth=200>)

# Under a sanitizer, Eigen's temporaries must still go into registers, or the suites take many minutes.
if(OSGCOLLIDE_SANITIZE)
    target_compile_options(osgcollide_core PRIVATE -O1)
endif()
# The core parses nothing, and its kernels take a quarter of an hour to instrument for the fuzzer.
if(OSGCOLLIDE_SANITIZE MATCHES fuzzer)
    target_compile_options(osgcollide_core PRIVATE -fno-sanitize=all)
endif()

# A kernel includes itself once for each instruction set. SVE and RVV cannot hold vectors in structs, and the other
# two add nothing.
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(osgcollide_core PUBLIC
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

set_source_files_properties(support/WorkersArena.cpp PROPERTIES
    COMPILE_OPTIONS -fno-sanitize=thread SKIP_UNITY_BUILD_INCLUSION ON)
