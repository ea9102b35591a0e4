// The tool on one thread against two threads and two ranks, from its start to its end.

#include "tests/bench/Contest.h"
#include "tests/bench/Scenes.h"
#include "tests/bench/Suites.h"
#include "tests/bench/Traffic.h"
#include "tests/support/Mpirun.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <sstream>

namespace bench {
namespace {

using Words = std::vector<std::string>;

/// 31 tumbling objects with 50,000 triangles in all, whose paths last for 1,000 frames.
std::string writeTumblers() {
    constexpr std::size_t kCount = 31;
    const std::filesystem::path folder = modelFile("tumblers");
    std::filesystem::create_directories(folder);
    const Soup soup = ring(1613);
    std::ofstream model(folder / "ring.obj");
    for (const auto& [x, y, z] : soup.vertices) model << "v " << x << ' ' << y << ' ' << z << '\n';
    for (std::size_t at = 0; at < soup.indices.size(); at += 3)
        model << "f " << soup.indices[at] + 1 << ' ' << soup.indices[at + 1] + 1 << ' ' << soup.indices[at + 2] + 1
              << '\n';

    std::ofstream scene(folder / "tumblers.xml");
    std::vector<std::ofstream> paths;
    scene << "<scene>\n";
    for (std::size_t index = 0; index < kCount; ++index) {
        scene << "<object name='ring" << index << "' model='ring.obj' path='" << index << ".path'/>\n";
        paths.emplace_back(folder / (std::to_string(index) + ".path"));
    }
    scene << "</scene>\n";
    Traffic traffic(kCount, {8, 8, 8}, 0.5);
    for (int key = 0; key <= 100; ++key, traffic.advance(kCount)) {
        for (std::size_t index = 0; index < kCount; ++index) {
            const osg::Vec3d& place = traffic.places[index];
            const osg::Quat turn(0.2 * key,
                                 osg::Vec3d(1, static_cast<double>(index % 5), static_cast<double>(index % 3)));
            paths[index] << key / 6.0 << ' ' << place.x() << ' ' << place.y() << ' ' << place.z() << ' ' << turn.x()
                         << ' ' << turn.y() << ' ' << turn.z() << ' ' << turn.w() << '\n';
        }
    }
    return (folder / "tumblers.xml").string();
}

Contender launched(const std::string& name, const Words& start, const Words& job, const std::string& output) {
    std::ostringstream line;
    for (const Words* words : {&start, &job}) {
        for (const std::string& word : *words) line << std::quoted(word) << ' ';
    }
    line << "--json >" << std::quoted(output);
    return {name, [command = line.str()] {
                if (std::system(command.c_str()) != 0) throw std::runtime_error("this failed: " + command);
            }};
}

std::string contentOf(const std::string& file) {
    std::ifstream stream(file);
    return {std::istreambuf_iterator<char>(stream), {}};
}

enum class Pair { OfThreads, OfRanks };

Contest againstSerial(Words job, Pair pair, int rounds) {
    const std::string tool = OSGCOLLIDE_BUILD_DIR "/bin/osgcollide";
    const std::string serialOutput = modelFile("serial.json");
    const std::string sharedOutput = modelFile("shared.json");
    job.insert(job.end(), {"--threads", "1"});
    const Contender serial = launched("serial", {tool}, job, serialOutput);
    Words start{tool};
    if (pair == Pair::OfRanks) {
        start = test::mpirun();
        start.insert(start.end(), {"-n", "2", tool + "-mpi"});
    } else {
        job.back() = std::to_string(2);
    }
    return {1,
            launched("ours", start, job, sharedOutput),
            {serial},
            [=] { return agreement(contentOf(serialOutput) == contentOf(sharedOutput) ? 0 : 1, 1, 0); },
            rounds};
}

} // namespace

void addSharingContests() {
    for (const Pair pair : {Pair::OfThreads, Pair::OfRanks}) {
        const std::string name = pair == Pair::OfThreads ? "2 threads" : "2 ranks";
        addContest("method 5, 31 objects", name, [=] {
            return againstSerial({"run", writeTumblers(), "--no-impacts", "--duration", "16.65"}, pair, 9);
        });
        addContest("method 5, 31 objects", name + ", 100 times the steps", [=] {
            return againstSerial({"run", writeTumblers(), "--no-impacts", "--duration", "16.65", "--rate", "6000"},
                                 pair, 3);
        });
    }
    addContest("a minute's study", "2 ranks", [] {
        return againstSerial({"study", ownFile("crash.xml"), "--vary", "truck.speed=0.7:1.3", "--vary",
                              "truck.start=0:1", "--continuous", "--trials", "12000"},
                             Pair::OfRanks, 1);
    });
}

} // namespace bench
