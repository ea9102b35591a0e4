#include "core/broadphase/BroadPhase.h"
#include "tests/bench/Contest.h"
#include "tests/bench/Suites.h"
#include "tests/bench/Traffic.h"
#include "tests/bench/peers/Peers.h"

#include <algorithm>

namespace bench {
namespace {

using namespace osgcollide::core;
using Pairs = std::vector<std::array<std::uint32_t, 2>>;

/// Boxes of about unit size, of which about a tenth overlap another, and which go up to a tenth of their size a frame.
class Crowd {
public:
    Crowd(std::size_t count, std::size_t movers, bool flat)
        : _traffic(count,
                   flat ? osg::Vec3d(1, 1, 0) * std::sqrt(40.0 * static_cast<double>(count))
                        : osg::Vec3d(1, 1, 1) * std::cbrt(80.0 * static_cast<double>(count)),
                   0.1),
          _frames(std::clamp<std::size_t>(400'000 / count, 8, 100), std::vector<Bounds>(movers)) {
        Random random(5);
        for (std::size_t index = 0; index < count; ++index)
            for (double& half : _halves.emplace_back()._v) half = uniform(random, 0.25, 0.75);
        std::vector<Bounds> boxes(count);
        measure(boxes);
        _bullet.emplace(boxes);
        for (std::uint32_t id = 0; id < count; ++id) _ours.set(id, boxOf(boxes[id]));
        for (int round = 0; round < 3; ++round) {
            plan();
            runOurs();
            runBullet();
        }
    }

    std::size_t frames() const { return _frames.size(); }

    void plan() {
        for (std::vector<Bounds>& frame : _frames) {
            _traffic.advance(frame.size());
            measure(frame);
        }
    }

    void runOurs() {
        for (const std::vector<Bounds>& frame : _frames) {
            for (std::uint32_t id = 0; id < frame.size(); ++id) _ours.set(id, boxOf(frame[id]));
            _ours.findPairs(_found);
        }
    }

    /// Its pairs are only those of its enlarged boxes, and it is spared sifting them.
    void runBullet() {
        for (const std::vector<Bounds>& frame : _frames) {
            for (std::uint32_t id = 0; id < frame.size(); ++id) _bullet->move(id, frame[id]);
            _bullet->update();
        }
    }

    std::string compare() const {
        Pairs ours;
        for (const IdPair& pair : _found) ours.push_back({pair.a, pair.b});
        Pairs theirs;
        _bullet->overlapping(theirs);
        std::erase_if(theirs, [&](const auto& pair) { return pair[0] >= _frames.front().size(); });
        return agreement(differing(ours, theirs), ours.size(), 0);
    }

private:
    static Box boxOf(const Bounds& box) {
        return {Vec3f(box.min.data()).cast<double>(), Vec3f(box.max.data()).cast<double>()};
    }

    void measure(std::vector<Bounds>& boxes) const {
        for (std::size_t index = 0; index < boxes.size(); ++index)
            boxes[index] = {pointOf(_traffic.places[index] - _halves[index]),
                            pointOf(_traffic.places[index] + _halves[index])};
    }

    Traffic _traffic;
    std::vector<osg::Vec3d> _halves;
    std::vector<std::vector<Bounds>> _frames;
    BroadPhase _ours;
    std::vector<IdPair> _found;
    std::optional<BulletBroadPhase> _bullet;
};

/// The time of the frame in which boxes take the places that `arrange` gives them, for each box.
std::string upheaval(const std::function<Box(Random&, std::uint32_t id, double side)>& arrange) {
    std::string text;
    for (const std::uint32_t count : {10'000, 100'000}) {
        Random random(6);
        BroadPhase phase;
        std::vector<IdPair> pairs;
        std::vector<Box> boxes(count);
        std::vector<std::vector<double>> runs(5);
        for (std::vector<double>& run : runs) {
            for (std::uint32_t id = 0; id < count; ++id) boxes[id] = arrange(random, id, std::cbrt(80.0 * count));
            run.push_back(secondsOf([&] {
                for (std::uint32_t id = 0; id < count; ++id) phase.set(id, boxes[id]);
                phase.findPairs(pairs);
            }));
        }
        text +=
            (text.empty() ? "" : ", ") + duration(medians(runs)[0] / count) + " a box among " + std::to_string(count);
    }
    return text;
}

Box anywhere(Random& random, std::uint32_t /*id*/, double side) {
    const Vec3 corner{uniform(random, 0, side), uniform(random, 0, side), uniform(random, 0, side)};
    return {corner, corner + Vec3::Ones()};
}

} // namespace

void addBroadPhaseContests() {
    for (const std::size_t thousands : {1, 10, 100}) {
        for (const std::size_t percent : {10, 100}) {
            for (const bool flat : {false, true}) {
                addContest("broad phase",
                           std::to_string(thousands) + "k, " + std::to_string(percent) + "% moving, " +
                               (flat ? "plane" : "cube"),
                           [=] {
                               const auto crowd =
                                   std::make_shared<Crowd>(1000 * thousands, 10 * thousands * percent, flat);
                               return Contest{static_cast<double>(crowd->frames()),
                                              {"ours", [=] { crowd->runOurs(); }, [=] { crowd->plan(); }},
                                              {{"Bullet", [=] { crowd->runBullet(); }}},
                                              [=] { return crowd->compare(); }};
                           });
            }
        }
    }

    addFigure("broad phase, hard cases", "all jump", [] { return upheaval(anywhere); });
    addFigure("broad phase, hard cases", "all jump, and one is huge", [] {
        return upheaval([](Random& random, std::uint32_t id, double side) {
            return grown(anywhere(random, id, side), id == 0 ? 1e6 : 0);
        });
    });
    addFigure("broad phase, hard cases", "all jump, in four far bunches", [] {
        return upheaval([](Random& random, std::uint32_t id, double side) {
            return anywhere(random, id, side / 2).translated(1e6 * Vec3(id & 1U, id & 2U, 0));
        });
    });
}

} // namespace bench
