# The settings shared by every target that is built here.
function(osgcollide_configure target)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    set_target_properties(${target} PROPERTIES
        CXX_STANDARD 20
        CXX_STANDARD_REQUIRED ON
        CXX_EXTENSIONS OFF
        CXX_VISIBILITY_PRESET hidden
        VISIBILITY_INLINES_HIDDEN ON
        POSITION_INDEPENDENT_CODE ON
        UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${OSGCOLLIDE_JOINED_SOURCES}
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

    # In a project that has chosen no build type, Eigen would otherwise run many times slower.
    target_compile_options(${target} PRIVATE "$<$<CONFIG:>:-O3;-DNDEBUG>")
    # Exact arithmetic, and equal answers on every processor, need each product rounded on its own.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-fast-math -fno-math-errno)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor -Wold-style-cast
        -Wno-missing-field-initializers $<$<BOOL:${OSGCOLLIDE_WERROR}>:-Werror>)
    if(OSGCOLLIDE_SANITIZE)
        target_compile_options(${target} PRIVATE -fsanitize=${OSGCOLLIDE_SANITIZE} -fno-sanitize-recover=all)
        target_compile_definitions(${target} PRIVATE OSGCOLLIDE_CHECKED)
        target_link_options(${target} PRIVATE -fsanitize=${OSGCOLLIDE_SANITIZE})
    endif()
endfunction()

# Installs a target so that it finds the library from any prefix.
function(osgcollide_install target destination)
    cmake_path(ABSOLUTE_PATH destination BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE from)
    file(RELATIVE_PATH to_library ${from} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(${target} PROPERTIES INSTALL_RPATH "$ORIGIN/${to_library}")
    install(TARGETS ${target} DESTINATION ${destination})
endfunction()
