// The tables, flags and JSON keys of tracks, as release 1.1 has them. Add to these tests, and change none.

#include "tests/support/KnownCases.h"

namespace test {
namespace {

std::string trackSample(const std::string& name) {
    return sourceFile("tests/compatibility/1.1/" + name);
}

TEST_SUITE("compatibility") {

    TEST_CASE("1.1: each format of tracks has a car that stops 1 m behind another, from 10 m/s") {
        for (const char* name :
             {"tracks.csv", "tracks_highway.csv", "tracks_log.csv", "tracks.fcd.xml", "tracks.json", "tracks.xml"}) {
            const nlohmann::json run =
                runTool({"run", trackSample(name), "--near-miss=2", "--fail-on=clearance=0.5", "--json"}).json();
            CHECK_MESSAGE(fitsRow(run, R"({"impacts": {"count": 0}, "encounters": {"count": 1, "has":
                {"clearance": 1, "time": 1, "timeToCollision": 0.1, "postEncroachmentTime": null}}})"_json),
                          name, run.dump());
        }
    }

    TEST_CASE("1.1: the keys of encounters, through run and study") {
        const auto checkPointers = [](const nlohmann::json& json, std::initializer_list<const char*> pointers) {
            for (const char* pointer : pointers)
                CHECK_MESSAGE(json.contains(nlohmann::json::json_pointer(pointer)), pointer);
        };
        const nlohmann::json run =
            runTool({"run", trackSample("tracks.json"), "--near-miss=2", "--map=origin=0,0", "--map=timeUnit=ms",
                     "--map=latitude=latitude", "--map=longitude=longitude", "--map=width=2", "--json"})
                .json();
        checkPointers(run, {"/rate", "/origin/latitude", "/origin/longitude"});
        checkPointers(run["encounters"][0],
                      {"/a/object", "/a/part", "/a/path", "/b/type", "/frame", "/pointA/2", "/pointB/2"});
        CHECK(run["encounters"][0]["recordedTime"] == 1700000001);

        const nlohmann::json study = runTool({"study", trackSample("tracks.csv"), "--near-miss=2",
                                              "--vary=each:car.x=normal:0:0.1:-0.2:0.2", "--trials=2", "--json"})
                                         .json();
        checkPointers(study, {"/timeToCollision/median", "/postEncroachmentTime", "/worst/0/trial", "/worst/0/command",
                              "/results/0/encounters/0/clearance"});
        CHECK(study["nearMisses"] == 2);
    }
}

} // namespace
} // namespace test
