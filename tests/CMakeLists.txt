if(NOT TARGET osgcollide::bullet)
    message(FATAL_ERROR "The tests need Bullet: install it, or set OSGCOLLIDE_TESTS=OFF")
endif()
find_package(doctest CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(gmp REQUIRED IMPORTED_TARGET gmpxx)

file(GLOB sources CONFIGURE_DEPENDS
    compatibility/*.cpp contact/*.cpp core/*.cpp examples/*.cpp files/*.cpp graph/*.cpp jobs/*.cpp planning/*.cpp product/*.cpp
    programs/*.cpp queries/*.cpp response/*.cpp sanitizers/*Tests.cpp support/*.cpp training/*.cpp viewer/*.cpp world/*.cpp)
if(TARGET make_cad)
    list(APPEND sources cad/CadTests.cpp)
endif()
add_executable(osgcollide_tests ${sources})
osgcollide_configure(osgcollide_tests)
set_source_files_properties(support/Main.cpp world/AllocationTests.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
target_compile_options(osgcollide_tests PRIVATE $<$<CONFIG:Release>:-O1>) # it compiles in half the time
target_compile_definitions(osgcollide_tests PRIVATE
    DOCTEST_CONFIG_SUPER_FAST_ASSERTS
    OSGCOLLIDE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    OSGCOLLIDE_BUILD_DIR="${PROJECT_BINARY_DIR}"
    OSGCOLLIDE_LIBDIR="${CMAKE_INSTALL_LIBDIR}"
    OSGCOLLIDE_CMAKE="${CMAKE_COMMAND}")
target_link_libraries(osgcollide_tests PRIVATE
    osgcollide osgcollide_core osgcollide_formats vehicle_simulation doctest::doctest
    nlohmann_json::nlohmann_json PkgConfig::gmp)

set(suites product contact core "known answers" queries layouts graph world threads files formats guards programs jobs
    examples impacts response physics planning training compatibility)
add_dependencies(osgcollide_tests osgcollide_tool study vehicles)
if(TARGET make_cad)
    add_dependencies(osgcollide_tests make_cad)
    list(APPEND suites cad)
endif()
if(TARGET osgcollide_mpi)
    list(APPEND suites ranks)
endif()
if(NOT OSGCOLLIDE_SANITIZE)
    # The stock osgviewer cannot load a sanitized plugin, and "programs" draws one picture where these draw many.
    list(APPEND suites viewer pictures)
endif()
foreach(suite IN LISTS suites)
    add_test(NAME ${suite} COMMAND osgcollide_tests --test-suite=${suite})
    set_tests_properties(${suite} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 " TIMEOUT 1500)
endforeach()

set(layouts "")
if(NOT OSGCOLLIDE_SANITIZE) # there, the suite "layouts" stands for these
    set(layouts 1 2 3 4 5 6 mixed)
endif()
foreach(layout IN LISTS layouts)
    add_test(NAME "layout ${layout}" COMMAND osgcollide_tests "--test-suite=known answers,queries")
    set_tests_properties("layout ${layout}" PROPERTIES ENVIRONMENT OSGCOLLIDE_TEST_LAYOUT=${layout} TIMEOUT 1500)
endforeach()

if(NOT OSGCOLLIDE_SANITIZE)
    add_test(NAME install COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DGENERATOR=${CMAKE_GENERATOR}
        -DCOMPILER=${CMAKE_CXX_COMPILER} -DLIBDIR=${CMAKE_INSTALL_LIBDIR}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/install/Check.cmake)
endif()

add_executable(osgcollide_planted_race sanitizers/PlantedRace.cpp)
osgcollide_configure(osgcollide_planted_race)
target_link_libraries(osgcollide_planted_race PRIVATE osgcollide_core)
if(OSGCOLLIDE_SANITIZE STREQUAL thread)
    add_test(NAME "planted race" COMMAND osgcollide_planted_race)
    set_tests_properties("planted race" PROPERTIES PASS_REGULAR_EXPRESSION "data race [^\n]*PlantedRace.cpp")
endif()

add_subdirectory(fuzz)
