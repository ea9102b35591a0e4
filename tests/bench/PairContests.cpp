#include "tests/bench/PairWorkloads.h"
#include "tests/bench/Quiz.h"
#include "tests/bench/Suites.h"

namespace bench {
namespace {

using Poses = std::vector<Pose>;
using Caches = Quiz::Caches;

auto fclCounter(const PairWorkload& work, const Poses& poses, bool all) {
    return [&poses, all, a = fclObb(work.soupA), b = fclObb(work.soupB)](std::size_t index) {
        return fclPairs(*a, {}, *b, poses[index], all);
    };
}

auto odeTester(const PairWorkload& work, const Poses& poses) {
    return [&poses, a = odeMesh(work.soupA), b = odeMesh(work.soupB)](std::size_t index) {
        return odeTouches(*a, *b, poses[index]);
    };
}

Quiz yesNoQuiz(const PairWorkload& work, const Poses& poses, Caches caches) {
    Quiz quiz(poses.size(), caches);
    quiz.enter("ours", [&work, matrices = matricesOf(poses)](std::size_t index) {
        return osgcollide::intersects(work.a, {}, work.b, matrices[index]);
    });
    return quiz.enter("FCL", fclCounter(work, poses, false));
}

Contest yesNo(const PairWorkload& work, Caches caches) {
    return yesNoQuiz(work, work.mixed, caches).contest(0, 0, 0.01, 21);
}

Contest nearMiss(const PairWorkload& work, Caches caches) {
    return yesNoQuiz(work, work.nearMisses, caches)
        .enter("ODE", odeTester(work, work.nearMisses))
        .contest(0, 0, 0.02, 21);
}

Quiz allPairsQuiz(const PairWorkload& work, Caches caches) {
    return Quiz(work.colliding.size(), caches)
        .enter("ours",
               [&work, matrices = matricesOf(work.colliding)](std::size_t index) {
                   return osgcollide::intersectingTriangles(work.a, {}, work.b, matrices[index]).size();
               })
        .enter("FCL", fclCounter(work, work.colliding, true));
}

Contest allPairs(const PairWorkload& work, Caches caches) {
    return allPairsQuiz(work, caches).contest(2, 0.01, 0.02, 5);
}

/// In float, FCL misses and invents many of the pairs that only touch, so its counts show only that it has done the
/// same job. Ours must equal those of the scalar walk in double, pair for pair. ODE aborts here: its table of contacts
/// overflows.
Contest resting(const PairWorkload& work) {
    Contest contest = allPairsQuiz(work, Caches::Warm).contest(0, 0.5, 0, 3);
    contest.compare = [&work, withPeer = contest.compare] {
        const osgcollide::Mesh plain = osgcollide::Mesh::fromTriangles(
            verticesOf(work.soupA.vertices), work.soupA.indices, {.tree = osgcollide::TreeLayout::Binary});
        for (const osg::Matrixd& pose : matricesOf(work.colliding)) {
            if (intersectingTriangles(work.a, {}, work.b, pose) != intersectingTriangles(plain, {}, plain, pose))
                throw std::runtime_error("the pairs differ from those of the scalar walk");
        }
        return withPeer();
    };
    return contest;
}

Contest distanceAt(const PairWorkload& work, const Poses& poses, Caches caches) {
    return Quiz(poses.size(), caches)
        .enter("ours",
               [&work, matrices = matricesOf(poses)](std::size_t index) {
                   return osgcollide::closestPoints(work.a, {}, work.b, matrices[index]).distance;
               })
        .enter("FCL", [&poses, a = fclObbRss(work.soupA),
                       b = fclObbRss(work.soupB)](std::size_t index) { return fclDistance(*a, *b, poses[index]); })
        .contest(1e-5, 1e-4, 0.02, 5);
}

Contest distance(const PairWorkload& work, Caches caches) {
    return distanceAt(work, work.mixed, caches);
}

void addForEachPair(const std::string& work, Contest (*setUp)(const PairWorkload&, Caches),
                    Caches caches = Caches::Warm) {
    for (const NamedWorkload& pair : movingPairs())
        addContest(work, pair.name, [=, &pair] { return setUp(pair.get(), caches); });
}

} // namespace

void addPairContests() {
    addForEachPair("yes/no", yesNo);
    addForEachPair("all triangle pairs", allPairs);
    addForEachPair("near miss", nearMiss);
    addForEachPair("distance", distance);
    addForEachPair("distance, apart only",
                   [](const PairWorkload& work, Caches caches) { return distanceAt(work, work.apart, caches); });
    addForEachPair("cold caches, yes/no", yesNo, Caches::Cold);
    addForEachPair("cold caches, all triangle pairs", allPairs, Caches::Cold);
    addForEachPair("cold caches, near miss", nearMiss, Caches::Cold);
    addForEachPair("cold caches, distance", distance, Caches::Cold);
    for (const NamedWorkload& pair : restingPairs())
        addContest("resting contact", pair.name, [&pair] { return resting(pair.get()); });
    addContest("million triangles, yes/no", sitePair().name, [] { return yesNo(sitePair().get(), Caches::Warm); });
}

} // namespace bench
