#include "Window.h"

#include "Display.h"

#include <osgcollide/Error.h>
#include <osgcollide/Viewing.h>

#include <osgGA/TrackballManipulator>
#include <osgViewer/Viewer>
#include <osgViewer/ViewerEventHandlers>

namespace trainer {
namespace {

using namespace osgcollide;
using Event = osgGA::GUIEventAdapter;

/// The trainee's hand. Whatever it does not take hold of is left to the camera.
class Mouse : public osgGA::GUIEventHandler {
public:
    Mouse(Training& training, Display& display, const osg::Camera& camera, std::function<void()> save)
        : _training(training), _display(display), _camera(camera), _save(std::move(save)) {}

    using osgGA::GUIEventHandler::handle;

    bool handle(const Event& event, osgGA::GUIActionAdapter& /*viewer*/) override {
        if (event.getEventType() == Event::FRAME)
            _display.resize(_camera.getViewport()->width(), _camera.getViewport()->height());
        const bool wasHolding = _hold.has_value();
        switch (event.getEventType()) {
        case Event::PUSH:
            press(event);
            break;
        case Event::DRAG:
            if (_hold) follow(event);
            break;
        case Event::SCROLL:
            if (_hold) reach(event);
            break;
        case Event::RELEASE:
            if (_hold) letGo();
            break;
        case Event::KEYDOWN:
            type(event.getKey());
            break;
        default:
            return false;
        }
        _display.show(_picked);
        if (event.getEventType() == Event::RELEASE || event.getEventType() == Event::KEYDOWN) _save();
        return wasHolding || _hold;
    }

private:
    struct Hold {
        osg::Vec3d grip; ///< As assembled.
        osg::Vec3d hand;
        osg::Vec3d planeNormal; ///< Of the plane in which the hand moves.
        osg::Vec2d pointer;
        bool turning;
    };

    const Product& product() const { return _training.product(); }
    Mobility mobility() const { return product().breakdown()[*_picked].attributes.motion.value_or(Mobility()); }
    Ray rayOf(const Event& event) const { return rayThrough(_camera, event.getXnormalized(), event.getYnormalized()); }
    osg::Vec3d eyeAxis(const osg::Vec3d& axis) const {
        return osg::Matrixd::transform3x3(_camera.getViewMatrix(), axis);
    }

    void press(const Event& event) {
        const std::optional<WorldRayHit> hit = product().world().castRay(rayOf(event));
        if (!hit || !_picked || !product().breakdown().isIn(hit->surface.attribute, *_picked))
            _picked = hit ? std::optional(_training.handleOf(hit->surface.attribute)) : std::nullopt;
        if (!_picked || mobility().kind == Mobility::Kind::Fixed) return;

        // The hand moves along a slide or around a hinge, unless that is seen end on or edge on.
        const osg::Vec3d view = eyeAxis(osg::Z_AXIS);
        const osg::Vec3d axis = osg::Matrixd::transform3x3(mobility().axis, product().offset(*_picked));
        const osg::Vec3d normal = mobility().kind == Mobility::Kind::Hinge ? axis : view - axis * (axis * view);
        _hold = {hit->point * osg::Matrixd::inverse(product().offset(*_picked)),
                 hit->point,
                 std::abs(normal * view) > 0.1 ? normal : view,
                 {event.getXnormalized(), event.getYnormalized()},
                 event.getButton() != Event::LEFT_MOUSE_BUTTON};
        _training.takeHold(*_picked, _hold->grip);
    }

    void follow(const Event& event) {
        const osg::Vec2d pointer(event.getXnormalized(), event.getYnormalized());
        const osg::Vec2d turn = (pointer - std::exchange(_hold->pointer, pointer)) * osg::PI;
        osg::Quat rotation = product().offset(*_picked).getRotate();
        if (_hold->turning) {
            rotation *= osg::Quat(turn.x(), eyeAxis(osg::Y_AXIS)) * osg::Quat(-turn.y(), eyeAxis(osg::X_AXIS));
        } else {
            const Ray ray = rayOf(event);
            const double along = (_hold->hand - ray.origin) * _hold->planeNormal / (ray.direction * _hold->planeNormal);
            if (!(along > 0 && std::isfinite(along))) return;
            _hold->hand = ray.origin + ray.direction * along;
        }
        _training.drag(osg::Matrixd::translate(-_hold->grip) * osg::Matrixd::rotate(rotation) *
                       osg::Matrixd::translate(_hold->hand));
    }

