#include "tests/bench/Contest.h"
#include "tests/bench/Scenes.h"
#include "tests/bench/Suites.h"
#include "tests/bench/Traffic.h"
#include "tests/bench/peers/Peers.h"

#include <osg/MatrixTransform>

namespace bench {
namespace {

using namespace osgcollide;
using Pairs = std::vector<std::array<std::uint32_t, 2>>;

Pairs pairsOf(const World& world) {
    Pairs pairs;
    for (const ObjectPair& pair : world.touchingPairs()) pairs.push_back({pair.a.index, pair.b.index});
    return pairs;
}

struct FleetOptions {
    bool inParts = true;  ///< Our vehicles have their named parts. FCL always has one tree for each.
    bool inGraph = false; ///< Each is a transform above a shared model, from which both sides read its pose.
    bool describeEvents = true;
    unsigned threads = 1;
};

/// Feeds the peers from the graph, as an application would that knows which of its transforms are vehicles. It does not
/// go below them, so unlike a World it would miss a part that moved. It passes over those that have stood still.
template <class Place>
class VehicleVisitor : public osg::NodeVisitor {
public:
    VehicleVisitor(std::vector<osg::Matrixd>& known, Place place)
        : osg::NodeVisitor(TRAVERSE_ACTIVE_CHILDREN), _known(known), _place(std::move(place)) {}

    void apply(osg::MatrixTransform& vehicle) override {
        const std::uint32_t index = _next++;
        if (vehicle.getMatrix() != _known[index]) _place(index, _known[index] = vehicle.getMatrix());
    }

private:
    std::vector<osg::Matrixd>& _known;
    Place _place;
    std::uint32_t _next = 0;
};

/// Cars and trucks that drive through each other at up to 20 m/s and 60 Hz, with about 5% of them touching.
class Fleet {
public:
    static constexpr std::size_t kFrames = 20;

    Fleet(std::size_t count, std::size_t movers, const FleetOptions& options)
        : _traffic(count, osg::Vec3d(1, 1, 0) * std::sqrt(1150.0 * static_cast<double>(count)), 20.0 / 60),
          _world(World::create({.threads = options.threads, .describeEvents = options.describeEvents})),
          _root(options.inGraph ? new osg::Group : nullptr), _poses(kFrames, std::vector<Pose>(movers)),
          _matrices(kFrames, std::vector<osg::Matrixd>(movers)), _visited(movers), _current(movers) {
        std::vector<osg::ref_ptr<osg::Node>> models;
        for (const char* name : {"car", "truck"}) {
            models.push_back(loadModel(ownFile(name + std::string(".osgt"))));
            _meshes.push_back(options.inParts ? Mesh::fromNode(*models.back()) : meshOf(ownModel(name)));
            _peers.push_back(fclObb(ownModel(name)));
            _bounds.push_back(_meshes.back().bounds());
        }
        for (std::size_t index = 0; index < count; ++index) {
            const osg::Vec3d& velocity = _traffic.velocities[index];
            _turns.push_back(osg::Matrixd::rotate(std::atan2(-velocity.x(), velocity.y()), osg::Z_AXIS));
            const osg::Matrixd pose = matrixOf(poseOf(index));
            if (!_root) {
                _ids.push_back(_world->add(_meshes[kindOf(index)], pose));
                continue;
            }
            _places.emplace_back(new osg::MatrixTransform(pose))->addChild(models[kindOf(index)]);
            _root->addChild(_places.back());
        }
        for (const osg::ref_ptr<osg::MatrixTransform>& place : _places) _ids.push_back(_world->add(*place));
        _ids.resize(movers);
        for (int round = 0; round < 2; ++round) {
            plan();
            runOurs();
        }
    }

    void plan() {
        for (std::size_t frame = 0; frame < kFrames; ++frame) {
            _traffic.advance(_poses[frame].size());
            for (std::size_t index = 0; index < _poses[frame].size(); ++index)
                _matrices[frame][index] = matrixOf(_poses[frame][index] = poseOf(index));
        }
    }

