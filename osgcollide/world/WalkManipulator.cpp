#include "osgcollide/WalkManipulator.h"

#include "osgcollide/internal/Checks.h"
#include "osgcollide/internal/PartOptions.h"

namespace osgcollide {
namespace {

using GuiEvent = osgGA::GUIEventAdapter;

bool isWalkingKey(int key) {
    return key >= GuiEvent::KEY_Left && key <= GuiEvent::KEY_Page_Down;
}

} // namespace

WalkManipulator::WalkManipulator(const World& world, const WalkOptions& options) : _world(&world), _options(options) {
    if (checkedSize(options.radius, "the radius") == 0) throw Error("the radius must be above zero");
    checkedSize(options.stepHeight, "the step height");
    checkedSize(options.speed, "the speed");
    if (!options.flies && checkedSize(options.eyeHeight, "the eye height") < options.radius)
        throw Error("the eye height must be at least the radius");
    checkGround(options.ground);
    _options.ground.up.normalize();
    setAllowThrow(false);
    setWheelMovement(options.speed / 6);
}

osg::Vec3d WalkManipulator::wishedVelocity() const {
    const auto held = [&](int key) { return std::ranges::find(_held, key) != _held.end() ? 1.0 : 0.0; };
    const osg::Vec3d& up = _options.ground.up;
    const osg::Vec3d right = _rotation * osg::Vec3d(1, 0, 0);
    osg::Vec3d way = (_options.flies ? _rotation * osg::Vec3d(0, 0, -1) : up ^ right) *
                         (held(GuiEvent::KEY_Up) - held(GuiEvent::KEY_Down)) +
                     right * (held(GuiEvent::KEY_Right) - held(GuiEvent::KEY_Left));
    if (_options.flies) way += up * (held(GuiEvent::KEY_Page_Up) - held(GuiEvent::KEY_Page_Down));
    way.normalize();
    return way * _options.speed;
}

void WalkManipulator::moveFrom(const osg::Vec3d& eye, osg::Vec3d move, double seconds) {
    const double radius = _options.radius;
    const double skin = radius / 50;
    if (_options.flies) {
        _eye = eye + _world->moveAndSlide(Sphere{eye, radius}, move, {skin}, _options.filter).moved;
        return;
    }
    // Gravity is in eye heights, so that it suits a scene in any unit.
    constexpr double kGravity = 9.81 / 1.7;
    const osg::Vec3d& up = _options.ground.up;
    const bool isOverGround = _world->intersects(Ray{eye, -up}, _options.filter);
    _fallingSpeed = isOverGround ? _fallingSpeed + kGravity * _options.eyeHeight * seconds : 0;
    move -= up * (move * up + _fallingSpeed * seconds);
    const Slide slide = _world->moveAndSlide(Capsule{eye - up * (_options.eyeHeight - radius), eye, radius}, move,
                                             {skin, _options.ground, _options.stepHeight}, _options.filter);
    if (slide.onGround) _fallingSpeed = 0;
    _eye = eye + slide.moved;
}

bool WalkManipulator::handle(const GuiEvent& event, osgGA::GUIActionAdapter& actions) {
    const GuiEvent::EventType type = event.getEventType();
    if (type == GuiEvent::KEYDOWN || type == GuiEvent::KEYUP) {
        // The other keys are the base class's. Its space bar goes home, which is a jump.
        if (!isWalkingKey(event.getKey())) return osgGA::FirstPersonManipulator::handle(event, actions);
        std::erase(_held, event.getKey());
        if (type == GuiEvent::KEYDOWN) _held.push_back(event.getKey());
        actions.requestRedraw();
        return true;
    }

    const osg::Vec3d before = _eye;
    const bool handled = osgGA::FirstPersonManipulator::handle(event, actions);
    double seconds = 0;
    if (type == GuiEvent::FRAME) {
        constexpr double kLongestFrame = 0.25;
        const double last = std::exchange(_lastFrameTime, event.getTime()).value_or(event.getTime());
        seconds = std::clamp(event.getTime() - last, 0.0, kLongestFrame);
    } else if (_eye == before) {
        return handled;
    }
    const double haste = (event.getModKeyMask() & GuiEvent::MODKEY_SHIFT) != 0 ? 4 : 1;
    moveFrom(before, _eye - before + wishedVelocity() * (haste * seconds), seconds);
    if (_eye != before) actions.requestRedraw();
    return handled;
}

} // namespace osgcollide
