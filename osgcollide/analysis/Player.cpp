#include "osgcollide/analysis/Player.h"

#include "osgcollide/ReportKit.h"
#include "osgcollide/analysis/Loading.h"
#include "osgcollide/analysis/Warnings.h"
#include "osgcollide/files/TrackTimes.h"
#include "osgcollide/world/WorldControl.h"

#include <osgDB/Registry>

#include <cmath>
#include <mutex>

namespace osgcollide::analysis {
namespace {

constexpr unsigned kMostFrames = 100'000'000;
constexpr unsigned kMostFramesWithIdle = 4'000'000'000;

const SceneSource kNoSource{"the scene"};
const AnalysisMonitor kNoMonitor;

/// OSG's OpenFlight reader keeps what it has read in the global object cache, and gives the same nodes to every later
/// reader. A player changes its nodes, so each file's entry is dropped both before and after the file is read.
/// Only the first copy, which lists its files, gives warnings and shows progress.
Scene loadCopy(const SceneSource& source, const AnalysisMonitor& monitor, std::vector<std::string>* files,
               SharedTables& tables) {
    static std::recursive_mutex mutex; // OSG's readers are not safe from several threads
    const std::scoped_lock lock(mutex);
    const SharedTables::Use use(tables);
    osgDB::Registry& registry = *osgDB::Registry::instance();
    std::vector<std::string> read;
    LoadOptions loading = loadingFor(source.options, monitor, [&](const std::string& file) {
        registry.removeFromObjectCache(read.emplace_back(file));
    });
    if (!files) {
        loading.onWarning = [](const std::string& /*warning*/) {};
        loading.onProgress = {};
    }
    Scene scene = source.load ? source.load(loading) : loadScene(source.name, loading);
    for (const std::string& file : read) registry.removeFromObjectCache(file);
    checkScene(scene);
    if (scene.root->referenceCount() > 1)
        throw Error(source.name + ": its source must make a new scene for each call, but it has kept the root");
    if (files) files->insert(files->end(), read.begin(), read.end());
    return scene;
}

PlayedPart playedPart(const EventSide& side) {
    return {side.object.index, side.name, side.part.name(), side.part.path()};
}

} // namespace

PlayedEvent playedEvent(const ContactEvent& event, unsigned frame) {
    return {event.type == ContactEvent::Type::Begin,
            frame,
            event.time,
            playedPart(event.a),
            playedPart(event.b),
            event.point,
            event.normal,
            event.closingSpeed,
            event.depth,
            event.inside};
}

PlayedImpact playedImpact(const ImpactEvent& impact, unsigned frame) {
    return {frame,        impact.time,   playedPart(impact.a), playedPart(impact.b),
            impact.point, impact.normal, impact.closingSpeed};
}

Player::Player(const SceneSource& source, RunOptions options, const AnalysisMonitor& monitor,
               std::vector<std::string>* files, const Player* first)
    : _source(source), _options(std::move(options)), _monitor(monitor),
      _tables(first ? first->_tables : std::make_shared<SharedTables>()) {
    checkOptions();
    take(loadCopy(_source, _monitor, files, *_tables));
    framesIn(_variation->longestDuration());
    _warnings = warningsOf(source.name, _scene.skipped, monitor);
    const auto unseen = std::ranges::find_if(_scene.objects, [&](const SceneObject& object) {
        const Stay stay = followerOf(object) ? followerOf(object)->presence() : Stay();
        return std::ceil((stay.from - kSameTime) * _rate) > (stay.until + kSameTime) * _rate;
    });
    if (unseen != _scene.objects.end())
        _warnings.push_back(source.name + ": object '" + unseen->options.name +
                            "' comes and goes between two frames, so it meets nothing; raise " +
                            nameIn(monitor, "rate"));
}

Player::Player(const Scene& scene, RunOptions options)
    : _source(kNoSource), _options(std::move(options)), _monitor(kNoMonitor) {
    checkOptions();
    take(scene);
}

void Player::checkOptions() const {
    const PlayOptions& given = _options.play;
    if (!std::isfinite(given.rate) || given.rate <= 0)
        throw Error(nameIn(_monitor, "rate") + " must be a finite number above zero, not " + report::brief(given.rate));
    if (given.duration && !(*given.duration >= 0))
        throw Error(nameIn(_monitor, "duration") + " must be zero or more, not " + report::brief(*given.duration));
    if (given.nearMiss && !(*given.nearMiss >= 0 && std::isfinite(*given.nearMiss)))
        throw Error(nameIn(_monitor, "nearMiss") + " must be a finite distance, zero or more, not " +
                    report::brief(*given.nearMiss));
}

void Player::take(Scene scene) {
    _scene = std::move(scene);
    _keepsState = keepsState(*_scene.root);
    _updater = new SceneUpdater(!_keepsState);
    _timetable = timetableOf(_scene);
    _hasVehicles = std::ranges::any_of(_scene.objects, isVehicle);
    _mayIdle = _timetable && !_keepsState && _scene.root->getNumChildrenRequiringUpdateTraversal() == 1 &&
               _timetable->getNumChildrenRequiringUpdateTraversal() == 1;
    _rate = _options.play.useSceneRate ? _scene.rate.value_or(_options.play.rate) : _options.play.rate;
    _variation.emplace(_options.play, _scene, _monitor);
    _duration = _scene.duration;
    _updatedFrames = 0;
}

unsigned Player::framesIn(double duration) const {
    const double seconds = _options.play.duration.value_or(duration);
    const double frames = std::floor((seconds + (_hasVehicles ? kSameTime : 0)) * _rate * (1 + 1e-12)) + 1;
    const double busy = _mayIdle ? _timetable->busySecondsUntil(seconds) * _rate : frames;
    if (busy > kMostFrames || frames > kMostFramesWithIdle)
        throw Error(_source.name + ": the run would take " + report::brief(frames) + " frames, and the limit is " +
                    std::to_string(busy > kMostFrames ? kMostFrames : kMostFramesWithIdle) + ": lower " +
                    nameIn(_monitor, "rate") + " or " + nameIn(_monitor, "duration"));
    return static_cast<unsigned>(frames);
}

unsigned Player::nextBusyFrame(unsigned frame) const {
    if (!_mayIdle || frame == 0) return frame;
    const double next = std::floor(_timetable->nextBusyTime(timeOf(frame - 1)) * _rate);
    return static_cast<unsigned>(std::clamp<double>(next, frame, std::numeric_limits<unsigned>::max()));
}

bool Player::canMove(std::size_t object) const {
    const osg::NodePath& path = _scene.objects[object].path;
    return _keepsState || _variation->varies(object) || followerOf(_scene.objects[object]) ||
           isAnimated(*path.back()) ||
           std::any_of(path.begin(), path.end(), [](const osg::Node* node) { return node->getUpdateCallback(); });
}

void Player::start(unsigned threads, bool forStudy) {
    _world =
        World::create({.threads = _threads = threads, .impacts = _options.impacts, .nearMiss = _options.play.nearMiss});
    _roster = Roster(_timetable);
    _objects.clear();
    _movable.clear();
    for (SceneObject object : _scene.objects) {
        const osg::Node& node = *object.path.back();
        object.options.continuous = object.options.continuous || _options.play.continuous;
        object.options.mesh.tree = _options.play.tree;
        object.options.partEvents = _options.partEvents;
        object.options.rigid = node.getNumChildrenRequiringUpdateTraversal() == 0 && !keepsState(node);
        const Mesh* newMesh = nullptr;
        const std::optional<ObjectId> listed =
            followerOf(object) ? _roster.add(*_world, object, newMesh) : std::nullopt;
        _objects.push_back(listed ? *listed : _world->add(object.path, object.options));
        if (!listed && canMove(_objects.size() - 1)) _movable.push_back(_objects.back());
        if (newMesh)
            std::ranges::move(warningsOf("object '" + object.options.name + "'", newMesh->skipped(), _monitor),
                              std::back_inserter(_warnings));
    }
    _omissionCounts.resize(_objects.size());
    _nextFrame = 0;
    _hasStepped = false;
    _forStudy = forStudy;
    if (forStudy) prepareStudy();
}

void Player::prepareStudy() {
    step(0);
    const std::vector<std::uint32_t> varied = _variation->variedObjects();
    _partners = Partners(*_world, varied, [this] { return movers(); });
    std::vector<bool> vehicles(_objects.size());
    std::transform(_scene.objects.begin(), _scene.objects.end(), vehicles.begin(), isVehicle);
    _footing = Footing(
        *_world, [&](ObjectId object) { return _variation->varies(object.index); }, std::move(vehicles));
    for (const ObjectPair& pair : restingPairs()) {
        if (!_variation->varies(pair.a.index) && !_variation->varies(pair.b.index)) _world->ignorePair(pair.a, pair.b);
    }
    _nextFrame.reset();

    // Steps do not read static objects. Two of them are never tested, so scenery can become static only if no varied
    // object is.
    if (std::ranges::any_of(varied, [&](std::uint32_t index) { return _scene.objects[index].options.isStatic; }))
        return;
    for (const ObjectId object : _objects) {
        if (_world->options(object).isStatic || canMove(object.index)) continue;
        ObjectOptions options = _world->options(object);
        options.isStatic = true;
        _world->setOptions(object, options);
    }
}

void Player::choose(std::uint64_t trial) {
    if (_keepsState && _updatedFrames > 0) restart();
    _duration = _variation->choose(*(_trial = trial));
    for (const ObjectId object : _movable) {
        if (_variation->varies(object.index) && _world->options(object).isStatic) _world->refresh(object);
    }
    _nextFrame.reset();
}

void Player::restart() {
    take(loadCopy(_source, _monitor, nullptr, *_tables));
    start(_threads, _forStudy);
    if (_trial) choose(*_trial);
}

void Player::pose(unsigned frame, double time) {
    if (!_keepsState) return _updater->update(*_scene.root, ++_updatedFrames, time);
    if (frame + 1 < _updatedFrames) restart();
    for (; _updatedFrames <= frame; ++_updatedFrames)
        _updater->update(*_scene.root, _updatedFrames + 1, timeOf(_updatedFrames));
}

void Player::show(unsigned frame, double time) {
    pose(frame, time);
    _roster.update(*_world);
    for (const ObjectId object : movers()) _world->teleport(object);
    step(time);
    _nextFrame.reset();
}

void Player::play(unsigned frame) {
    if (_nextFrame == frame + 1) return;
    if (_nextFrame != frame) {
        // A frame's impacts depend on those of the frame before, and on no earlier ones.
        const unsigned start = std::max(frame, 2U) - 2;
        show(start, timeOf(start));
        if (frame == 0) forgetContacts(*_world);
        if (frame >= 2) {
            pose(frame - 1, timeOf(frame - 1));
            step(timeOf(frame - 1));
        }
    }
    pose(frame, timeOf(frame));
    step(timeOf(frame), _encounterMode);
    _nextFrame = frame + 1;
}

std::vector<ObjectId> Player::movers() const {
    std::vector<ObjectId> all = _movable;
    all.insert(all.end(), _roster.present().begin(), _roster.present().end());
    return all;
}

void Player::clearEncounters() {
    _world->clearEncounters();
    _nextFrame.reset();
}

std::vector<PlayedEncounter> Player::encounters() const {
    std::vector<PlayedEncounter> all;
    for (const Encounter& found : _world->encounters()) {
        const SceneObject& a = _scene.objects[found.a.object.index];
        const SceneObject& b = _scene.objects[found.b.object.index];
        const TrackFollower* follower = followerOf(isVehicle(a) || !followerOf(b) ? a : b);
        const double recorded = follower ? std::round(follower->recordedTimeOf(found.time) * 1e6) / 1e6 : found.time;
        all.push_back({static_cast<unsigned>(std::ceil(found.time * _rate * (1 - 1e-14))), found.time, recorded,
                       playedPart(found.a), playedPart(found.b), found.clearance, found.pointA, found.pointB,
                       found.timeToCollision, found.postEncroachmentTime, a.type, b.type});
    }
    return all;
}

void Player::step(double time, EncounterMode mode) {
    _roster.update(*_world);
    setEncounterMode(*_world, mode);
    _world->step(time);
    if (_forStudy && _hasStepped) ignoreUnvariedContacts();
    noteOmissions(std::exchange(_hasStepped, true) ? _movable : _objects);
}

/// Such a pair would do the same in every trial, and its impacts may cost more than all else.
void Player::ignoreUnvariedContacts() {
    for (const ContactEvent& event : _world->events()) {
        const ObjectPair pair{event.a.object, event.b.object};
        if (event.type != ContactEvent::Type::Begin || _variation->varies(pair.a.index) ||
            _variation->varies(pair.b.index))
            continue;
        _world->ignorePair(pair.a, pair.b);
        _footing.noteIgnored(pair);
    }
}

void Player::noteOmissions(std::span<const ObjectId> objects) {
    for (const ObjectId object : objects) {
        const std::vector<Skipped> skipped = _world->skipped(object);
        if (skipped.size() <= _omissionCounts[object.index]) continue;
        _omissionCounts[object.index] = skipped.size();
        for (std::string& warning : warningsOf("object '" + _world->options(object).name + "'", skipped, _monitor))
            _warnings.push_back(std::move(warning));
    }
}

} // namespace osgcollide::analysis
