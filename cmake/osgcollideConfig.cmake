include(${CMAKE_CURRENT_LIST_DIR}/OpenSceneGraphTarget.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/osgcollideTargets.cmake)
