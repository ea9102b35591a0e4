include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/osgcollide)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/osgcollideConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT osgcollideTargets NAMESPACE osgcollide:: DESTINATION ${package_dir})
set(data_dir ${CMAKE_INSTALL_DATADIR}/osgcollide)
install(FILES data/barrier.osgt data/car.osgt data/truck.osgt DESTINATION ${data_dir})
file(RELATIVE_PATH package_to_data ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/osgcollide ${CMAKE_INSTALL_FULL_DATADIR}/osgcollide)
configure_file(cmake/osgcollideConfig.cmake.in osgcollideConfig.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/osgcollideConfig.cmake cmake/OpenSceneGraphTarget.cmake
              ${PROJECT_BINARY_DIR}/osgcollideConfigVersion.cmake
        DESTINATION ${package_dir})

file(RELATIVE_PATH pkgconfig_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/osgcollide.pc.in osgcollide.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/osgcollide.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TARGET osgcollide_bullet)
    install(EXPORT osgcollideBulletTargets NAMESPACE osgcollide:: DESTINATION ${package_dir})
    install(FILES cmake/BulletTarget.cmake DESTINATION ${package_dir})
    configure_file(cmake/osgcollide-bullet.pc.in osgcollide-bullet.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/osgcollide-bullet.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()

if(PROJECT_IS_TOP_LEVEL)
    install(FILES README.md TYPE DOC)
    install(DIRECTORY docs TYPE DOC)

    set(CPACK_GENERATOR DEB)
    set(CPACK_PACKAGE_CONTACT "The osgcollide project")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS libopenscenegraph-dev)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "openscenegraph, fonts-dejavu-core, fonts-wqy-microhei")
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "openmpi-bin, libbullet-dev")
    include(CPack)
endif()
