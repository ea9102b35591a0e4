# Only `tests/run fuzz` links it, with clang. Other builds have it for clang-tidy.
if(OSGCOLLIDE_SANITIZE MATCHES fuzzer)
    add_executable(osgcollide_fuzz Parsers.cpp)
    target_link_options(osgcollide_fuzz PRIVATE -fsanitize=fuzzer)
else()
    add_library(osgcollide_fuzz OBJECT EXCLUDE_FROM_ALL Parsers.cpp)
endif()
osgcollide_configure(osgcollide_fuzz)
target_link_libraries(osgcollide_fuzz PRIVATE osgcollide)
