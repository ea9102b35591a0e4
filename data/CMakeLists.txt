file(GLOB sources CONFIGURE_DEPENDS generator/*.cpp)
add_executable(make_models ${sources})
osgcollide_configure(make_models)
target_link_libraries(make_models PRIVATE osgcollide::OpenSceneGraph)
