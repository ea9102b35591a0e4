include(${CMAKE_CURRENT_LIST_DIR}/OpenSceneGraphTarget.cmake)
if(TARGET osgcollide::OpenSceneGraph)
    include(${CMAKE_CURRENT_LIST_DIR}/osgcollideTargets.cmake)
endif()
