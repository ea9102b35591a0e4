// The way of one part.

#include "tests/planning/Planning.h"

namespace test::plans {
namespace {

osg::ref_ptr<Product> productFor(const passages::Passage& passage, unsigned threads = 1) {
    return productOf({{"mover", soupOf(passage.mover)}, {"still", soupOf(passage.still)}}, "", threads);
}

/// By brute force, at poses along the whole path.
double leastGapOn(const CheckedPath& path, const Soup& mover, const Soup& still, double spacing) {
    const Triangles others = trianglesOf(still, {});
    double least = core::kInfinity;
    for (const osg::Matrixd& pose : posesAlong(path.offsets, 1.5, spacing))
        least = std::min(least, leastDistance(trianglesOf(mover, pose), others));
    return least;
}

constexpr double kPitch = 0.002;

/// The radius of a thread with straight flanks. Its hand is 1 for right, and -1 for left.
double threadRadius(const osg::Vec3d& point, double hand) {
    const double phase = point.z() / kPitch - hand * std::atan2(point.y(), point.x()) / (2 * osg::PI);
    return 0.005 + 0.002 * std::abs(phase - std::round(phase));
}

/// A thread over so many pitches from z = 0, closed by a cylinder of that radius, which may be 0. Its facets follow the
/// thread exactly, since a row is as high as the thread rises over a column.
Soup threaded(int pitches, double play, double closingRadius, double hand) {
    constexpr std::uint32_t kColumns = 16;
    const std::uint32_t rows = kColumns * pitches + 3;
    Soup soup;
    for (std::uint32_t row = 0; row < rows; ++row) {
        for (std::uint32_t column = 0; column < kColumns; ++column) {
            const double angle = hand * 2 * osg::PI * column / kColumns;
            const osg::Vec3d onAxis(0, 0, kPitch * (std::clamp(row, 1U, rows - 2) - 1) / kColumns);
            const osg::Vec3d outward(std::cos(angle), std::sin(angle), 0);
            const bool closes = row == 0 || row == rows - 1;
            soup.vertices.emplace_back(
                onAxis + outward * (closes ? closingRadius : threadRadius(onAxis + outward, hand) + play));
            const auto at = [&](std::uint32_t up, std::uint32_t round) {
                return (row + up) % rows * kColumns + (column + round) % kColumns;
            };
            soup.indices.insert(soup.indices.end(), {at(0, 0), at(0, 1), at(1, 1), at(0, 0), at(1, 1), at(1, 0)});
        }
    }
    return soup;
}

} // namespace

TEST_SUITE("planning") {
    TEST_CASE("narrow passages are passed in few moves, which brute force finds clear") {
        for (const passages::Passage& passage : passages::all()) {
            CAPTURE(passage.name);
            const osg::ref_ptr<Product> product = productFor(passage);
            const osg::Matrixd goal = osg::Matrixd::translate(passage.goal);
            const bool hasGoal = passage.mover.size() != 3;
            const PlanResult result =
                planOf(product, {"mover", true, hasGoal ? std::optional(goal) : std::nullopt, {}, 0});
            REQUIRE((result.found && result.paths.size() == 1));
            CHECK(result.procedure.steps[0].moves.size() < 40);
            const std::vector<osg::Matrixd>& offsets = result.paths[0].offsets;
            CHECK(offsets.front().isIdentity());
            const MotionCheck check(*product, {product->breakdown().find("mover")}, {0});
            CHECK((hasGoal ? near(osg::Vec3d(1, 2, 3) * offsets.back(), osg::Vec3d(1, 2, 3) * goal)
                           : check.isOut(offsets.back())));

            const Soup mover = soupOf(passage.mover);
            const Triangles still = trianglesOf(soupOf(passage.still), {});
            std::size_t meeting = 0;
            for (const osg::Matrixd& pose : posesAlong(offsets, 1.5, 0.03))
                meeting += allMeeting(trianglesOf(mover, pose), still).size();
            CHECK(meeting == 0);

            // The moves are the same way, and in reverse they lead back in.
            osg::Matrixd offset;
            for (const Move& move : result.procedure.steps[0].moves) {
                CHECK(!check.firstObstruction(offset, move));
                offset = check.offsetAfter(offset, move);
                CHECK(!check.firstObstruction(offset, {-move.by, -move.turn, move.axis}));
            }
            CHECK(near(offset.getTrans(), offsets.back().getTrans()));
        }
    }

    TEST_CASE("a clearance is kept from all but the seats") {
        // Straight up, the block would pass the shelf at 0.01.
        const Soup block = box({0, 0, 0}, {0.2F, 0.2F, 0.2F});
        const Soup walls = soupOf({{-1, -1, 0, -0.3, 1, 1},
                                   {0.5, -1, 0, 1, 1, 1},
                                   {-0.3, -1, 0, 0.5, -0.3, 1},
                                   {-0.3, 0.5, 0, 0.5, 1, 1},
                                   {0.21, -0.3, 0.5, 0.5, 0.5, 0.6}});
        const osg::ref_ptr<Product> product =
            productOf({{"block", block}, {"floor", box({-1, -1, -0.1F}, {1, 1, 0})}, {"walls", walls}},
                      "<part name='floor' motion='fixed'/>");
        CHECK(near(leastGapOn(planOf(product, {"block", true}).paths.at(0), block, walls, 0.02), 0.01, 1e-6));
        const PlanResult wide = planOf(product, {.part = "block", .alone = true, .clearance = 0.05});
        REQUIRE((wide.found && wide.remarks.empty()));
        CHECK(leastGapOn(wide.paths[0], block, walls, 0.02) >= 0.05);

        // In its seat, the block is nearer to the walls than this.
        const PlanResult close = planOf(product, {.part = "block", .without = {"floor"}, .clearance = 0.4});
        CHECK((close.found && close.remarks.size() == 1));
    }

    TEST_CASE("a nut is unscrewed in one move, whichever its hand and however it lies") {
        Random random(3);
        for (int trial = 0; trial < casesOf(2); ++trial) {
            const double hand = trial == 0 ? 1 : -1;
            const osg::Matrixd pose = random.rigidPose(0.01);
            const Soup nut = threaded(2, 1.5e-4, 0.01, hand);
            const Soup bolt = threaded(3, 0, 0, hand).append(box({-0.01F, -0.01F, -0.003F}, {0.01F, 0.01F, -0.001F}));
            const PlanResult result =
                planOf(productOf({{"nut", Soup().append(nut, pose)}, {"bolt", Soup().append(bolt, pose)}}), {"nut"});
            REQUIRE(result.found);
            const std::vector<Move>& moves = result.procedure.steps.at(0).moves;
            REQUIRE(moves.size() == 2);
            const osg::Vec3d axis = osg::Matrixd::transform3x3(osg::Z_AXIS, pose);
            CHECK(
                near(moves[0].by * axis / (moves[0].turn * (moves[0].axis * axis) / 360), hand * kPitch, kPitch / 20));

            double deepest = 0;
            for (const osg::Matrixd& offset : posesAlong(result.paths[0].offsets, 0.03, 0.004)) {
                for (const osg::Vec3f& vertex : nut.vertices) {
                    const osg::Vec3d point = osg::Vec3d(vertex) * pose * offset * osg::Matrixd::inverse(pose);
                    const double radial = threadRadius(point, hand) - std::hypot(point.x(), point.y());
                    deepest = std::max(deepest, std::min(radial, 3 * kPitch - point.z()));
                }
            }
            CHECK(deepest < 3e-4);
        }
    }
}

TEST_SUITE("threads") {
    TEST_CASE("one seed gives one plan on any number of threads, and another seed another") {
        const auto planOn = [](unsigned threads, std::uint64_t seed) {
            return toJson(planOf(productFor(passages::crank(), threads), {.part = "mover", .seed = seed}));
        };
        const std::string alone = planOn(1, 1);
        CHECK(alone.starts_with("{\n  \"found\": true"));
        CHECK(planOn(3, 1) == alone);
        CHECK(planOn(2, 2) != alone);
    }
}

} // namespace test::plans
