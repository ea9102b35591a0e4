#include "osgcollide/overlay/Controls.h"

#include "osgcollide/Viewing.h"

namespace osgcollide::overlay {
namespace {

using Event = osgGA::GUIEventAdapter;

constexpr float kClickPixels = 4;
constexpr unsigned kDeepestShown = 12;

osg::Vec2d pointerOf(const Event& event) {
    return {event.getXnormalized(), event.getYnormalized()};
}

} // namespace

std::string Controls::helpText() const {
    return _moreHelp + "p  pause          n  single step    r  restart\n"
                       "]  deeper boxes   [  shallower      o  octree cells\n"
                       "click             pick a part\n"
                       "drag it           move the picked object\n"
                       "right-drag it     turn the picked object\n"
                       "?  hide this help";
}

bool Controls::handleKey(int key) {
    switch (key) {
    case 'p':
        _clock.togglePause();
        break;
    case 'n':
        _clock.stepOnce();
        break;
    case 'r':
        _clock.restart();
        _grip.putBack();
        break;
    case ']':
        _choices.treeDepth = std::min(_choices.treeDepth + 1, kDeepestShown);
        break;
    case '[':
        _choices.treeDepth = std::max(_choices.treeDepth, 1U) - 1;
        break;
    case 'o':
        _choices.octree = !_choices.octree;
        break;
    case '?':
    case Event::KEY_F1:
        _choices.help = !_choices.help;
        break;
    default:
        return false;
    }
    _changed = true;
    return true;
}

std::optional<WorldRayHit> Controls::under(const Event& event, const osg::Camera& camera) const {
    const Ray ray = rayThrough(camera, event.getXnormalized(), event.getYnormalized());
    return std::isfinite(ray.origin.length2()) && std::isnormal(ray.direction.length2()) ? _world.castRay(ray)
                                                                                         : std::nullopt;
}

bool Controls::press(const Event& event, const osg::Camera& camera) {
    const bool left = event.getButton() == Event::LEFT_MOUSE_BUTTON;
    _pressedAt = left ? std::optional(osg::Vec2f(event.getX(), event.getY())) : std::nullopt;
    _drag.reset();
    const std::optional<WorldRayHit> hit = _choices.picked ? under(event, camera) : std::nullopt;
    if (hit && hit->surface.object == _choices.picked->object) {
        _drag = Drag{hit->point, pointerOf(event), !left || (event.getModKeyMask() & Event::MODKEY_SHIFT) != 0};
    }
    return _drag.has_value();
}

void Controls::drag(const Event& event, const osg::Camera& camera) {
    const ObjectId object = _choices.picked->object;
    if (!_world.isPresent(object)) return;
    const osg::Matrixd eyeToWorld = camera.getInverseViewMatrix();
    const auto eyeAxis = [&](const osg::Vec3d& axis) { return osg::Matrixd::transform3x3(axis, eyeToWorld); };
    osg::Matrixd change;
    if (_drag->turning) {
        const osg::Vec2d turn = (pointerOf(event) - std::exchange(_drag->pointer, pointerOf(event))) * osg::PI;
        change = osg::Matrixd::translate(-_drag->held) * osg::Matrixd::rotate(turn.x(), eyeAxis(osg::Y_AXIS)) *
                 osg::Matrixd::rotate(-turn.y(), eyeAxis(osg::X_AXIS)) * osg::Matrixd::translate(_drag->held);
    } else {
        const Ray ray = rayThrough(camera, event.getXnormalized(), event.getYnormalized());
        const osg::Vec3d ahead = eyeAxis(osg::Z_AXIS);
        const osg::Vec3d target =
            ray.origin + ray.direction * ((_drag->held - ray.origin) * ahead / (ray.direction * ahead));
        change = osg::Matrixd::translate(target - std::exchange(_drag->held, target));
    }
    if (change.valid()) _grip.move(object, change);
    _changed = true;
}

bool Controls::handle(const Event& event, osg::View& view) {
    if (_choices.picked && !_world.has(_choices.picked->object)) {
        _choices.picked.reset();
        _drag.reset();
        _changed = true;
    }
    switch (event.getEventType()) {
    case Event::FRAME:
        if (osg::FrameStamp* stamp = view.getFrameStamp())
            stamp->setSimulationTime(_clock.timeAt(stamp->getSimulationTime()));
        return false;
    case Event::KEYDOWN:
        return handleKey(event.getKey());
    case Event::PUSH:
        return press(event, *view.getCamera());
    case Event::DRAG:
        if (_pressedAt && (osg::Vec2f(event.getX(), event.getY()) - *_pressedAt).length() > kClickPixels)
            _pressedAt.reset();
        if (_drag && !_pressedAt) drag(event, *view.getCamera());
        return _drag.has_value();
    case Event::RELEASE:
        if (std::exchange(_pressedAt, std::nullopt)) {
            const std::optional<WorldRayHit> hit = under(event, *view.getCamera());
            _choices.picked = hit ? std::optional(hit->surface) : std::nullopt;
            _changed = true;
        }
        return std::exchange(_drag, std::nullopt).has_value();
    default:
        return false;
    }
}

} // namespace osgcollide::overlay
