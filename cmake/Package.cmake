include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/osgcollide)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/osgcollideConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT osgcollideTargets NAMESPACE osgcollide:: DESTINATION ${package_dir})
install(FILES cmake/osgcollideConfig.cmake cmake/OpenSceneGraphTarget.cmake
              ${PROJECT_BINARY_DIR}/osgcollideConfigVersion.cmake
        DESTINATION ${package_dir})
