#include "tests/support/Mpirun.h"
#include "tests/support/Program.h"
#include "tests/support/Scenes.h"

#include <csignal>
#include <thread>

namespace test {
namespace {

using Words = std::vector<std::string>;

// Geometry runs some fifty times slower under the sanitizers, so the same jobs are made smaller there.
#ifdef OSGCOLLIDE_CHECKED
constexpr const char* kTrials = "8";
constexpr const char* kRate = "5";
constexpr const char* kShuttleRate = "18"; // three spans of frames, one for each rank
constexpr std::array kRankCounts{3};
#else
constexpr const char* kTrials = "40";
constexpr const char* kRate = "60";
constexpr const char* kShuttleRate = "60";
constexpr std::array kRankCounts{1, 2, 3};
#endif

Words onRanks(int ranks, const Words& command, Words start = mpirun()) {
    start.insert(start.end(), {"-n", std::to_string(ranks), programFile("osgcollide-mpi")});
    start.insert(start.end(), command.begin(), command.end());
    return start;
}

std::size_t timesIn(const std::string& text, const std::string& words) {
    std::size_t count = 0;
    for (std::size_t at = text.find(words); at != std::string::npos; at = text.find(words, at + 1)) ++count;
    return count;
}

void waitForSize(const std::string& file, std::uintmax_t size) {
    for (int tries = 0; !std::filesystem::exists(file) || std::filesystem::file_size(file) < size; ++tries) {
        REQUIRE(tries < 60'000);
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

} // namespace

TEST_SUITE("ranks") {

    TEST_CASE("1, 2 and 3 ranks give the bytes of the plain tool") {
        const Scratch scratch;
        for (const Words& command :
             {Words{"run", writeShuttles(scratch, false), "--continuous", "--parts", "--json", "--rate", kShuttleRate},
              Words{"run", writeShuttles(scratch, true), "--csv", "--rate", kShuttleRate},
              Words{"clash", sourceFile("data/aircraft.xml"), "--clearance", "0.02", "--json"},
              Words{"study", writeShuttles(scratch, false), "--vary", "shuttle1.x=1:4", "--vary", "shuttle1.speed=1:2",
                    "--duration", "3", "--trials", kTrials, "--continuous", "--json", "--rate", kShuttleRate}}) {
            const std::string expected = runTool(command).output;
            REQUIRE(expected.size() > 1000);
            for (const int ranks : kRankCounts) {
                const Finished finished = Process(onRanks(ranks, command)).wait();
                INFO(command[0], " on ", ranks, ": ", finished.errors);
                CHECK(finished.status == 0);
                CHECK(finished.output == expected);
            }
        }
        const Words info{"info", sourceFile("data/barrier.osgt")};
        CHECK(Process(onRanks(2, info)).wait().output == runTool(info).output);
    }

    TEST_CASE("a file that one rank lacks, or has in another state, ends the job with one message") {
        const Scratch here;
        const Scratch there;
        writeNearMiss(here);
        writeNearMiss(there);
        const auto checkEnds = [&](const std::string& words) {
            Words command = mpirun();
            for (const Scratch* folder : {&here, &here, &there}) {
                command.insert(command.end(), {"-wdir", folder->path(""), "-x", "ASAN_OPTIONS=detect_leaks=0"});
                command = onRanks(1, {"run", "miss.xml", ":"}, command);
            }
            command.pop_back();
            const Finished finished = Process(command).wait();
            INFO(finished.errors);
            CHECK((finished.status == 2 && finished.output.empty() && timesIn(finished.errors, "osgcollide: ") == 1));
            CHECK((holds(finished.errors, "osgcollide: rank 2") && holds(finished.errors, words)));
        };
        there.write("mover.path", "0 0 -4 0 0 0 0 1\n2 0 5 0 0 0 0 1\n");
        checkEnds("mover.path differs");
        std::filesystem::remove(there.path("cube.osgb"));
        checkEnds("cube.osgb: no such file");
    }

    TEST_CASE("a job whose rank is killed prints no result, and resumes to the same bytes") {
        const Scratch scratch;
        Words command{"study",    writeNearMiss(scratch),
                      "--vary",   "mover.x=0:2",
                      "--trials", "1500",
                      "--json",   "--threads",
                      "1",        "--rate",
                      kRate};
        const std::string expected = runTool(command).output;
        command.insert(command.end(), {"--checkpoint", scratch.path("check")});

        // The shell notes the rank's process id, and then becomes the rank.
        Words launch = onRanks(1, command);
        launch.insert(launch.end(), {":", "-n", "1", "sh", "-c", R"(echo $$ >"$0"; exec "$@")", scratch.path("id"),
                                     programFile("osgcollide-mpi")});
        launch.insert(launch.end(), command.begin(), command.end());
        Process job(launch);
        waitForSize(scratch.path("check"), 5000);
        REQUIRE(kill(std::stoi(readFile(scratch.path("id"))), SIGKILL) == 0);
        const Finished killed = job.wait();
        CHECK((killed.status != 0 && !holds(killed.output, "trials")));

        const std::string kept = readFile(scratch.path("check"));
        const Finished resumed = Process(onRanks(3, command)).wait();
        CHECK(resumed.output == expected);
        CHECK((holds(resumed.errors, "resuming with") && !holds(resumed.errors, "500 of 500")));
        // What was finished has stayed, and no task has been done twice.
        CHECK(readFile(scratch.path("check")).starts_with(kept));
        CHECK(timesIn(readFile(scratch.path("check")), "warnings") == 500);
    }
}

} // namespace test
