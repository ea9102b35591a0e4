file(GLOB sources CONFIGURE_DEPENDS *.cpp)

add_library(osgcollide_nodevisitors STATIC ${sources})
osgcollide_configure(osgcollide_nodevisitors)
target_link_libraries(osgcollide_nodevisitors PUBLIC osgcollide_core osgcollide::OpenSceneGraph)