    double runOurs() {
        return secondsOfFrames([&](std::size_t frame) {
            if (!_root) _world->setPoses(_ids, _matrices[frame]);
            _world->step(_time += 1.0 / 60);
        });
    }

    /// They answer yes or no, where we also give each new contact its parts, point, normal and depth.
    double runPeers() {
        if (!_bullet) {
            std::vector<Bounds> boxes;
            for (std::size_t index = 0; index < _ids.size(); ++index)
                boxes.push_back(boundsOf(index, _poses[0][index]));
            _bullet.emplace(boxes);
        }
        return secondsOfFrames([&](std::size_t frame) {
            const std::vector<Pose>& poses = _root ? _current : _poses[frame];
            if (_root) {
                VehicleVisitor visitor(_visited, [&](std::uint32_t index, const osg::Matrixd& matrix) {
                    _bullet->move(index, boundsOf(index, _current[index] = bench::poseOf(matrix)));
                });
                _root->accept(visitor);
            } else {
                for (std::uint32_t index = 0; index < poses.size(); ++index)
                    _bullet->move(index, boundsOf(index, poses[index]));
            }
            _bullet->update();
            _bullet->overlapping(_touching);
            std::erase_if(_touching, [&](const auto& pair) {
                return fclPairs(*_peers[kindOf(pair[0])], poses[pair[0]], *_peers[kindOf(pair[1])], poses[pair[1]],
                                false) == 0;
            });
        });
    }

    std::string compare() const {
        const Pairs ours = pairsOf(*_world);
        return agreement(differing(ours, _touching), ours.size(), 0.005);
    }

    const World& world() const { return *_world; }

private:
    /// Moving the graph is the application's work, and is off the clock for both sides.
    double secondsOfFrames(const std::function<void(std::size_t)>& run) {
        double seconds = 0;
        for (std::size_t frame = 0; frame < kFrames; ++frame) {
            for (std::size_t index = 0; index < _places.size(); ++index)
                _places[index]->setMatrix(_matrices[frame][index]);
            seconds += secondsOf([&] { run(frame); });
        }
        return seconds;
    }

    static std::size_t kindOf(std::size_t index) { return index % 8 == 0 ? 1 : 0; }

    Pose poseOf(std::size_t index) const {
        return bench::poseOf(_turns[index] * osg::Matrixd::translate(_traffic.places[index]));
    }

    Bounds boundsOf(std::size_t index, const Pose& pose) const {
        const osg::BoundingBoxd& own = _bounds[kindOf(index)];
        const osg::Vec3f centre = own.center();
        const osg::Vec3f half = (own._max - own._min) / 2;
        Bounds box{};
        for (int axis = 0; axis < 3; ++axis) {
            const auto& [x, y, z] = pose.rotation[axis];
            const float middle = osg::Vec3f(x, y, z) * centre + pose.translation[axis];
            const float reach = osg::Vec3f(std::abs(x), std::abs(y), std::abs(z)) * half;
            box.min[axis] = middle - reach;
            box.max[axis] = middle + reach;
        }
        return box;
    }

