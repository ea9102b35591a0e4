#include "tests/bench/PairWorkloads.h"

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
void findNearMisses(PairWorkload& work) {
    Random random(2);
    for (const Pose& start : work.colliding) {
        const osg::Vec3d direction = randomDirection(random);
        const auto movedBy = [&](double way) { return matrixOf(start) * osg::Matrixd::translate(direction * way); };
        const auto impact = osgcollide::firstImpact(work.a, {}, work.b, {movedBy(4), movedBy(0)});
        const Pose pose = poseOf(movedBy(4 * (1 - impact.value().time) + uniform(random, 0.001, 0.01)));
        if (!collides(work, pose)) work.nearMisses.push_back(pose);
    }
}

PairWorkload ofModels(const std::string& nameA, const std::string& nameB) {
    PairWorkload work{
        unitModel(nameA), unitModel(nameB), meshOf(unitModel(nameA)), meshOf(unitModel(nameB)), {}, {}, {}, {}};
    double near = 0;
    double far = 4;
    for (int round = 0; round < 10; ++round) {
        work.mixed = posesWithin((near + far) / 2);
        const auto hits = static_cast<std::size_t>(std::count_if(
            work.mixed.begin(), work.mixed.end(), [&](const Pose& pose) { return collides(work, pose); }));
        (hits > kPoseCount / 2 ? near : far) = (near + far) / 2;
    }
    for (const Pose& pose : work.mixed) (collides(work, pose) ? work.colliding : work.apart).push_back(pose);
    findNearMisses(work);
    return work;
}

NamedWorkload named(const std::string& name, const std::function<PairWorkload()>& make) {
    const auto made = std::make_shared<std::optional<PairWorkload>>();
    return {name, [made, make]() -> const PairWorkload& { return *made ? **made : made->emplace(make()); }};
}

} // namespace

const std::vector<NamedWorkload>& realPairs() {
    static const std::vector<NamedWorkload> pairs{
        named("tug x BAe-125", [] { return ofModels("Goldhofert", "bae125"); }),
        named("forklift x Cessna 337", [] { return ofModels("Forklift", "Cessna337_SkymasterN53472"); }),
        named("armadillo x bunny", [] { return ofModels("armadillo", "bunny00"); })};
    return pairs;
}

} // namespace bench
