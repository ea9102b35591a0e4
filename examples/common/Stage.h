#pragma once

#include <osgcollide/Error.h>

#include <osgViewer/Viewer>
#include <osgViewer/ViewerEventHandlers>

namespace examples {

/// Opens a window on the scene, in daylight. `instead` tells the user what to do if there is no display.
inline void openStage(osgViewer::Viewer& viewer, osg::Node& scene, const osg::Vec4& toSun, const std::string& instead) {
    osg::DisplaySettings::instance()->setNumMultiSamples(4);
    viewer.setSceneData(&scene);
    viewer.getCamera()->setClearColor({0.66F, 0.79F, 0.92F, 1});
    viewer.setLightingMode(osg::View::SKY_LIGHT);
    viewer.getLight()->setPosition(toSun);
    viewer.getLight()->setAmbient({0.15F, 0.15F, 0.17F, 1});
    viewer.addEventHandler(new osgViewer::StatsHandler);
    viewer.addEventHandler(new osgViewer::WindowSizeHandler);
    viewer.setUpViewInWindow(0, 0, 1280, 720);
    viewer.realize();
    if (!viewer.isRealized()) throw osgcollide::Error("no window can be opened; " + instead);
}

} // namespace examples
