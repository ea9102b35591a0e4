#include "tests/support/Program.h"
#include "tests/support/Support.h"

namespace test {
namespace {

TEST_SUITE("programs") {
    TEST_CASE("check and clash find what is in any shell, and check says where it cannot tell") {
        const Scratch scratch;
        const Soup nut = cube(0.1F);
        const std::string nutFile = scratch.write("nut.osgt", *nut.geometry());
        const auto check = [&](const Soup& outer, bool inside, bool unknown) {
            const std::string file = scratch.write("outer.osgt", *outer.geometry());
            for (const auto& [a, b] : {std::pair(file, nutFile), std::pair(nutFile, file)}) {
                const nlohmann::json json = runTool({"check", a, b, "--json"}).json();
                CHECK((json["inside"] == inside && json["insideUnknown"] == unknown));
            }
            CHECK((runTool({"check", file, nutFile}).output.find("cannot say") != std::string::npos) == unknown);
            const std::string both = scratch.write(
                "both.osgt", *group({group({outer.geometry()}, "housing"), group({nut.geometry()}, "nut")}));
            const nlohmann::json clashes = runTool({"clash", both, "--json"}).json()["clashes"];
            REQUIRE(clashes.size() == (inside ? 1 : 0));
            if (inside) CHECK(clashes[0]["type"] == "inside");
        };
        check(cube(1).append(cube(1), at(0.5, 0.25, 0.25)), true, false);
        check(cube(1).append(cube(1), at(2, 0, 0)), true, false);
        check(Soup().append(cube(1), osg::Matrixd::scale(-1, 1, 1)).append(cube(2)), false, false);
        Soup open = cube(1);
        open.indices.resize(30);
        check(open, false, true);
        check(Soup().append(open, at(3, 0, 0)), false, false);
    }
}

} // namespace
} // namespace test
