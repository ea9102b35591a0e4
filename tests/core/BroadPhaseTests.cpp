#include "core/broadphase/BroadPhase.h"
#include "nodevisitors/Convert.h"
#include "tests/support/Support.h"

namespace test {
namespace {

using core::Box;
using core::IdPair;

/// Boxes that come, go, drift, jump and change size. An empty one is absent.
class BoxCrowd {
public:
    BoxCrowd(unsigned seed, std::size_t count, const osg::Vec3d& centre, const osg::Vec3d& spread)
        : boxes(count), _random(seed), _centre(graph::toCore(centre)), _spread(graph::toCore(spread)) {}

    /// Changes about `share` of the boxes, and returns their ids.
    std::vector<std::uint32_t> stir(double share) {
        std::vector<std::uint32_t> changed;
        for (std::uint32_t id = 0; id < boxes.size(); ++id) {
            if (!_random.chance(share)) continue;
            changed.push_back(id);
            const double dice = _random.between(0, 1);
            if (boxes[id].isEmpty() || dice < 0.05) {
                boxes[id] = anyBox();
            } else if (dice < 0.08) {
                boxes[id] = Box();
            } else if (dice < 0.12) {
                boxes[id].max() = boxes[id].min() + boxes[id].sizes() * _random.between(0.02, 3);
            } else {
                boxes[id].translate(graph::toCore(_random.point(0.2)));
            }
        }
        return changed;
    }

    /// Most boxes go steadily on, each its own way, and a very few do something else.
    std::vector<std::uint32_t> glide() {
        std::vector<std::uint32_t> changed = stir(0.004);
        for (std::uint32_t id = 0; id < boxes.size(); ++id) {
            if (boxes[id].isEmpty() || boxes[id].volume() == 0 || id % 5 == 0) continue;
            boxes[id].translate(0.03 * core::Vec3(std::sin(id), std::cos(id), std::sin(3 * id)));
            changed.push_back(id);
        }
        std::sort(changed.begin(), changed.end());
        return changed;
    }

    /// On a grid, so that many boxes touch exactly. A few are points, huge or very far off.
    Box anyBox() {
        const core::Vec3 corner =
            _centre + graph::toCore(_random.point(1))
                          .cwiseProduct(_random.chance(0.005) ? core::Vec3(1e12 * _spread) : _spread)
                          .array()
                          .round()
                          .matrix();
        const double size = _random.chance(0.005) ? 5e4 : _random.below(4);
        return {corner, corner + core::Vec3::Constant(size)};
    }

    std::vector<IdPair> overlapping(const std::function<bool(const IdPair&)>& wanted) const {
        std::vector<IdPair> pairs;
        for (std::uint32_t a = 0; a < boxes.size(); ++a) {
            for (std::uint32_t b = a + 1; b < boxes.size() && !boxes[a].isEmpty(); ++b) {
                if (boxes[a].intersects(boxes[b]) && wanted({a, b})) pairs.push_back({a, b});
            }
        }
        return pairs;
    }

