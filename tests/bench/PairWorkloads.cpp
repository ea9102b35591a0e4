#include "tests/bench/PairWorkloads.h"

#include "tests/bench/Scenes.h"

namespace bench {
namespace {

constexpr std::size_t kPoseCount = 400;

bool collides(const PairWorkload& work, const Pose& pose) {
    return osgcollide::intersects(work.a, {}, work.b, matrixOf(pose));
}

/// Random turns, at positions spread evenly through a ball.
std::vector<Pose> posesWithin(double radius) {
    Random random(1);
    std::vector<Pose> poses(kPoseCount);
    for (Pose& pose : poses) {
        const osg::Quat rotation = randomRotation(random);
        const osg::Vec3d direction = randomDirection(random);
        pose = poseOf(osg::Matrixd::rotate(rotation) *
                      osg::Matrixd::translate(direction * radius * std::cbrt(uniform(random, 0, 1))));
    }
    return poses;
}

/// Draws each colliding pose away in a random direction until it is just clear.
void findNearMisses(PairWorkload& work, double radius) {
    Random random(2);
    for (const Pose& start : work.colliding) {
        const osg::Vec3d direction = randomDirection(random);
        const auto movedBy = [&](double way) { return matrixOf(start) * osg::Matrixd::translate(direction * way); };
        if (osgcollide::intersects(work.a, {}, work.b, movedBy(4 * radius))) continue;
        const auto impact = osgcollide::firstImpact(work.a, {}, work.b, {movedBy(4 * radius), movedBy(0)});
        const Pose pose = poseOf(movedBy(radius * (4 * (1 - impact.value().time) + uniform(random, 0.001, 0.01))));
        if (!collides(work, pose)) work.nearMisses.push_back(pose);
    }
}

PairWorkload ofModels(const std::string& a, const std::string& b) {
    return pairOf(unitModel(a), unitModel(b));
}

/// The body is turned at random, near random corners of the scene, and about half of the poses collide.
PairWorkload inScene(const Soup& scene, const Soup& body) {
    PairWorkload work{scene, body, meshOf(scene), meshOf(body), {}, {}, {}, {}};
    const osg::BoundingBoxd bounds = work.b.bounds();
    Random random(1);
    while (work.mixed.size() < kPoseCount) {
        const osg::Vec3d near = vectorOf(scene.vertices[random() % scene.vertices.size()]);
        const osg::Matrixd turn =
            osg::Matrixd::translate(-bounds.center()) * osg::Matrixd::rotate(randomRotation(random));
        const osg::Vec3d direction = randomDirection(random);
        const Pose pose =
            poseOf(turn * osg::Matrixd::translate(near + direction * uniform(random, 0, 3 * bounds.radius())));
        std::vector<Pose>& kind = collides(work, pose) ? work.colliding : work.apart;
        if (kind.size() < kPoseCount / 2) work.mixed.push_back(kind.emplace_back(pose));
    }
    findNearMisses(work, bounds.radius());
    return work;
}

PairWorkload slid(const Soup& soup) {
    PairWorkload work{soup, soup, meshOf(soup), meshOf(soup), {}, {}, {}, {}};
    for (int step = 1; step <= 6; ++step)
        work.colliding.push_back({.translation = {static_cast<float>(step * step) / 256, 0, 0}});
    return work;
}

NamedWorkload named(const std::string& name, const std::function<PairWorkload()>& make) {
    const auto made = std::make_shared<std::optional<PairWorkload>>();
    return {name, [made, make]() -> const PairWorkload& { return *made ? **made : made->emplace(make()); }};
}

} // namespace

PairWorkload pairOf(const Soup& a, const Soup& b) {
    PairWorkload work{a, b, meshOf(a), meshOf(b), {}, {}, {}, {}};
    double near = 0;
    double far = 4;
    for (int round = 0; round < 10; ++round) {
        work.mixed = posesWithin((near + far) / 2);
        const auto hits = static_cast<std::size_t>(std::count_if(
            work.mixed.begin(), work.mixed.end(), [&](const Pose& pose) { return collides(work, pose); }));
        (hits > kPoseCount / 2 ? near : far) = (near + far) / 2;
    }
    for (const Pose& pose : work.mixed) (collides(work, pose) ? work.colliding : work.apart).push_back(pose);
    findNearMisses(work, 1);
    return work;
}

std::vector<osg::Matrixd> matricesOf(const std::vector<Pose>& poses) {
    std::vector<osg::Matrixd> matrices(poses.size());
    std::transform(poses.begin(), poses.end(), matrices.begin(), matrixOf);
    return matrices;
}

const std::vector<NamedWorkload>& movingPairs() {
    static const std::vector<NamedWorkload> pairs{
        named("tug x BAe-125", [] { return ofModels("Goldhofert", "bae125"); }),
        named("forklift x Cessna 337", [] { return ofModels("Forklift", "Cessna337_SkymasterN53472"); }),
        named("armadillo x bunny", [] { return ofModels("armadillo", "bunny00"); }),
        named("hangar x trolley", [] { return inScene(room(), ownModel("tools")); })};
    return pairs;
}

const std::vector<NamedWorkload>& restingPairs() {
    static const std::vector<NamedWorkload> pairs{named("tug", [] { return slid(unitModel("Goldhofert")); }),
                                                  named("avionics bay", [] { return slid(ownModel("avionics_bay")); })};
    return pairs;
}

const NamedWorkload& sitePair() {
    static const NamedWorkload pair = named("site x trolley", [] { return inScene(site(), ownModel("tools")); });
    return pair;
}

} // namespace bench
