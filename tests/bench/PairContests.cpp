#include "tests/bench/PairWorkloads.h"
#include "tests/bench/Quiz.h"
#include "tests/bench/Suites.h"

namespace bench {
namespace {

using Poses = std::vector<Pose>;

std::vector<osg::Matrixd> matricesOf(const Poses& poses) {
    std::vector<osg::Matrixd> matrices(poses.size());
    std::transform(poses.begin(), poses.end(), matrices.begin(), matrixOf);
    return matrices;
}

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

Quiz yesNoQuiz(const PairWorkload& work, const Poses& poses) {
    Quiz quiz(poses.size());
    quiz.enter("ours", [&work, matrices = matricesOf(poses)](std::size_t index) {
        return osgcollide::intersects(work.a, {}, work.b, matrices[index]);
    });
    return quiz.enter("FCL", fclCounter(work, poses, false));
}

Contest yesNo(const PairWorkload& work) {
    return yesNoQuiz(work, work.mixed).contest(0, 0, 0.01, 21);
}

Contest nearMiss(const PairWorkload& work) {
    return yesNoQuiz(work, work.nearMisses).enter("ODE", odeTester(work, work.nearMisses)).contest(0, 0, 0.01, 21);
}

Contest allPairs(const PairWorkload& work) {
    return Quiz(work.colliding.size())
        .enter("ours",
               [&work, matrices = matricesOf(work.colliding)](std::size_t index) {
                   return osgcollide::intersectingTriangles(work.a, {}, work.b, matrices[index]).size();
               })
        .enter("FCL", fclCounter(work, work.colliding, true))
        .contest(2, 0.01, 0.02, 5);
}

Contest distanceAt(const PairWorkload& work, const Poses& poses) {
    return Quiz(poses.size())
        .enter("ours",
               [&work, matrices = matricesOf(poses)](std::size_t index) {
                   return osgcollide::closestPoints(work.a, {}, work.b, matrices[index]).distance;
               })
        .enter("FCL", [&poses, a = fclObbRss(work.soupA),
                       b = fclObbRss(work.soupB)](std::size_t index) { return fclDistance(*a, *b, poses[index]); })
        .contest(1e-5, 1e-4, 0.02, 5);
}

void addForEachPair(const std::string& work, const std::function<Contest(const PairWorkload&)>& setUp) {
    for (const NamedWorkload& pair : realPairs())
        addContest(work, pair.name, [&pair, setUp] { return setUp(pair.get()); });
}

} // namespace

void addPairContests() {
    addForEachPair("yes/no", yesNo);
    addForEachPair("all triangle pairs", allPairs);
    addForEachPair("near miss", nearMiss);
    addForEachPair("distance", [](const PairWorkload& work) { return distanceAt(work, work.mixed); });
    addForEachPair("distance, apart only", [](const PairWorkload& work) { return distanceAt(work, work.apart); });
}

} // namespace bench
