#include <doctest/doctest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cstdlib>
#include <string>

TEST_SUITE("core") {
    TEST_CASE("the kernels run with the instruction set that the checks ask for") {
        const auto targets = hwy::SupportedAndGeneratedTargets();
        REQUIRE(!targets.empty());
        const char* const wanted = std::getenv("OSGCOLLIDE_TEST_INSTRUCTION_SET");
        if (!wanted) return;
        CHECK(std::any_of(targets.begin(), targets.end(),
                          [&](auto target) { return std::string(hwy::TargetName(target)) == wanted; }));
    }
}
