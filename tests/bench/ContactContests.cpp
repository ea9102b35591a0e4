// What it costs to describe contacts.

#include "tests/bench/Cliffs.h"
#include "tests/bench/Contest.h"
#include "tests/bench/Scenes.h"
#include "tests/bench/Suites.h"
#include "tests/bench/peers/Peers.h"

#include <osg/MatrixTransform>

namespace bench {
namespace {

using namespace osgcollide;

/// Ten thousand vehicles that have just been placed, of which 200 pairs overlap at random angles and offsets.
class CarPark {
public:
    static constexpr std::uint32_t kVehicles = 10'000;
    static constexpr std::uint32_t kOverlaps = 200;

    explicit CarPark(bool inParts) {
        for (const char* name : {"car", "truck"}) {
            _meshes.push_back(meshOf(ownModel(name)));
            _peers.push_back(fclObb(ownModel(name)));
            if (inParts) _nodes.push_back(loadModel(ownFile(name + std::string(".osgt"))));
        }
        Random random(5);
        const auto poseNear = [&](const osg::Vec3d& spot, double reach) {
            const osg::Matrixd turn = osg::Matrixd::rotate(uniform(random, 0, 7), osg::Z_AXIS);
            const osg::Vec3d offset{uniform(random, -reach, reach), uniform(random, -reach, reach), 0};
            return poseOf(turn * osg::Matrixd::translate(spot + offset));
        };
        for (std::uint32_t index = 0; index < kVehicles; ++index) {
            const bool overlaps = index < 2 * kOverlaps && index % 2 == 1;
            const std::uint32_t spot = overlaps ? index - 1 : index;
            const std::uint32_t row = spot / 100;
            const osg::Vec3d middle(25.0 * (spot % 100), 25.0 * row, 0);
            Pose pose = poseNear(middle, overlaps ? 4 : 0);
            while (overlaps &&
                   !intersects(_meshes[kindOf(spot)], matrixOf(_poses[spot]), _meshes[kindOf(index)], matrixOf(pose)))
                pose = poseNear(middle, 4);
            _poses.push_back(pose);
        }
    }

    /// Off the clock.
    void clear() {
        _world = World::create({.threads = 1});
        _places.clear();
    }

    /// Adding the objects is on the clock, as filling its tree is for Bullet, which finds its pairs as it does that.
    void runOurs() {
        for (std::uint32_t index = 0; index < _poses.size(); ++index) {
            if (_nodes.empty()) {
                _world->add(_meshes[kindOf(index)], matrixOf(_poses[index]));
                continue;
            }
            _places.emplace_back(new osg::MatrixTransform(matrixOf(_poses[index])))->addChild(_nodes[kindOf(index)]);
            _world->add(*_places.back(), {.rigid = true});
        }
        _world->step(0);
    }

    /// They answer yes or no, where we also give each contact its parts, point, normal and depth.
    void runPeers() {
        const std::array bounds{_meshes[0].bounds(), _meshes[1].bounds()};
        std::vector<Bounds> boxes;
        for (std::uint32_t index = 0; index < _poses.size(); ++index) {
            osg::BoundingBoxf box;
            const osg::BoundingBoxd& own = bounds[kindOf(index)];
            const osg::Matrixd matrix = matrixOf(_poses[index]);
            for (unsigned corner = 0; corner < 8; ++corner) box.expandBy(osg::Vec3f(own.corner(corner) * matrix));
            boxes.push_back({pointOf(box._min), pointOf(box._max)});
        }
        BulletBroadPhase bullet(boxes);
        bullet.update();
        bullet.overlapping(_touching);
        std::erase_if(_touching, [&](const auto& pair) {
            const auto [a, b] = pair;
            return fclPairs(*_peers[kindOf(a)], _poses[a], *_peers[kindOf(b)], _poses[b], false) == 0;
        });
    }

    std::string compare() const {
        std::vector<std::array<std::uint32_t, 2>> ours;
        for (const ContactEvent& event : _world->events()) {
            const std::uint32_t a = event.a.object.index;
            const std::uint32_t b = event.b.object.index;
            ours.push_back({a, b});
            const osg::Matrixd moved = matrixOf(_poses[b]) * osg::Matrixd::translate(event.normal * event.depth);
            if (event.depth > 0 && intersects(_meshes[kindOf(a)], matrixOf(_poses[a]), _meshes[kindOf(b)], moved))
                throw std::runtime_error("a reported move does not clear its contact");
        }
        return agreement(differing(ours, _touching), kOverlaps, 0.01) + "; each move clears";
    }

private:
    static std::size_t kindOf(std::uint32_t index) { return index % 8 == 0 ? 1 : 0; }

    std::vector<Mesh> _meshes;
    std::vector<osg::ref_ptr<osg::Node>> _nodes;
    std::vector<PeerMeshPtr> _peers;
    std::vector<Pose> _poses;
    std::vector<osg::ref_ptr<osg::MatrixTransform>> _places;
    osg::ref_ptr<World> _world;
    std::vector<std::array<std::uint32_t, 2>> _touching;
};

Contest firstFrame(bool inParts) {
    const auto park = std::make_shared<CarPark>(inParts);
    return {1,
            {"ours", [=] { park->runOurs(); }, [=] { park->clear(); }},
            {{"Bullet and FCL", [=] { park->runPeers(); }}},
            [=] { return park->compare(); },
            5};
}

} // namespace

void addContactContests() {
    addContest("first frame, 200 deep overlaps", "10k vehicles", [] { return firstFrame(false); });
    addContest("first frame, 200 deep overlaps", "10k vehicles in parts", [] { return firstFrame(true); });
    addCliffContests();
    addWorkerContests();
    addOverlayContests();
}

} // namespace bench
