#include "osgcollide/overlay/Replay.h"

#include "osgcollide/ReportKit.h"
#include "osgcollide/overlay/Strokes.h"

#include <osg/Depth>
#include <osgGA/EventVisitor>
#include <osgGA/KeySwitchMatrixManipulator>
#include <osgGA/OrbitManipulator>
#include <osgViewer/View>

namespace osgcollide::overlay {
namespace {

constexpr double kTrailSeconds = 5;

constexpr const char* kReplayHelp = "left, right       seek by 1 s, or 10 s with shift\n"
                                    "-  +              slower, quicker\n"
                                    ",  .              previous, next impact or encounter\n"
                                    "g  ground         k  trails         i  labels\n"
                                    "v                 follow the picked object\n";

osgGA::CameraManipulator* manipulatorOf(osg::View* view) {
    auto* const viewer = dynamic_cast<osgViewer::View*>(view);
    osgGA::CameraManipulator* manipulator = viewer ? viewer->getCameraManipulator() : nullptr;
    auto* const choice = dynamic_cast<osgGA::KeySwitchMatrixManipulator*>(manipulator);
    return choice ? choice->getCurrentMatrixManipulator() : manipulator;
}

/// Keeps the camera's direction. Without a `distance`, it keeps that too.
void lookAt(osgGA::CameraManipulator& manipulator, const osg::Vec3d& point, std::optional<double> distance) {
    if (auto* const orbit = dynamic_cast<osgGA::OrbitManipulator*>(&manipulator)) {
        orbit->setCenter(point);
        return orbit->setDistance(distance.value_or(orbit->getDistance()));
    }
    osg::Matrixd eye = manipulator.getMatrix();
    const osg::Vec3d back = osg::Matrixd::transform3x3(osg::Vec3d(0, 0, 1), eye);
    eye.setTrans(point + back * distance.value_or(std::abs((eye.getTrans() - point) * back)));
    manipulator.setByMatrix(eye);
}

/// Traffic is flat, and a viewer starts by looking along the ground.
void raiseCamera(osgGA::CameraManipulator& manipulator) {
    auto* const orbit = dynamic_cast<osgGA::OrbitManipulator*>(&manipulator);
    osg::Vec3d back = osg::Matrixd::transform3x3(osg::Vec3d(0, 0, 1), manipulator.getMatrix());
    if (!orbit || std::abs(back.z()) > 0.3) return;
    back.z() = 0.7;
    orbit->setTransformation(orbit->getCenter() + back * (orbit->getDistance() / back.length()), orbit->getCenter(),
                             osg::Z_AXIS);
}

osg::Vec3d footOf(const osg::BoundingBoxd& bounds) {
    return {bounds.center().x(), bounds.center().y(), std::lerp(bounds.zMin(), bounds.zMax(), 0.05)};
}

double startOf(const Scene& scene) {
    const Timetable* timetable = timetableOf(scene);
    const bool hasOnlyTracks = timetable && scene.root->getNumChildrenRequiringUpdateTraversal() == 1;
    const double first = hasOnlyTracks ? timetable->nextBusyTime(0) : 0;
    return std::isfinite(first) && first > 0 ? first + 1e-6 : 0;
}

} // namespace

Replay::Replay(const Scene& scene, World& world, std::vector<ObjectId> objects, Overlay& overlay,
               std::unique_ptr<Foresight> foresight)
    : _world(&world), _overlay(&overlay), _foresight(std::move(foresight)), _objects(std::move(objects)),
      _bounds(scene.root->getBound().center(), scene.root->getBound().radius()),
      _timeline(startOf(scene), _foresight->duration()), _showsGround(std::ranges::all_of(scene.objects, isVehicle)),
      _showsTrails(std::ranges::any_of(scene.objects, isVehicle)), _showsLabels(_showsTrails) {
    for (const SceneObject& object : scene.objects) _followers.push_back(followerOf(object));
    _timetable = timetableOf(scene);
    _raisesCamera = _showsTrails;
    _skipsIdleTime = _timetable && scene.root->getNumChildrenRequiringUpdateTraversal() == 1;
    setDataVariance(DYNAMIC);
    setCullingActive(false);
    setNumChildrenRequiringEventTraversal(1);
    _root->addChild(_inWorld);
    _root->addChild(_timeline.node());
    clock().startAt(startOf(scene));
    Inside::controlsOf(overlay).setMoreHelp(kReplayHelp);
    Inside::hudOf(overlay).setFloor(Timeline::kHeight);
    addListener(world, *this);
}

Replay::~Replay() {
    removeListener(*_world, *this);
}

void Replay::traverse(osg::NodeVisitor& visitor) {
    if (visitor.getVisitorType() == osg::NodeVisitor::CULL_VISITOR) _root->accept(visitor);
    osgGA::EventVisitor* const events = visitor.asEventVisitor();
    osg::View* const view = events && events->getActionAdapter() ? events->getActionAdapter()->asView() : nullptr;
    if (!view) return;
    for (const osg::ref_ptr<osgGA::Event>& event : events->getEvents()) {
        const osgGA::GUIEventAdapter* input = event->asGUIEventAdapter();
        if (input && !input->getHandled() && handle(*input, *view)) input->setHandled(true);
    }
}

void Replay::resizeGLObjectBuffers(unsigned size) {
    osg::Node::resizeGLObjectBuffers(size);
    _root->resizeGLObjectBuffers(size);
}

void Replay::releaseGLObjects(osg::State* state) const {
    osg::Node::releaseGLObjects(state);
    _root->releaseGLObjects(state);
}

/// Nothing is swept on the way there.
void Replay::seek(double time) {
    clock().seek(
        std::clamp(time, _timeline.timeAt({0, 0}), std::max(_foresight->duration(), _timeline.timeAt({0, 0}))));
    for (const ObjectId object : _objects) {
        if (_world->isPresent(object)) _world->teleport(object);
    }
    _trails.clear();
}

void Replay::jump(bool forward) {
    const std::vector<Moment>& moments = _foresight->moments();
    const auto keyOf = [](const Moment& moment) { return std::pair(moment.time, moment.objects); };
    const bool isAtMoment = _moment && _moment->time == clock().time();
    const auto now = isAtMoment ? keyOf(*_moment) : keyOf({clock().time()});
    auto found =
        forward ? std::ranges::upper_bound(moments, now, {}, keyOf) : std::ranges::lower_bound(moments, now, {}, keyOf);
    const bool isKnown =
        forward ? found != moments.end() && found->time <= _foresight->reached() : now.first <= _foresight->reached();
    _pendingJump = isKnown || std::isinf(_foresight->reached()) ? std::nullopt : std::optional(forward);
    if (_pendingJump) return clock().pause();
    if (found == (forward ? moments.end() : moments.begin())) return;
    _moment = forward ? *found : found[-1];
    clock().pause();
    seek(_moment->time);
    _looksAtMoment = true;
    _followed.reset();
}

/// It follows the picked object, or else the first of the last jump, or else the one nearest to the middle of the view.
void Replay::toggleFollowing() {
    if (std::exchange(_followed, std::nullopt)) return;
    if (const std::optional<SurfaceRef>& picked = Inside::controlsOf(*_overlay).choices().picked)
        _followed = picked->object;
    if (!(_followed && _world->isPresent(*_followed)) && _moment) _followed = _objects[_moment->objects[0]];
    if ((_followed && _world->isPresent(*_followed)) || !_view.valid()) return;
    double least = std::numeric_limits<double>::infinity();
    for (const ObjectId object : _objects) {
        if (!_world->isPresent(object) || _world->options(object).isStatic) continue;
        const osg::Vec3d seen = _world->bounds(object).center() * _view->getCamera()->getViewMatrix();
        if (const double offset = std::hypot(seen.x(), seen.y()); offset < least)
            std::tie(least, _followed) = std::pair(offset, object);
    }
}

bool Replay::handleKey(const osgGA::GUIEventAdapter& event) {
    using Key = osgGA::GUIEventAdapter;
    const int key = event.getKey();
    if (key == Key::KEY_Left || key == Key::KEY_Right) {
        seek(clock().time() +
             (key == Key::KEY_Left ? -1 : 1) * ((event.getModKeyMask() & Key::MODKEY_SHIFT) != 0 ? 10 : 1));
    } else if (key == '-' || key == '+' || key == '=' || key == Key::KEY_KP_Subtract || key == Key::KEY_KP_Add) {
        clock().setSpeed(
            std::clamp(clock().speed() * (key == '-' || key == Key::KEY_KP_Subtract ? 0.5 : 2), 1.0 / 16, 64.0));
    } else if (key == ',' || key == '.') {
        jump(key == '.');
    } else if (key == 'v') {
        toggleFollowing();
    } else if (key == 'g' || key == 'k' || key == 'i') {
        bool& shows = key == 'g' ? _showsGround : key == 'k' ? _showsTrails : _showsLabels;
        shows = !shows;
    } else {
        return false;
    }
    return true;
}

void Replay::beginFrame(osg::View& view) {
    _view = &view;
    const osg::Camera& camera =
        view.getCamera()->getViewport() || view.getNumSlaves() == 0 ? *view.getCamera() : *view.getSlave(0)._camera;
    if (const osg::Viewport* viewport = camera.getViewport())
        _timeline.setSize({viewport->width(), viewport->height()});
    _foresight->work(_pendingJump ? 0.1 : 0.008);
    if (_pendingJump) jump(*_pendingJump);
    if (!_skipsIdleTime || clock().isPaused() || _isScrubbing) return;
    if (const double next = _timetable->nextBusyTime(clock().time()); std::isinf(next)) {
        clock().pause();
        seek(_foresight->duration());
    } else if (next > clock().time()) {
        seek(next + 1e-6);
    }
}

bool Replay::handle(const osgGA::GUIEventAdapter& event, osg::View& view) {
    using Input = osgGA::GUIEventAdapter;
    const osg::Vec2d pixel((event.getXnormalized() + 1) / 2 * _timeline.size().x(),
                           (event.getYnormalized() + 1) / 2 * _timeline.size().y());
    switch (event.getEventType()) {
    case Input::FRAME:
        beginFrame(view);
        return false;
    case Input::KEYDOWN:
        return handleKey(event);
    case Input::PUSH:
    case Input::DOUBLECLICK:
        _isScrubbing = Timeline::covers(pixel);
        [[fallthrough]];
    case Input::DRAG:
        if (_isScrubbing) seek(_timeline.timeAt(pixel));
        return _isScrubbing;
    case Input::RELEASE:
        return std::exchange(_isScrubbing, false);
    default:
        return false;
    }
}

void Replay::stepped(double time) {
    if (time < _time) _trails.clear();
    const bool hasMoved = time > _time;
    _time = time;
    for (std::uint32_t index = 0; _showsTrails && hasMoved && index < _objects.size(); ++index) {
        if (_followers[index] || !_world->isPresent(_objects[index]) || _world->options(_objects[index]).isStatic)
            continue;
        std::deque<std::pair<double, osg::Vec3d>>& trail = _trails[index];
        const osg::Vec3d foot = footOf(_world->bounds(_objects[index]));
        if (trail.empty() || trail.back().second != foot) trail.emplace_back(time, foot);
        while (trail.size() > 1 && trail.front().first < time - kTrailSeconds) trail.pop_front();
    }
}

/// It is drawn first and leaves no depth, so that it never hides or flickers against what stands on it.
osg::ref_ptr<osg::Node> Replay::makeGround() const {
    double level = _timetable ? _timetable->extent().zMin() : std::numeric_limits<double>::infinity();
    for (const ObjectId object : _objects)
        level = std::min(level, _world->isPresent(object) ? _world->bounds(object).zMin() : level);
    const double radius = std::max(_bounds.radius(), 1e-3);
    const double spacing = std::pow(10, std::round(std::log10(radius / 15)));
    const osg::Vec3d middle(std::round(_bounds.center().x() / spacing) * spacing,
                            std::round(_bounds.center().y() / spacing) * spacing, std::isfinite(level) ? level : 0);
    const int count = static_cast<int>(std::ceil(1.2 * radius / spacing));
    const double half = count * spacing;
    Strokes plane(GL_TRIANGLES, middle);
    plane.addRectangle(middle - osg::Vec3d(half, half, 0), middle + osg::Vec3d(half, half, 0), {0.19F, 0.2F, 0.23F, 1});
    Strokes grid(GL_LINES, middle);
    for (int line = -count; line <= count; ++line) {
        const double at = line * spacing;
        for (const osg::Vec3d& end : {osg::Vec3d(at, -half, 0), {at, half, 0}, {-half, at, 0}, {half, at, 0}})
            grid.add(middle + end, {0.28F, 0.3F, 0.34F, 1});
    }
    osg::ref_ptr<osg::Group> ground = new osg::Group;
    plane.addTo(*ground);
    grid.addTo(*ground);
    for (unsigned layer = 0; layer < ground->getNumChildren(); ++layer)
        ground->getChild(layer)->getOrCreateStateSet()->setRenderBinDetails(static_cast<int>(layer) - 2, "RenderBin");
    ground->getOrCreateStateSet()->setAttribute(new osg::Depth(osg::Depth::ALWAYS, 0, 1, false));
    return ground;
}

void Replay::addTrails(osg::Group& group) const {
    constexpr int kSteps = 25;
    Strokes lines(GL_LINES, _bounds.center());
    const auto add = [&](double time, const osg::Vec3d& point) {
        lines.add(point, {0.85F, 0.9F, 1, static_cast<float>(0.9 * (1 - (_time - time) / kTrailSeconds))});
    };
    for (std::size_t index = 0; index < _objects.size(); ++index) {
        const TrackFollower* follower = _followers[index];
        if (!follower || !_world->isPresent(_objects[index])) continue;
        const osg::Vec3d foot = footOf(_world->bounds(_objects[index])) * follower->getInverseMatrix();
        for (int end = 1; end <= 2 * kSteps; ++end) {
            const int step = end / 2;
            const double time = std::max(_time - kTrailSeconds * step / kSteps, follower->presence().from);
            add(time, foot * follower->poseAt(time));
        }
    }
    for (const auto& [index, trail] : _trails) {
        for (std::size_t end = 1; end + 1 < 2 * trail.size(); ++end) add(trail[end / 2].first, trail[end / 2].second);
    }
    lines.addTo(group, 2);
}

std::vector<Timeline::Label> Replay::labels() const {
    constexpr std::size_t kMostLabels = 200;
    std::vector<Timeline::Label> found;
    if (!_showsLabels || !_view.valid()) return found;
    const osgGA::CameraManipulator* manipulator = manipulatorOf(_view.get());
    const osg::Matrixd toEye = manipulator ? manipulator->getInverseMatrix() : _view->getCamera()->getViewMatrix();
    for (const ObjectId object : _objects) {
        if (!_world->isPresent(object) || _world->options(object).isStatic) continue;
        const osg::BoundingBoxd bounds = _world->bounds(object);
        const osg::Vec3d seen = osg::Vec3d(bounds.center().x(), bounds.center().y(), bounds.zMax()) * toEye;
        const osg::Vec3d unit = seen * _view->getCamera()->getProjectionMatrix();
        if (seen.z() >= 0 || std::abs(unit.x()) > 1 || std::abs(unit.y()) > 1) continue;
        const osg::Vec2d pixel((unit.x() + 1) / 2 * _timeline.size().x(), (unit.y() + 1) / 2 * _timeline.size().y());
        const std::string& name = _world->options(object).name;
        const auto isCovered = [&](const Timeline::Label& label) {
            return std::abs(label.pixel.y() - pixel.y()) < 15 &&
                   std::abs(label.pixel.x() - pixel.x()) <
                       4.0 * static_cast<double>(name.size() + label.text.size() + 1);
        };
        if (found.size() < kMostLabels && std::ranges::none_of(found, isCovered)) found.push_back({pixel, name});
    }
    return found;
}

std::string Replay::caption() const {
    std::string text = report::fixed(_time, 2) + " of " + report::fixed(_foresight->duration(), 2) + " s    speed " +
                       report::brief(clock().speed());
    if (_followed) text += "    following " + _world->options(*_followed).name;
    if (_moment && std::abs(_moment->time - _time) < kTrailSeconds) return text + "    " + _moment->text;
    text += "    " + report::counted(_foresight->moments().size(), "mark") +
            (std::isinf(_foresight->reached()) ? "" : " so far");
    return text + (_pendingJump                    ? ", looking for the next"
                   : _foresight->moments().empty() ? ""
                                                   : "    , and . jump to them");
}

void Replay::moveCamera() {
    osgGA::CameraManipulator* const manipulator = manipulatorOf(_view.get());
    if (_followed && !_world->isPresent(*_followed)) _followed.reset();
    if (!manipulator) return;
    if (std::exchange(_raisesCamera, false)) raiseCamera(*manipulator);
    if (_followed) lookAt(*manipulator, _world->bounds(*_followed).center(), std::nullopt);
    if (!_moment || _moment->time != _time || !std::exchange(_looksAtMoment, false)) return;
    std::array<double, 2> radii{};
    std::ranges::transform(_moment->objects, radii.begin(), [&](std::uint32_t index) {
        return _world->isPresent(_objects[index]) ? _world->bounds(_objects[index]).radius() : _bounds.radius();
    });
    const auto [small, large] = std::ranges::minmax(radii);
    lookAt(*manipulator, (_moment->points[0] + _moment->points[1]) / 2, 12 * std::min(large, 4 * small));
}

void Replay::frameEnded() {
    moveCamera();
    _inWorld->removeChildren(0, _inWorld->getNumChildren());
    if (_showsGround && !_ground) _ground = makeGround();
    if (_showsGround) _inWorld->addChild(_ground);
    if (_showsTrails) addTrails(*_inWorld);
    if (_moment && _moment->time == _time) {
        Strokes gap(GL_LINES, _moment->points[0]);
        for (const osg::Vec3d& point : _moment->points) gap.add(point, {1, 0.9F, 0.2F, 1});
        const osg::ref_ptr<osg::Group> onTop = new osg::Group;
        onTop->getOrCreateStateSet()->setMode(GL_DEPTH_TEST, osg::StateAttribute::OFF);
        onTop->getOrCreateStateSet()->setRenderBinDetails(11, "RenderBin");
        gap.addTo(*onTop, 5);
        _inWorld->addChild(onTop);
    }
    _timeline.show(_time, *_foresight, caption(), labels());
}

} // namespace osgcollide::overlay