    std::vector<Box> boxes;

private:
    Random _random;
    core::Vec3 _centre;
    core::Vec3 _spread;
};

std::vector<BoxCrowd> crowds() {
    return {{1, 500, {}, {25, 25, 25}},
            {2, 700, kFarAway, {0, 90, 90}},
            {3, 150, {}, {0, 0, 0}},
            {4, 300, {}, {1, 1, 600}}};
}

} // namespace

TEST_SUITE("core") {

    TEST_CASE("the octree finds what brute force does") {
        for (BoxCrowd& crowd : crowds()) {
            core::LooseOctree octree;
            std::vector<bool> held(crowd.boxes.size());
            for (int frame = 0; frame < 30; ++frame) {
                for (const std::uint32_t id : crowd.stir(0.5)) {
                    const bool present = !crowd.boxes[id].isEmpty();
                    if (!held[id]) octree.insert({crowd.boxes[id], id});
                    if (held[id] && present) octree.move(id, crowd.boxes[id]);
                    if (!present) octree.remove(id);
                    held[id] = present;
                }
                REQUIRE(octree.isSound());
                const Box query = core::grown(crowd.anyBox(), 4);
                std::vector<std::uint32_t> found;
                std::vector<std::uint32_t> expected;
                octree.forEachOverlapping(query,
                                          [&](const core::LooseOctree::Entry& entry) { found.push_back(entry.id); });
                std::sort(found.begin(), found.end());
                for (std::uint32_t id = 0; id < held.size(); ++id) {
                    if (crowd.boxes[id].intersects(query)) expected.push_back(id);
                }
                REQUIRE(found == expected);
            }
            for (std::uint32_t id = 0; id < held.size(); ++id) {
                if (held[id]) octree.remove(id);
            }
            CHECK(octree.cellCount() == 0);
        }
    }

    TEST_CASE("the octree splits only crowded cells, and one huge box does not stop it") {
        core::LooseOctree octree;
        octree.insert({core::grown({core::Vec3::Zero(), core::Vec3::Zero()}, 5e4), 0});
        for (std::uint32_t id = 1; id < 8000; ++id) {
            const core::Vec3 corner = 3 * Eigen::Vector3<std::uint32_t>(id % 20, id / 20 % 20, id / 400).cast<double>();
            octree.insert({{corner, corner + core::Vec3::Ones()}, id});
            if (id == 10) CHECK(octree.cellCount() == 1);
        }
        int tested = 0;
        const Box query(core::Vec3(30, 30, 30), core::Vec3(31, 31, 31));
        octree.walk([&](const Box& box) { return ++tested, box.exteriorDistance(query); }, 0.0,
                    [&](const auto& /*entry*/) { return ++tested, core::Walk::Continue; });
        CHECK(tested < 600);
    }

    TEST_CASE("sweep-and-prune and the octree together find each changed pair once") {
        forEachInstructionSet([] {
            for (BoxCrowd& crowd : crowds()) {
                core::BroadPhase broadPhase;
                std::vector<IdPair> found;
                std::size_t total = 0;
                for (int frame = 0; frame < 80; ++frame) {
                    // Long quiet spells put most boxes to sleep.
                    const std::vector<std::uint32_t> changed =
                        frame >= 50 ? crowd.glide() : crowd.stir(frame < 5 || frame > 46 ? 1 : 0.02);
                    for (const std::uint32_t id : changed) broadPhase.set(id, crowd.boxes[id], id % 5 == 0);
                    broadPhase.findPairs(found);
                    std::sort(found.begin(), found.end());
                    const auto isChanged = [&](std::uint32_t id) {
                        return std::binary_search(changed.begin(), changed.end(), id);
                    };
                    REQUIRE((found == crowd.overlapping(
                                          [&](const IdPair& pair) { return isChanged(pair.a) || isChanged(pair.b); })));
                    total += found.size();
                }
                CHECK(total > 500);
            }
        });
    }

    TEST_CASE("a sweep stands for its box in one call, and in no later one") {
        for (BoxCrowd& crowd : crowds()) {
            core::BroadPhase broadPhase;
            Random random(6);
            std::vector<IdPair> found;
            for (int frame = 0; frame < 60; ++frame) {
                const std::vector<std::uint32_t> changed =
                    frame >= 40 ? crowd.glide() : crowd.stir(frame < 3 ? 1 : 0.02);
                BoxCrowd swept = crowd;
                std::vector<core::BroadPhase::Sweep> sweeps;
                for (const std::uint32_t id : changed) {
                    broadPhase.set(id, crowd.boxes[id], id % 5 == 0);
                    if (crowd.boxes[id].isEmpty() || !random.chance(0.3)) continue;
                    const core::Vec3 start = crowd.boxes[id].center() + graph::toCore(random.point(8));
                    sweeps.push_back({id, swept.boxes[id].extend(start)});
                }
                broadPhase.findPairs(found, sweeps);
                std::sort(found.begin(), found.end());
                REQUIRE((found == swept.overlapping([&](const IdPair& pair) {
                    return std::binary_search(changed.begin(), changed.end(), pair.a) ||
                           std::binary_search(changed.begin(), changed.end(), pair.b);
                })));
            }
        }
    }
}

} // namespace test
