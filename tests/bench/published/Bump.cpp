// Trees against VEGA's BUMP: six segments from a body's origin, tried on every triangle.

#include "osgcollide/Isector.h"
#include "osgcollide/World.h"
#include "tests/bench/Contest.h"
#include "tests/bench/PairWorkloads.h"
#include "tests/bench/Scenes.h"
#include "tests/bench/Suites.h"
#include "tests/bench/Traffic.h"

#include <algorithm>

namespace bench {
namespace {

const osg::Vec3d kBumpSize(2, 2, 0.66); ///< A ring's.

/// Möller and Trumbore's test.
bool crosses(const osg::Vec3f& start, const osg::Vec3f& way, const osg::Vec3f& a, const osg::Vec3f& b,
             const osg::Vec3f& c) {
    const osg::Vec3f across = way ^ (c - a);
    const float inverse = 1 / ((b - a) * across);
    const float u = (start - a) * across * inverse;
    if (!(u >= 0 && u <= 1)) return false;
    const osg::Vec3f lever = (start - a) ^ (b - a);
    const float v = way * lever * inverse;
    const float along = (c - a) * lever * inverse;
    return v >= 0 && u + v <= 1 && along >= 0 && along <= 1;
}

bool bumpsWithoutTree(const Soup& soup, const osg::Matrixd& body) {
    const auto corner = [&](std::size_t at) {
        const Point& point = soup.vertices[soup.indices[at]];
        return osg::Vec3f(point[0], point[1], point[2]);
    };
    const osg::Vec3f start = body.getTrans();
    for (int side = 0; side < 6; ++side) {
        osg::Vec3d own;
        own[side / 2] = kBumpSize[side / 2] * (side % 2 == 0 ? 0.5 : -0.5);
        const osg::Vec3f way = osg::Matrixd::transform3x3(own, body);
        for (std::size_t at = 0; at < soup.indices.size(); at += 3) {
            if (crosses(start, way, corner(at), corner(at + 1), corner(at + 2))) return true;
        }
    }
    return false;
}

Contest twoObjects() {
    const auto work = std::make_shared<PairWorkload>(pairOf(ring(3072), ring(3072)));
    const std::vector<osg::Matrixd> poses = matricesOf(work->mixed);
    const auto touches = std::make_shared<std::vector<char>>(poses.size());
    const auto bumps = std::make_shared<std::vector<char>>(poses.size());
    const auto touchesAt = [=](const osg::Matrixd& pose) { return intersects(work->a, {}, work->b, pose); };
    const auto bumpsAt = [=](const osg::Matrixd& pose) { return bumpsWithoutTree(work->soupA, pose); };
    const auto compare = [=] {
        const osgcollide::Isector isector(work->a);
        std::size_t differing = 0;
        std::size_t missed = 0;
        double worst = 0;
        for (std::size_t index = 0; index < poses.size(); ++index) {
            const bool bumped = (*bumps)[index] != 0;
            differing +=
                isector.bump(poses[index], kBumpSize.x(), kBumpSize.y(), kBumpSize.z()).any() == bumped ? 0 : 1;
            missed += (*touches)[index] != 0 && !bumped ? 1 : 0;
            worst = std::max(worst, medianSecondsOf([&] { touchesAt(poses[index]); }, 5));
        }
        return agreement(differing, poses.size(), 0.01) + " with our BUMP, which misses " + std::to_string(missed) +
               " of " + std::to_string(work->colliding.size()) + " contacts; ours " + duration(worst) + " at worst";
    };
    return {static_cast<double>(poses.size()),
            {"ours", [=] { std::transform(poses.begin(), poses.end(), touches->begin(), touchesAt); }},
            {{"BUMP", [=] { std::transform(poses.begin(), poses.end(), bumps->begin(), bumpsAt); }}},
            compare};
}

/// 132 tumbling objects with 70,000 triangles in all.
class Swarm {
public:
    static constexpr std::size_t kCount = 132;
    static constexpr std::size_t kFrames = 50;

    Swarm() {
        const osgcollide::Mesh mesh = meshOf(_soup);
        for (std::size_t index = 0; index < kCount; ++index) _ids.push_back(_world->add(mesh));
    }

    void plan() {
        for (std::vector<osg::Matrixd>& frame : _poses) {
            _traffic.advance(kCount);
            _angle += 0.02;
            for (std::size_t index = 0; index < kCount; ++index)
                frame[index] = osg::Matrixd::rotate(_angle, _traffic.velocities[index]) *
                               osg::Matrixd::translate(_traffic.places[index]);
        }
    }

    void runOurs() {
        for (const std::vector<osg::Matrixd>& frame : _poses) {
            for (std::size_t index = 0; index < kCount; ++index) _world->setPose(_ids[index], frame[index]);
            _world->step(_time += 1.0 / 60);
        }
    }

    /// Bounding spheres spare it the pairs that are far apart.
    void runBump() {
        for (const std::vector<osg::Matrixd>& frame : _poses) {
            _bumped.clear();
            for (std::uint32_t a = 0; a < kCount; ++a) {
                for (std::uint32_t b = a + 1; b < kCount; ++b) {
                    if ((frame[a].getTrans() - frame[b].getTrans()).length2() > 2.06 * 2.06) continue;
                    if (bumpsWithoutTree(_soup, frame[b] * osg::Matrixd::inverse(frame[a])) ||
                        bumpsWithoutTree(_soup, frame[a] * osg::Matrixd::inverse(frame[b])))
                        _bumped.push_back({a, b});
                }
            }
        }
    }

    std::string compare() const {
        std::vector<std::array<std::uint32_t, 2>> touching;
        for (const osgcollide::ObjectPair& pair : _world->touchingPairs())
            touching.push_back({pair.a.index, pair.b.index});
        return "BUMP is wrong on " + std::to_string(differing(touching, _bumped)) + " pairs, where " +
               std::to_string(touching.size()) + " touch";
    }

private:
    Soup _soup = ring(530);
    Traffic _traffic{kCount, {20, 20, 20}, 0.05};
    osg::ref_ptr<osgcollide::World> _world = osgcollide::World::create({.threads = 1});
    std::vector<osgcollide::ObjectId> _ids;
    std::vector<std::vector<osg::Matrixd>> _poses{kFrames, std::vector<osg::Matrixd>(kCount)};
    std::vector<std::array<std::uint32_t, 2>> _bumped;
    double _angle = 0;
    double _time = 0;
};

} // namespace

void addBumpContests() {
    addContest("method 1", "two objects of 3,072 triangles", twoObjects);
    addContest("method 1", "a frame of 132 objects", [] {
        const auto swarm = std::make_shared<Swarm>();
        return Contest{Swarm::kFrames,
                       {"ours", [=] { swarm->runOurs(); }, [=] { swarm->plan(); }},
                       {{"BUMP", [=] { swarm->runBump(); }}},
                       [=] { return swarm->compare(); }};
    });
}

} // namespace bench