    void reach(const Event& event) {
        const double way =
            (event.getScrollingMotion() == Event::SCROLL_UP ? -0.1 : 0.1) * product().bounds(*_picked).radius();
        _hold->hand += eyeAxis(osg::Z_AXIS) * way;
        follow(event);
    }

    /// What is let go close to its seat drops into it.
    void letGo() {
        const osg::Matrixd offset = product().offset(*_picked);
        const bool close = (_hold->grip * offset - _hold->grip).length() < 0.1 * product().bounds(*_picked).radius();
        if (close && !offset.isIdentity() && std::abs(offset.getRotate().w()) > 0.99) _training.drag({});
        _hold.reset();
    }

    void type(int key) {
        if (!_picked || _hold) return;
        if (key == 'a') _picked = product().breakdown()[*_picked].assembly;
        if (key == 'r') _training.putBack(*_picked);
    }

    Training& _training;
    Display& _display;
    const osg::Camera& _camera;
    std::function<void()> _save;
    std::optional<ComponentId> _picked;
    std::optional<Hold> _hold;
};

/// The parts that can be taken out, without the large ones that only stand around them.
osg::BoundingBoxd workOf(const Product& product) {
    osg::BoundingBoxd bounds;
    const std::vector<Component>& all = product.breakdown().components();
    for (ComponentId index = 0; index < all.size(); ++index) {
        if (all[index].isPart && all[index].attributes.motion.value_or(Mobility()).kind != Mobility::Kind::Fixed)
            bounds.expandBy(product.bounds(index));
    }
    return bounds.valid() ? bounds : product.bounds(0);
}

class CullInstaller : public osg::NodeVisitor {
public:
    explicit CullInstaller(const World& world) : osg::NodeVisitor(TRAVERSE_ALL_CHILDREN), _world(world) {}

    void apply(osg::Group& group) override {
        constexpr unsigned kFewestWorthIt = 8;
        if (group.getNumChildren() >= kFewestWorthIt && !group.getCullCallback())
            group.setCullCallback(createCullCallback(_world));
        traverse(group);
    }

private:
    const World& _world;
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
    if (!viewer.isRealized()) throw osgcollide::Error("no window can be opened; --replay needs none");
}

} // namespace

void showWindow(Training& training, const std::function<void()>& save) {
    const Product& product = training.product();
    Display display(training);
    CullInstaller installer(product.world());
    product.node().accept(installer);
    const osg::ref_ptr<osg::Group> root = new osg::Group;
    root->addChild(&product.node());
    root->addChild(display.card());

    // Look at the work from the side to which it is most open.
    const osg::BoundingBoxd work = workOf(product);
    const osg::BoundingBoxd all = product.bounds(0);
    const bool fromFront =
        product.world().intersects(Ray{work.center() + osg::Vec3d(0, -work.radius(), 0), {0, -1, 0}, 2 * all.radius()});
    const osg::Vec3d toEye(0.9, fromFront ? 2.1 : -2.1, 1.1);

    osgViewer::Viewer viewer;
    const osg::ref_ptr<osgGA::TrackballManipulator> trackball = new osgGA::TrackballManipulator;
    trackball->setAllowThrow(false);
    trackball->setHomePosition(work.center() + toEye * (1.3 * work.radius()), work.center(), osg::Z_AXIS);
    viewer.setCameraManipulator(trackball);
    openWindow(viewer, *root, {0.45F, fromFront ? 0.55F : -0.55F, 0.7F, 0});
    viewer.addEventHandler(new Mouse(training, display, *viewer.getCamera(), save));
    viewer.run();
}

} // namespace trainer
