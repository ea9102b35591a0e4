#include "osgcollide/programs/tool/Playback.h"

#include "osgcollide/programs/tool/Format.h"
#include "osgcollide/programs/tool/ReaderCrash.h"

#include <osgDB/Registry>

#include <cmath>
#include <mutex>

namespace osgcollide::tool {
namespace {

constexpr unsigned kMostFrames = 100'000'000;

/// Whether anything but an animation path updates the node, or one below it.
bool keepsState(const osg::Node& node) {
    for (const osg::Callback* callback = node.getUpdateCallback(); callback; callback = callback->getNestedCallback()) {
        if (!dynamic_cast<const osg::AnimationPathCallback*>(callback)) return true;
    }
    unsigned updatedChildren = 0;
    for (unsigned index = 0; node.asGroup() && index < node.asGroup()->getNumChildren(); ++index) {
        const osg::Node& child = *node.asGroup()->getChild(index);
        if (!isAnimated(child)) continue;
        if (keepsState(child)) return true;
        ++updatedChildren;
    }
    return updatedChildren != node.getNumChildrenRequiringUpdateTraversal();
}

} // namespace

Playback::Playback(PlayRequest request, const LoadOptions& loading) : _request(std::move(request)) {
    if (!std::isfinite(_request.rate) || _request.rate <= 0)
        throw Error("--rate must be a finite number above zero, not " + brief(_request.rate));
    if (_request.duration && !(*_request.duration >= 0))
        throw Error("--duration must be zero or more, not " + brief(*_request.duration));
    load(loading);
    framesIn(_variation->longestDuration());
    _warnings = warningsOf(_request.scene, _scene.skipped);
    if (_request.variation.trial) _duration = _variation->choose(*_request.variation.trial);
}

void Playback::load(const LoadOptions& loading) {
    {
        // OSG's loaders are not safe from several threads, and one would give each of them the same cached nodes.
        static std::mutex mutex;
        const std::scoped_lock lock(mutex);
        const ReaderCrashReport report(_request.scene);
        _scene = loadScene(_request.scene, loading);
        osgDB::Registry::instance()->clearObjectCache();
    }
    _keepsState = keepsState(*_scene.root);
    _variation.emplace(_request.variation, _scene);
    _duration = _scene.duration;
    _updatedFrames = 0;
}

unsigned Playback::framesIn(double duration) const {
    const double frames = std::floor(_request.duration.value_or(duration) * _request.rate * (1 + 1e-12)) + 1;
    if (frames > kMostFrames)
        throw Error(_request.scene + ": the run would take " + brief(frames) + " frames, and the limit is " +
                    std::to_string(kMostFrames) + ": lower --rate or --duration");
    return static_cast<unsigned>(frames);
}

void Playback::start(unsigned threads, bool withoutResting) {
    _world = World::create({.threads = _threads = threads});
    _objects.clear();
    for (SceneObject object : _scene.objects) {
        const osg::Node& node = *object.path.back();
        object.options.continuous = object.options.continuous || _request.continuous;
        object.options.mesh.tree = _request.tree;
        object.options.partEvents = _request.parts;
        object.options.rigid = node.getNumChildrenRequiringUpdateTraversal() == 0 && !keepsState(node);
        _objects.push_back(_world->add(object.path, object.options));
    }
    _omissionCounts.resize(_objects.size());
    _nextFrame = 0;
    if (!(_withoutResting = withoutResting)) return;
    step(0);
    _resting = _world->touchingPairs();
    for (const ObjectPair& pair : _resting) _world->ignorePair(pair.a, pair.b);
    _nextFrame.reset();
}

void Playback::choose(std::uint64_t trial) {
    if (_keepsState && _updatedFrames > 0) restart();
    _duration = _variation->choose(*(_request.variation.trial = trial));
    for (const ObjectId object : _objects) {
        if (_variation->varies(object.index) && _world->options(object).isStatic) _world->refresh(object);
    }
    _nextFrame.reset();
}

void Playback::restart() {
    load({.textures = false});
    start(_threads, _withoutResting);
    if (_request.variation.trial) choose(*_request.variation.trial);
}

void Playback::pose(unsigned frame, double time) {
    if (!_keepsState) return updateScene(*_scene.root, ++_updatedFrames, time);
    if (frame + 1 < _updatedFrames) restart();
    for (; _updatedFrames <= frame; ++_updatedFrames)
        updateScene(*_scene.root, _updatedFrames + 1, timeOf(_updatedFrames));
}

void Playback::show(unsigned frame, double time) {
    pose(frame, time);
    for (const ObjectId object : _objects) _world->teleport(object);
    step(time);
    _nextFrame.reset();
}

void Playback::forgetContacts() {
    const std::vector<ObjectPair> touching = _world->touchingPairs();
    for (const ObjectPair& pair : touching) _world->ignorePair(pair.a, pair.b);
    step(0);
    for (const ObjectPair& pair : touching) _world->ignorePair(pair.a, pair.b, false);
}

void Playback::play(unsigned frame) {
    if (_nextFrame != frame) {
        const unsigned before = std::max(frame, 1U) - 1;
        show(before, timeOf(before));
        if (frame == 0) forgetContacts();
    }
    pose(frame, timeOf(frame));
    step(timeOf(frame));
    _nextFrame = frame + 1;
}

void Playback::step(double time) {
    _world->step(time);
    for (const ObjectId object : _objects) {
        const std::vector<Skipped> skipped = _world->skipped(object);
        if (skipped.size() <= _omissionCounts[object.index]) continue;
        _omissionCounts[object.index] = skipped.size();
        for (std::string& warning : warningsOf("object '" + _world->options(object).name + "'", skipped))
            _warnings.push_back(std::move(warning));
    }
}

} // namespace osgcollide::tool
