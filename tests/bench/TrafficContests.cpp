// An hour at the crossing of examples/traffic: our analysis of what SUMO has recorded, against SUMO's own run with its
// device for surrogate safety measures (SSM).

#include "tests/bench/Contest.h"
#include "tests/bench/Models.h"
#include "tests/bench/Suites.h"

#include <filesystem>
#include <fstream>
#include <map>
#include <memory>

namespace bench {
namespace {

std::string crossingFile(const std::string& name) {
    return modelFile("crossing/") + name;
}

void runAtCrossing(const std::string& command) {
    const std::string line = "cd '" + crossingFile("") + "' && " + command + " >log 2>&1";
    if (std::system(line.c_str()) != 0) throw std::runtime_error(command + " failed; see " + crossingFile("log"));
}

/// Returns the file of the recording.
std::string recordCrossing(int hours) {
    std::string name = "hours" + std::to_string(hours).append(".xml");
    if (std::filesystem::exists(crossingFile(name))) return crossingFile(name);
    std::filesystem::create_directories(crossingFile(""));
    std::filesystem::copy(OSGCOLLIDE_SOURCE_DIR "/examples/traffic", crossingFile(""),
                          std::filesystem::copy_options::overwrite_existing | std::filesystem::copy_options::recursive);
    runAtCrossing("netconvert -c crossing.netccfg");
    runAtCrossing("sumo -c crossing.sumocfg --fcd-output part.xml --end " + std::to_string(3600 * hours));
    std::filesystem::rename(crossingFile("part.xml"), crossingFile(name));
    return crossingFile(name);
}

osgcollide::RunResult analyseCrossing(const std::string& file, double nearMiss) {
    return osgcollide::playScene({file}, {.play = {.nearMiss = nearMiss, .useSceneRate = true}}, {.threads = 1});
}

std::string attributeIn(const std::string& line, const std::string& name) {
    const std::size_t start = line.find(name + "=\"") + name.size() + 2;
    return line.substr(start, line.find('"', start) - start);
}

/// SUMO measures along lanes, and we in space, so the two are the same only on a straight road. This compares the pairs
/// that follow each other there when SUMO's time to collision is least, and that we list as encounters. Ours may be
/// shorter, where the same two also come close on a turn or in a change of lanes.
std::string compareWithDevice(const osgcollide::RunResult& run) {
    constexpr double kJunctionRadius = 20;
    std::map<std::pair<std::string, std::string>, std::pair<double, bool>> theirs;
    std::ifstream conflicts(crossingFile("ssm.xml"));
    std::pair<std::string, std::string> pair;
    for (std::string line; std::getline(conflicts, line);) {
        if (line.find("<conflict ") != std::string::npos)
            pair = std::minmax({attributeIn(line, "ego"), attributeIn(line, "foe")});
        if (line.find("<minTTC ") == std::string::npos || attributeIn(line, "value") == "NA") continue;
        const std::string place = attributeIn(line, "position");
        const bool isFollowing =
            (attributeIn(line, "type") == "2" || attributeIn(line, "type") == "3") &&
            std::hypot(std::stod(place), std::stod(place.substr(place.find(',') + 1))) > kJunctionRadius;
        const std::pair found(std::stod(attributeIn(line, "value")), isFollowing);
        auto& least = theirs.try_emplace(pair, found).first->second;
        least = std::min(least, found);
    }
    constexpr double kSame = 0.02;
    std::size_t same = 0;
    std::size_t shorter = 0;
    std::size_t longer = 0;
    for (const osgcollide::PlayedEncounter& encounter : run.encounters) {
        const auto found = theirs.find(std::minmax({encounter.a.object, encounter.b.object}));
        if (found == theirs.end() || !found->second.second) continue;
        const double excess = encounter.timeToCollision.value_or(1e9) - found->second.first;
        ++(excess > kSame ? longer : excess < -kSame ? shorter : same);
    }
    const std::string counts = "the TTC of followers is SUMO's to 0.02 s for " + std::to_string(same) +
                               " pairs, shorter for " + std::to_string(shorter) + " and longer for " +
                               std::to_string(longer);
    if (longer > 0 || same <= 10 * shorter) throw std::runtime_error(counts);
    return counts + "; " + std::to_string(run.encounters.size()) + " encounters";
}

/// SUMO writes no recording here, and works out only the two measures that we do. Our time includes reading the file.
Contest hourAtCrossing(bool withModels) {
    std::string file = recordCrossing(1);
    if (withModels) {
        std::ofstream(crossingFile("models.xml"))
            << "<scene><tracks file='hours1.xml'><type name='car' model='" << ownFile("car.osgt")
            << "'/><type name='truck' model='" << ownFile("truck.osgt") << "'/></tracks></scene>";
        file = crossingFile("models.xml");
    }
    const auto run = std::make_shared<osgcollide::RunResult>();
    const auto simulate = [] {
        runAtCrossing("sumo -c crossing.sumocfg --end 3600 --device.ssm.probability 1 --device.ssm.measures 'TTC PET' "
                      "--device.ssm.file ssm.xml");
    };
    return {1,
            {"ours", [=] { *run = analyseCrossing(file, 3); }},
            {{"SUMO", simulate}},
            [=] { return compareWithDevice(*run); },
            3};
}

std::string tenHoursAtCrossing() {
    const std::array files{recordCrossing(1), recordCrossing(10)};
    const double one = secondsOf([&] { analyseCrossing(files[0], 3); });
    const double ten = secondsOf([&] { analyseCrossing(files[1], 3); });
    std::filesystem::remove(files[1]); // it has 2 GB
    return duration(ten) + ", where one hour takes " + duration(one);
}

} // namespace

void addTrafficContests() {
    addContest("an hour of traffic", "boxes of the vehicles' sizes", [] { return hourAtCrossing(false); });
    addContest("an hour of traffic", "models of a car and a truck", [] { return hourAtCrossing(true); });
    addFigure("ten hours of traffic", "boxes of the vehicles' sizes", tenHoursAtCrossing);
}

} // namespace bench