    Traffic _traffic;
    osg::ref_ptr<World> _world;
    osg::ref_ptr<osg::Group> _root;
    std::vector<osg::ref_ptr<osg::MatrixTransform>> _places;
    std::vector<Mesh> _meshes;
    std::vector<PeerMeshPtr> _peers;
    std::vector<osg::BoundingBoxd> _bounds;
    std::vector<osg::Matrixd> _turns;
    std::vector<ObjectId> _ids; ///< Of the movers.
    std::vector<std::vector<Pose>> _poses;
    std::vector<std::vector<osg::Matrixd>> _matrices;
    std::vector<osg::Matrixd> _visited; ///< These two are what the peers have read from the graph.
    std::vector<Pose> _current;
    std::optional<BulletBroadPhase> _bullet;
    Pairs _touching;
    double _time = 0;
};

Contender entered(const std::string& name, const std::shared_ptr<Fleet>& fleet) {
    return {name, {}, [=] { fleet->plan(); }, [=] { return fleet->runOurs(); }};
}

Contest wholeFrame(std::size_t count, const FleetOptions& options) {
    const auto fleet = std::make_shared<Fleet>(count, count, options);
    return {Fleet::kFrames,
            entered("ours", fleet),
            {{"Bullet and FCL", {}, {}, [=] { return fleet->runPeers(); }}},
            [=] { return fleet->compare(); },
            15};
}

Contest amongMany() {
    const auto few = std::make_shared<Fleet>(1000, 100, FleetOptions{.inParts = false});
    const auto many = std::make_shared<Fleet>(100'000, 100, FleetOptions{.inParts = false});
    return {Fleet::kFrames,
            entered("ours", many),
            {entered("ours among 1,000", few)},
            [] { return "(other scenes)"; },
            101};
}

Contest onTwoThreads(bool inGraph) {
    const auto one = std::make_shared<Fleet>(10'000, 10'000, FleetOptions{.inGraph = inGraph});
    const auto two = std::make_shared<Fleet>(10'000, 10'000, FleetOptions{.inGraph = inGraph, .threads = 2});
    const auto compare = [=] {
        const Pairs ofOne = pairsOf(one->world());
        return agreement(differing(ofOne, pairsOf(two->world())), ofOne.size(), 0);
    };
    return {Fleet::kFrames, entered("ours", two), {entered("one thread", one)}, compare, 15};
}

std::string watchingCost(const ObjectOptions& options) {
    constexpr int kCount = 1000;
    const osg::ref_ptr<osg::Node> car = loadModel(ownFile("car.osgt"));
    const osg::ref_ptr<osg::Group> root = new osg::Group;
    const osg::ref_ptr<World> world = World::create({.threads = 1});
    for (int index = 0; index < kCount; ++index) {
        const osg::ref_ptr<osg::MatrixTransform> place =
            new osg::MatrixTransform(osg::Matrixd::translate(10.0 * index, 0, 0));
        place->addChild(car);
        root->addChild(place);
        world->add(*place, options);
    }
    return duration(medianSecondsOf([&] { world->step(0); }, 51) / kCount) + " an object";
}

} // namespace

void addFrameOnTwoThreads() {
    addContest("two threads", "frame of 10k vehicles in parts", [] { return onTwoThreads(false); });
    addContest("two threads", "frame of 10k vehicles in the graph", [] { return onTwoThreads(true); });
}

void addWorldContests() {
    for (const bool inParts : {false, true}) {
        for (const std::size_t thousands : {1, 10}) {
            addContest(inParts ? "whole frame, with named parts" : "whole frame",
                       std::to_string(thousands) + "k vehicles",
                       [=] { return wholeFrame(1000 * thousands, {.inParts = inParts}); });
        }
    }
    for (const std::size_t thousands : {1, 10}) {
        addContest("whole frame, in the graph", std::to_string(thousands) + "k vehicles",
                   [=] { return wholeFrame(1000 * thousands, {.inGraph = true}); });
    }
    for (const bool inGraph : {false, true}) {
        addContest("whole frame, events not described", inGraph ? "10k vehicles in the graph" : "10k vehicles",
                   [=] { return wholeFrame(10'000, {.inGraph = inGraph, .describeEvents = false}); });
    }
    addContest("100 movers", "among 100,000", amongMany);
    addFigure("watching a car that stands", "all its nodes", [] { return watchingCost({}); });
    addFigure("watching a car that stands", "rigid", [] { return watchingCost({.rigid = true}); });
    addFigure("watching a car that stands", "static", [] { return watchingCost({.isStatic = true}); });
    addPagingFigure();
}

} // namespace bench
