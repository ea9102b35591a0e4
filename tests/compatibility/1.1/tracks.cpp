// Uses every name that release 1.1 added for tracks, encounters and their studies. Its argument is a scratch folder.

#include <osgcollide/osgcollide.h>

#include <filesystem>
#include <fstream>
#include <iostream>

namespace {

using namespace osgcollide;

void require(bool holds, const std::string& what) {
    if (!holds) throw std::logic_error("wrong: " + what);
}

template <class... Values>
void mention(const Values&... /*values*/) {}

void useWorld() {
    WorldOptions options;
    options.nearMiss = 2;
    const osg::ref_ptr<World> world = World::create(options);
    const Mesh dart = Mesh::fromTriangles(std::vector<osg::Vec3f>{{0, 0, 0}, {-1, -2, 0}, {1, -2, 0}}, {0, 1, 2});
    world->add(dart, osg::Matrixd::translate(0, 5, 0));
    const ObjectId follower = world->add(dart);
    world->step(0);
    world->setPose(follower, osg::Matrixd::translate(0, 2, 0));
    world->step(1);
    const Encounter found = world->encounters().at(0);
    require(std::abs(found.clearance - 1) < 1e-9 && std::abs(found.timeToCollision.value_or(0) - 0.5) < 1e-6,
            "the encounter");
    mention(found.a.name, found.b.part, found.time, found.pointA, found.pointB, found.postEncroachmentTime);
    world->clearEncounters();
    require(world->encounters().empty(), "the cleared encounters");
}

void useTables() {
    std::ofstream("tracks_1_1.csv")
        << "id,type,k,x,y,length,width\n1,car,0,0,0,4,2\n1,car,25,10,0,4,2\n2,bus,0,15,0,4,2\n2,bus,25,15,0,4,2\n";
    std::ofstream("path_1_1.csv") << "k,x,y\n0,0,0\n50,1,0\n";
    LoadOptions loading;
    loading.mapping = {{"time", "k"}, {"frameRate", "25"}};
    require(loadPath("path_1_1.csv", loading)->getLastTime() == 2, "the path");
    const Scene scene = loadScene("tracks_1_1.csv", loading);
    require(scene.objects.at(1).type == "bus" && scene.rate == 10 && !scene.origin, "the scene");

    RunOptions options;
    options.play.nearMiss = 2;
    options.play.useSceneRate = true;
    require(viewableScene(scene, options.play).valid(), "the replay");
    const RunResult run = playScene({"tracks_1_1.csv", {}, loading}, options);
    const PlayedEncounter& played = run.encounters.at(0);
    require(run.rate == 10 && run.units.metresPerUnit == 1 && !run.origin && played.typeA == "car", "the run");
    mention(played.frame, played.time, played.recordedTime, played.a, played.b, played.clearance, played.pointA,
            played.pointB, played.timeToCollision, played.postEncroachmentTime, played.typeB);

    VariedRange range{"car", VariedRange::Quantity::X, -0.5, 0.5};
    range.normal = VariedRange::Normal{0, 0.1};
    range.each = true;
    mention(range.normal->mean, range.normal->deviation);
    options.play.ranges = {range};
    StudyResult study = runStudy({"tracks_1_1.csv", {}, loading}, {options.play, 3});
    study.replayCommand = "replay ";
    require(study.worst.size() == 3 && study.trials[0].encounters.size() == 1 && study.units.metresPerUnit == 1,
            "the study");
    require(toText(study).find("replay 2") != std::string::npos, "the worst trials");
}

} // namespace

int main(int argc, char** argv) try {
    require(argc == 2, "the arguments");
    std::filesystem::current_path(argv[1]);
    useWorld();
    useTables();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
