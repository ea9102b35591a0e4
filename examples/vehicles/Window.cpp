#include "Window.h"

#include "Daylight.h"
#include "Instruments.h"

#include <osgcollide/Error.h>

#include <osgGA/OrbitManipulator>
#include <osgViewer/Viewer>
#include <osgViewer/ViewerEventHandlers>

#include <set>
#include <utility>

namespace vehicles {
namespace {

using Event = osgGA::GUIEventAdapter;

constexpr double kFieldOfView = 38; ///< Degrees, from top to bottom.

/// Keeps a sphere in view, gently. The mouse still turns the view and zooms.
class FollowingCamera : public osgGA::OrbitManipulator {
public:
    FollowingCamera() { setAllowThrow(false); }

    void lookFrom(const osg::Vec3d& direction, const osg::BoundingSphered& focus) {
        _fitted = distanceFor(focus);
        setHomePosition(focus.center() + direction * (_fitted / direction.length()), focus.center(), osg::Z_AXIS);
        home(0);
    }

    void follow(const osg::BoundingSphered& focus, double seconds) {
        const double zoom = getDistance() / _fitted;
        _fitted += (distanceFor(focus) - _fitted) * (1 - std::exp(-2.5 * seconds));
        setDistance(zoom * _fitted);
        setCenter(getCenter() + (focus.center() - getCenter()) * (1 - std::exp(-6 * seconds)));
    }

private:
    static double distanceFor(const osg::BoundingSphered& focus) { return 6 + 1.7 * focus.radius(); }

    double _fitted = 1;
};

/// The keys, and the work of a frame.
class Player : public osgGA::GUIEventHandler {
public:
    Player(Simulation& simulation, std::size_t& scenario, osgViewer::Viewer& viewer)
        : _simulation(simulation), _scenario(scenario), _viewer(viewer), _director(simulation),
          _daylight(simulation.terrain(), simulation.root()) {
        const osg::ref_ptr<osg::Group> root = new osg::Group;
        root->addChild(&_daylight.root());
        root->addChild(&_instruments.root());
        viewer.setSceneData(root);
        viewer.setCameraManipulator(_following);
        restart();
    }

    using osgGA::GUIEventHandler::handle;
    bool handle(const Event& event, osgGA::GUIActionAdapter& /*viewer*/) override {
        const int key = event.getKey();
        if (event.getEventType() == Event::KEYUP) _held.erase(key);
        if (event.getEventType() != Event::KEYDOWN) return false;
        if (key >= Event::KEY_Left && key <= Event::KEY_Down) {
            _held.insert(key);
            _driven = true;
        }
        if (key == Event::KEY_Tab) _scenario = (_scenario + 1) % scenarios().size();
        if (key == Event::KEY_Tab || key == 'r') restart();
        if (key == Event::KEY_Return) _director.replay();
        if (key == 'p' || key == 'n') _paused = key == 'n' || !_paused;
        if (key == 'n') _director.play(Simulation::kFrame, pedals());
        return false;
    }

    void update(double seconds) {
        _director.play(_paused ? 0 : seconds, pedals());
        _following->follow(_director.focus(), seconds);
        _daylight.follow(_following->getInverseMatrix(), _director.focus());
        _instruments.show(scenarios()[_scenario].name, _simulation, _director, *_viewer.getCamera()->getViewport());
    }

private:
    std::optional<Pedals> pedals() const {
        if (!_driven) return std::nullopt;
        const auto held = [&](int key) { return _held.contains(key) ? 1.0 : 0.0; };
        const Thing& car = _simulation.things().front();
        const double throttle = held(Event::KEY_Up) - held(Event::KEY_Down);
        const double speed = car.velocity() * osg::Matrixd::transform3x3(osg::Vec3d(0, 1, 0), car.node->getMatrix());
        const bool brake = throttle * speed < -0.5 || (throttle == 0 && std::abs(speed) < 1);
        return Pedals{brake ? 0 : throttle, held(Event::KEY_Left) - held(Event::KEY_Right), brake};
    }

    void restart() {
        const Scenario& scenario = scenarios()[_scenario];
        _director.start(scenario);
        _driven = false;
        _following->lookFrom(scenario.viewFrom, _director.focus());
        osgViewer::Viewer::Windows windows;
        _viewer.getWindows(windows);
        for (osgViewer::GraphicsWindow* window : windows) window->setWindowName("osgcollide: " + scenario.name);
    }

    Simulation& _simulation;
    std::size_t& _scenario;
    osgViewer::Viewer& _viewer;
    Director _director;
    Daylight _daylight;
    Instruments _instruments;
    osg::ref_ptr<FollowingCamera> _following = new FollowingCamera;
    std::set<int> _held;
    bool _driven = false;
    bool _paused = false;
};

} // namespace

void showWindow(Simulation& simulation, std::size_t& scenario) {
    constexpr int kWidth = 1280;
    constexpr int kHeight = 720;
    osg::DisplaySettings::instance()->setNumMultiSamples(4);
    osgViewer::Viewer viewer;
    viewer.setThreadingModel(osgViewer::Viewer::SingleThreaded);
    viewer.addEventHandler(new osgViewer::StatsHandler);
    viewer.addEventHandler(new osgViewer::WindowSizeHandler);
    viewer.setUpViewInWindow(0, 0, kWidth, kHeight);
    viewer.realize();
    if (!viewer.isRealized()) throw osgcollide::Error("no window can be opened; --no-window runs without one");
    viewer.getCamera()->setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
    viewer.getCamera()->setProjectionMatrixAsPerspective(kFieldOfView, 1.0 * kWidth / kHeight, 0.5, 600);

    const osg::ref_ptr<Player> player = new Player(simulation, scenario, viewer);
    viewer.addEventHandler(player);
    for (double last = viewer.elapsedTime(); !viewer.done();) {
        viewer.advance();
        viewer.eventTraversal();
        const double now = viewer.elapsedTime();
        player->update(now - std::exchange(last, now));
        viewer.updateTraversal();
        viewer.renderingTraversals();
    }
}

} // namespace vehicles
