#include "osgcollide/programs/tool/Commands.h"
#include "osgcollide/programs/tool/Input.h"
#include "osgcollide/programs/tool/ReaderCrash.h"

#include <osgcollide/osgcollide.h>

#include <osgGA/StateSetManipulator>
#include <osgGA/TrackballManipulator>
#include <osgViewer/Viewer>
#include <osgViewer/ViewerEventHandlers>

namespace osgcollide::tool {
namespace {

osg::ref_ptr<osg::Node> nodeToView(const PlayRequest& request, const Context& context) {
    if (isProcedureFile(request.scene))
        return animate(reportingCrashes(request.scene, [&] { return loadProcedure(request.scene, context.loading); }),
                       true);
    Scene scene = reportingCrashes(request.scene, [&] { return loadScene(request.scene, context.loading); });
    warnOfSkipped(request.scene, scene.skipped, context.monitor);
    varyScene(scene, optionsOf(request), request.trial, context.monitor);
    for (SceneObject& object : scene.objects) {
        object.options.continuous = object.options.continuous || request.options.continuous;
        object.options.mesh.tree = request.options.tree;
    }
    return viewableScene(scene);
}

} // namespace

Outcome view(const PlayRequest& request, const Context& context) {
    const osg::ref_ptr<osg::Node> root = nodeToView(request, context);
    osg::DisplaySettings::instance()->setNumMultiSamples(4);
    osgViewer::Viewer viewer;
    viewer.setSceneData(root);
    const osg::ref_ptr<osgGA::TrackballManipulator> trackball = new osgGA::TrackballManipulator;
    const osg::BoundingSphere& bounds = root->getBound();
    trackball->setHomePosition(bounds.center() + osg::Vec3d(-1.2, -2.2, 1.7) * bounds.radius(), bounds.center(),
                               osg::Z_AXIS);
    viewer.setCameraManipulator(trackball);
    viewer.addEventHandler(new osgViewer::StatsHandler);
    viewer.addEventHandler(new osgViewer::WindowSizeHandler);
    viewer.addEventHandler(new osgGA::StateSetManipulator(viewer.getCamera()->getOrCreateStateSet()));
    viewer.setUpViewInWindow(0, 0, 1280, 720);
    viewer.realize();
    if (!viewer.isRealized())
        throw Error("no window can be opened; is DISPLAY set? `osgcollide run --report` needs none");
    viewer.run();
    return {};
}

} // namespace osgcollide::tool
