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

/// Cars and trucks that drive through each other at up to 20 m/s and 60 Hz, with about 5% of them touching.
class Fleet {
public:
    static constexpr std::size_t kFrames = 20;

    /// If `inParts`, our vehicles have their named parts. FCL always has one tree for each.
    Fleet(std::size_t count, std::size_t movers, bool inParts, unsigned threads = 1)
        : _traffic(count, osg::Vec3d(1, 1, 0) * std::sqrt(1150.0 * static_cast<double>(count)), 20.0 / 60),
          _world(World::create({.threads = threads})), _poses(kFrames, std::vector<Pose>(movers)),
          _matrices(kFrames, std::vector<osg::Matrixd>(movers)) {
        for (const char* name : {"car", "truck"}) {
            _meshes.push_back(inParts ? Mesh::fromNode(*loadModel(ownFile(name + std::string(".osgt"))))
                                      : meshOf(ownModel(name)));
            _peers.push_back(fclObb(ownModel(name)));
            _bounds.push_back(_meshes.back().bounds());
        }
        for (std::size_t index = 0; index < count; ++index) {
            const osg::Vec3d& velocity = _traffic.velocities[index];
            _turns.push_back(osg::Matrixd::rotate(std::atan2(-velocity.x(), velocity.y()), osg::Z_AXIS));
            _ids.push_back(_world->add(_meshes[kindOf(index)], matrixOf(poseOf(index))));
        }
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

    void runOurs() {
        for (const std::vector<osg::Matrixd>& frame : _matrices) {
            for (std::size_t index = 0; index < frame.size(); ++index) _world->setPose(_ids[index], frame[index]);
            _world->step(_time += 1.0 / 60);
        }
    }

    /// It answers yes or no, where we also give each new contact its parts, point, normal and depth.
    void runPeers() {
        if (!_bullet) {
            std::vector<Bounds> boxes;
            for (std::size_t index = 0; index < _ids.size(); ++index)
                boxes.push_back(boundsOf(index, _poses[0][index]));
            _bullet.emplace(boxes);
        }
        for (const std::vector<Pose>& frame : _poses) {
            for (std::uint32_t index = 0; index < frame.size(); ++index)
                _bullet->move(index, boundsOf(index, frame[index]));
            _bullet->update();
            _bullet->overlapping(_touching);
            std::erase_if(_touching, [&](const auto& pair) {
                return fclPairs(*_peers[kindOf(pair[0])], frame[pair[0]], *_peers[kindOf(pair[1])], frame[pair[1]],
                                false) == 0;
            });
        }
    }

    std::string compare() const {
        Pairs ours;
        for (const ObjectPair& pair : _world->touchingPairs()) ours.push_back({pair.a.index, pair.b.index});
        return agreement(differing(ours, _touching), ours.size(), 0.005);
    }

    const World& world() const { return *_world; }

private:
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
    std::vector<Mesh> _meshes;
    std::vector<PeerMeshPtr> _peers;
    std::vector<osg::BoundingBoxd> _bounds;
    std::vector<osg::Matrixd> _turns;
    std::vector<ObjectId> _ids;
    std::vector<std::vector<Pose>> _poses;
    std::vector<std::vector<osg::Matrixd>> _matrices;
    std::optional<BulletBroadPhase> _bullet;
    Pairs _touching;
    double _time = 0;
};

Contender entered(const std::string& name, const std::shared_ptr<Fleet>& fleet) {
    return {name, [=] { fleet->runOurs(); }, [=] { fleet->plan(); }};
}

Contest wholeFrame(std::size_t count, bool inParts) {
    const auto fleet = std::make_shared<Fleet>(count, count, inParts);
    return {Fleet::kFrames,
            entered("ours", fleet),
            {{"Bullet and FCL", [=] { fleet->runPeers(); }}},
            [=] { return fleet->compare(); },
            15};
}

Contest amongMany() {
    const auto few = std::make_shared<Fleet>(1000, 100, false);
    const auto many = std::make_shared<Fleet>(100'000, 100, false);
    return {Fleet::kFrames,
            entered("ours", many),
            {entered("ours among 1,000", few)},
            [] { return "(other scenes)"; },
            101};
}

Contest onTwoThreads() {
    const auto one = std::make_shared<Fleet>(10'000, 10'000, true, 1);
    const auto two = std::make_shared<Fleet>(10'000, 10'000, true, 2);
    const auto compare = [=] {
        return agreement(one->world().touchingPairs() == two->world().touchingPairs() ? 0 : 1,
                         one->world().touchingPairs().size(), 0);
    };
    return {Fleet::kFrames, entered("ours", two), {entered("one thread", one)}, compare};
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
    addContest("two threads", "frame of 10k vehicles in parts", onTwoThreads);
}

void addWorldContests() {
    for (const bool inParts : {false, true}) {
        for (const std::size_t thousands : {1, 10}) {
            addContest(inParts ? "whole frame, with named parts" : "whole frame",
                       std::to_string(thousands) + "k vehicles", [=] { return wholeFrame(1000 * thousands, inParts); });
        }
    }
    addContest("100 movers", "among 100,000", amongMany);
    addFigure("watching a car that stands", "all its nodes", [] { return watchingCost({}); });
    addFigure("watching a car that stands", "rigid", [] { return watchingCost({.rigid = true}); });
    addFigure("watching a car that stands", "static", [] { return watchingCost({.isStatic = true}); });
}

} // namespace bench
