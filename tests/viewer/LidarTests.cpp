#include "tests/viewer/Screen.h"

#include <sstream>

namespace test {

TEST_SUITE("programs") {
    TEST_CASE("the lidar example sees the ground and the buildings where they are") {
        const std::string output = runProgram("lidar", {sourceFile("data"), "--no-window"}).output;
        std::istringstream rows(output.substr(output.find('\n')));
        for (int time = 0; time <= 5; ++time) {
            std::array<double, 6> row{};
            for (double& cell : row) rows >> cell;
            CHECK((row[0] == time && row[1] > 10'000 && row[2] > 1000 && row[3] > 1000));
            // The lidar is 2 up and looks down by 25 degrees. It circles at a radius of 22, and the walls face it
            // at 36.
            CHECK(near(row[4], 2 / std::sin(osg::DegreesToRadians(25.0)), 1e-3));
            CHECK((row[5] > 13.999 && row[5] < 18));
        }
    }
}

TEST_SUITE("viewer") {
    TEST_CASE("the lidar example draws its points on the trucks") {
        const Screen screen;
        Process lidar(screen.command({programFile("lidar"), sourceFile("data")}));
        REQUIRE(screen.awaits(isGreen));
        screen.moveTo({600, 300});
        screen.input("key Escape");
        CHECK(lidar.wait().status == 0);
    }
}

} // namespace test
