#include "tests/bench/Contest.h"
#include "tests/bench/Models.h"
#include "tests/bench/Suites.h"
#include "tests/bench/peers/Peers.h"
#include "tests/support/Passages.h"

#include <osg/ShapeDrawable>

#include <algorithm>

namespace bench {
namespace {

using namespace osgcollide;

osg::ref_ptr<osg::Node> nodeOfBoxes(const std::string& name, const passages::Boxes& boxes) {
    const osg::ref_ptr<osg::Group> part = new osg::Group;
    part->setName(name);
    for (const osg::BoundingBoxd& box : boxes) {
        const osg::Vec3f size = box._max - box._min;
        part->addChild(new osg::ShapeDrawable(new osg::Box(box.center(), size.x(), size.y(), size.z())));
    }
    return part;
}

/// Plans from the loaded model, with the next seed each time, and keeps the paths.
class PassageSolver {
public:
    PassageSolver(const passages::Passage& passage, unsigned threads) : _goal(passage.goal), _threads(threads) {
        _model->addChild(nodeOfBoxes("mover", passage.mover));
        _model->addChild(nodeOfBoxes("still", passage.still));
    }

    const osg::Node& part(unsigned index) const { return *_model->getChild(index); }
    const std::vector<std::vector<osg::Matrixd>>& paths() const { return _paths; }

    void solve() {
        const auto load = [&](const LoadOptions& /*options*/) { return Product::create(*_model, {}, {_threads}); };
        const PlanResult result =
            findPlan({"passage", load}, {"mover", true, osg::Matrixd::translate(_goal), {}, 0, 0, _paths.size() + 1});
        if (!result.found) throw std::runtime_error("no way was found");
        _paths.push_back(result.paths.front().offsets);
    }

private:
    osg::ref_ptr<osg::Group> _model = new osg::Group;
    osg::Vec3d _goal;
    unsigned _threads;
    std::vector<std::vector<osg::Matrixd>> _paths;
};

/// Whether FCL finds a contact at any of 100 poses on each row.
bool fclRejects(const std::vector<osg::Matrixd>& path, const PeerMesh& still, const PeerMesh& mover) {
    const osg::ref_ptr<osg::AnimationPath> rows = new osg::AnimationPath;
    for (std::size_t row = 0; row < path.size(); ++row)
        rows->insert(100.0 * static_cast<double>(row), {path[row].getTrans(), path[row].getRotate()});
    for (std::size_t time = 0; time < 100 * (path.size() - 1); ++time) {
        osg::Matrixd pose;
        rows->getMatrix(static_cast<double>(time), pose);
        if (fclPairs(still, {}, mover, poseOf(pose), false) > 0) return true;
    }
    return false;
}

/// OMPL's paths are only sampled, and are not shortened. It is told where to search, and runs with two lengths of step.
Contest passageAgainstOmpl(const passages::Passage& passage) {
    constexpr double kLimitSeconds = 30;
    constexpr int kSeeds = 5;
    const auto solver = std::make_shared<PassageSolver>(passage, 1);
    const PeerMeshPtr mover = fclObb(soupOf("", solver->part(0)));
    const PeerMeshPtr still = fclObb(soupOf("", solver->part(1)));
    osg::BoundingBoxd room;
    for (const osg::BoundingBoxd& box : passage.still) room.expandBy(box);
    room.expandBy(passage.goal * 1.05);
    const auto solved = std::make_shared<int>(0);
    const auto peer = [=](const std::string& name, double range) {
        return Contender{
            name, [=] {
                const Bounds bounds{pointOf(room._min), pointOf(room._max)};
                *solved += omplConnects(*still, *mover, pointOf(passage.goal), bounds, range, kLimitSeconds) ? 1 : 0;
            }};
    };
    const auto compare = [=] {
        const auto rejected =
            std::ranges::count_if(solver->paths(), [&](const auto& path) { return fclRejects(path, *still, *mover); });
        return agreement(static_cast<std::size_t>(rejected), kSeeds, 0) + " with FCL; OMPL solved " +
               std::to_string(*solved) + " of " + std::to_string(2 * kSeeds);
    };
    return {
        1, {"ours", [=] { solver->solve(); }}, {peer("OMPL", 0.2), peer("OMPL in short steps", 0.04)}, compare, kSeeds};
}

Contest passageOnTwoThreads(const passages::Passage& passage) {
    constexpr int kSeeds = 10;
    const auto one = std::make_shared<PassageSolver>(passage, 1);
    const auto two = std::make_shared<PassageSolver>(passage, 2);
    const auto jobOf = [](const std::shared_ptr<PassageSolver>& solver) {
        return [solver] {
            for (int seed = 0; seed < kSeeds; ++seed) solver->solve();
        };
    };
    return {kSeeds,
            {"ours", jobOf(two)},
            {{"one thread", jobOf(one)}},
            [=] { return agreement(one->paths() == two->paths() ? 0 : 1, 1, 0); },
            5};
}

} // namespace

void addPlanContests() {
    for (const passages::Passage& passage : passages::all())
        addContest("plan", passage.name, [=] { return passageAgainstOmpl(passage); });
    for (const passages::Passage& passage : passages::all())
        addContest("plan on two threads", passage.name, [=] { return passageOnTwoThreads(passage); });
}

} // namespace bench
