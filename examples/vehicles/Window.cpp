#include "Window.h"

#include <osgGA/TrackballManipulator>
#include <osgViewer/Viewer>
#include <osgViewer/ViewerEventHandlers>

#include <set>
#include <utility>

namespace vehicles {
namespace {

using Event = osgGA::GUIEventAdapter;

/// Keeps the simulation up with the viewer's time, which the overlay's keys pause and restart, and with the driver.
class Director : public osgGA::GUIEventHandler {
public:
    Director(Simulation& simulation, std::size_t& scenario, osgViewer::Viewer& viewer)
        : _simulation(simulation), _scenario(scenario), _viewer(viewer) {
        _trackball->setAllowThrow(false);
        viewer.setCameraManipulator(_trackball);
        restart(true);
    }

    using osgGA::GUIEventHandler::handle;
    bool handle(const Event& event, osgGA::GUIActionAdapter& /*viewer*/) override {
        const bool down = event.getEventType() == Event::KEYDOWN;
        if (down && event.getKey() == Event::KEY_Tab) {
            _scenario = (_scenario + 1) % scenarios().size();
            restart(true);
        } else if (event.getKey() >= Event::KEY_Left && event.getKey() <= Event::KEY_Down) {
            if (down) _held.insert(event.getKey());
            if (event.getEventType() == Event::KEYUP) _held.erase(event.getKey());
            _driven = true;
        }
        return false;
    }

    void catchUp(double viewerTime) {
        constexpr double kLongestCatchUp = 0.2;
        const double passed = viewerTime - std::exchange(_viewerTime, viewerTime);
        if (passed < 0) return restart(false);
        const osg::Vec3d before = player().node->getMatrix().getTrans();
        for (_owed += std::min(passed, kLongestCatchUp); _owed > 0.999 * Simulation::kFrame;
             _owed -= Simulation::kFrame) {
            if (_driven) player().pedals = pedals();
            _simulation.advance();
        }
        if (_driven) _trackball->setCenter(_trackball->getCenter() + player().node->getMatrix().getTrans() - before);
    }

private:
    Vehicle& player() const { return _simulation.vehicles().front(); }

    Pedals pedals() const {
        const auto held = [&](int key) { return _held.contains(key) ? 1.0 : 0.0; };
        const double throttle = held(Event::KEY_Up) - held(Event::KEY_Down);
        const double speed = player().body.velocity * player().body.forward();
        const bool brake = throttle * speed < -0.5 || (throttle == 0 && std::abs(speed) < 1);
        return {brake ? 0 : throttle, held(Event::KEY_Left) - held(Event::KEY_Right), brake};
    }

    void restart(bool newView) {
        const Scenario& scenario = scenarios()[_scenario];
        _simulation.start(scenario);
        _owed = 0;
        _trackball->setHomePosition(scenario.eye, scenario.lookAt, osg::Z_AXIS);
        if (std::exchange(_driven, false) || newView) _trackball->home(0);
        osgViewer::Viewer::Windows windows;
        _viewer.getWindows(windows);
        for (osgViewer::GraphicsWindow* window : windows)
            window->setWindowName("osgcollide: " + scenario.name + " (Tab: next scenario, arrows: drive)");
    }

    Simulation& _simulation;
    std::size_t& _scenario;
    osgViewer::Viewer& _viewer;
    osg::ref_ptr<osgGA::TrackballManipulator> _trackball = new osgGA::TrackballManipulator;
    std::set<int> _held;
    bool _driven = false;
    double _viewerTime = 0;
    double _owed = 0;
};

/// Opens a window on the scene, in daylight.
void openWindow(osgViewer::Viewer& viewer, osg::Node& scene, const osg::Vec4& toSun) {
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
    if (!viewer.isRealized()) throw osgcollide::Error("no window can be opened; --no-window runs without one");
}

} // namespace

void showWindow(Simulation& simulation, std::size_t& scenario) {
    const osg::ref_ptr<osg::Group> root = new osg::Group;
    root->addChild(&simulation.root());
    root->addChild(osgcollide::Overlay::create(simulation.world()));

    osgViewer::Viewer viewer;
    openWindow(viewer, *root, {-0.5F, -0.35F, 0.8F, 0});
    const osg::ref_ptr<Director> director = new Director(simulation, scenario, viewer);
    viewer.addEventHandler(director);

    while (!viewer.done()) {
        viewer.advance();
        viewer.eventTraversal();
        director->catchUp(viewer.getFrameStamp()->getSimulationTime());
        viewer.updateTraversal();
        viewer.renderingTraversals();
    }
}

} // namespace vehicles
