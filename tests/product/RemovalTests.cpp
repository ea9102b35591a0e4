#include "tests/support/BruteForce.h"

namespace test {
namespace {

using Type = RemovalEvent::Type;

Soup turnedOver(Soup soup) {
    std::reverse(soup.indices.begin(), soup.indices.end());
    return soup;
}

/// 2 wide and 1 high, with its top at z = 0 and a square hole in it, 0.4 wide and 0.6 deep.
Soup blockWithBlindHole(bool closed) {
    Soup soup;
    const std::array<osg::Vec2f, 5> rings{{{1, -1}, {1, 0}, {0.2F, 0}, {0.2F, -0.6F}, {0, -0.6F}}};
    for (std::uint32_t ring = 0; ring < rings.size(); ++ring) {
        const auto [half, z] = rings[ring]._v;
        soup.vertices.insert(soup.vertices.end(),
                             {{-half, -half, z}, {half, -half, z}, {half, half, z}, {-half, half, z}});
        for (std::uint32_t side = 0; ring > 0 && side < 4; ++side) {
            const std::uint32_t from = 4 * ring - 4 + side;
            const std::uint32_t to = 4 * ring - 4 + (side + 1) % 4;
            soup.indices.insert(soup.indices.end(), {from, to, to + 4, from, to + 4, from + 4});
        }
    }
    if (closed) soup.indices.insert(soup.indices.end(), {0, 2, 1, 0, 3, 2});
    return soup;
}

/// Parts "mover" and "other", and whatever else is given.
struct Bench {
    Bench(const Soup& moving, const Soup& still, const osg::Matrixd& pose = {}, const Soup& third = {})
        : product(Product::create(
              *placed(group({moving.geometry("mover"), still.geometry("other"), third.geometry("third")}), pose))) {}

    std::vector<RemovalEvent> pullThrough(const std::vector<osg::Vec3d>& places,
                                          const RemovalOptions& options = {}) const {
        std::vector<osg::Matrixd> offsets(places.size());
        std::transform(places.begin(), places.end(), offsets.begin(),
                       [](const osg::Vec3d& place) { return osg::Matrixd::translate(place); });
        return pull(*product, mover, offsets, options);
    }

    osg::ref_ptr<Product> product;
    ComponentId mover = product->breakdown().find("mover");
};

/// A letter for each event: Near, Strike, Clear, Unseat or Reseat.
std::string lettersOf(const std::vector<RemovalEvent>& events) {
    std::string letters;
    for (const RemovalEvent& event : events) letters += "NSCUR"[static_cast<std::size_t>(event.type)];
    return letters;
}

const Soup kCrate = box({-0.1F, -0.1F, 0}, {0.1F, 0.1F, 0.2F});
const Soup kTable = box({-1, -1, -0.1F}, {1, 1, 0});

} // namespace

TEST_SUITE("product") {
    TEST_CASE("a press-fit peg is drawn out silently, and strikes only when pushed through the blind end") {
        for (const bool closed : {true, false}) {
            for (const float interference : {0.0F, 0.0002F, 0.01F}) {
                CAPTURE(closed);
                CAPTURE(interference);
                const float half = 0.2F + interference;
                const Bench bench(box({-half, -half, -0.5F}, {half, half, 0.3F}), blockWithBlindHole(closed));

                const std::vector<RemovalEvent> out = bench.pullThrough({{0, 0, 1}});
                REQUIRE(lettersOf(out) == "U");
                CHECK(near(out[0].travel, 0.501, 1e-5));
                CHECK(lettersOf(bench.pullThrough({{0, 0, 1}, {}})) == "UR");
                CHECK(bench.pullThrough({{0, 0, -0.1}}).empty());

                const std::vector<RemovalEvent> in = bench.pullThrough({{0, 0, -0.2}});
                REQUIRE(lettersOf(in) == "S");
                CHECK((in[0].travel > 0.1 && in[0].travel < 0.102 + 1.5 * interference));
                CHECK(lettersOf(bench.pullThrough({{0.03, 0, 0}})) == "S");
            }
        }
    }

    TEST_CASE("a resting box slides silently, and strikes when pushed 5 mm down") {
        const Soup rail = box({-1, -0.004F, -0.05F}, {1, 0.004F, 0});
        const Soup plate = box({-1, -1, -0.001F}, {1, 1, 0});
        const std::vector<Soup> floors{kTable, turnedOver(kTable), sheet(1, 7), turnedOver(sheet(1, 1)), rail, plate};
        for (std::size_t index = 0; index < 2 * floors.size(); ++index) {
            CAPTURE(index);
            const osg::Matrixd pose =
                index % 2 == 0 ? osg::Matrixd() : osg::Matrixd::scale(-1, 1, 1) * osg::Matrixd::translate(kFarAway);
            const Bench bench(kCrate, floors[index / 2], pose);
            CHECK(bench.pullThrough({{0.3, 0.02, 0}, {0.2, 0, 0}}).empty());
            CHECK(bench.pullThrough({{0, 0, -0.0008}}).empty());
            CHECK(lettersOf(bench.pullThrough({{0, 0, -0.005}})) == "S");
            CHECK(lettersOf(bench.pullThrough({{0.2, 0, 0}, {0.2, 0, -0.005}, {0.2, 0, 0}})) == "SC");
            CHECK(lettersOf(bench.pullThrough({{0, 0, 0.3}})) == "U");
        }
    }

    TEST_CASE("a pin through a wall without a hole, and a panel flush with a skin, come out silently") {
        const Bench pin(box({-0.013F, -0.011F, -0.47F}, {0.013F, 0.011F, 0.5F}),
                        box({-1, -1, -0.011F}, {1, 1, 0.006F}));
        CHECK(lettersOf(pin.pullThrough({{0, 0, 1}})) == "U");
        for (const double way : {-0.1, 0.1})
            CHECK(lettersOf(Bench(sheet(0.2F, 2), sheet(1, 3)).pullThrough({{0, 0, way}})) == "U");
    }

    TEST_CASE("a part that leaves its neighbour strikes it elsewhere, and reseats where it left") {
        const Bench bench(kCrate, kTable);
        const std::vector<RemovalEvent> elsewhere = bench.pullThrough({{0, 0, 0.3}, {0.5, 0, 0.3}, {0.5, 0, -0.01}});
        REQUIRE(lettersOf(elsewhere) == "US");
        CHECK(near(elsewhere[1].travel, 1.1, 1e-6));
        CHECK(lettersOf(bench.pullThrough({{0, 0, 0.3}, {}})) == "UR");
        CHECK(lettersOf(bench.pullThrough({{0.5, 0, 0}, {0.5, 0, 0.3}, {0.5, 0, 0}, {}})) == "UR");
        CHECK(lettersOf(bench.pullThrough({{0, 0, 0.3}, {0, 0, -0.01}})) == "URS");
        CHECK(lettersOf(bench.pullThrough({{0, 0, 0.0012}, {}})) == "UR");
        CHECK(bench.product->offset(bench.mover).isIdentity());

        const Bench underLid(kCrate, Soup(kTable).append(kTable, at(0, 0, 0.306)));
        CHECK(lettersOf(underLid.pullThrough({{0, 0, 0.01}})) == "US");
    }

    TEST_CASE("the clearance watch has hysteresis, and a thin wall is struck however long the move") {
        const Bench bench(kCrate, Soup().append(sheet(1, 1), at(0, 0, 1.2)));
        const RemovalOptions options{.clearance = 0.1, .hysteresis = 0.05};
        const std::vector<RemovalEvent> events =
            bench.pullThrough({{0, 0, 0.92}, {0, 0, 0.87}, {0, 0, 0.92}, {}}, options);
        REQUIRE(lettersOf(events) == "NC");
        CHECK((near(events[0].travel, 0.9, 1e-5) && near(events[1].offset(3, 2), 0.85, 1e-5) &&
               near(events[1].point.z(), 1.2, 1e-6)));

        const std::vector<RemovalEvent> through = bench.pullThrough({{0, 0, 1e5}}, options);
        REQUIRE(lettersOf(through) == "NSC");
        CHECK(near(through[1].travel, 1, 1e-6));
        CHECK(lettersOf(Bench(kCrate, box({-1, -1, 1}, {1, 1, 3})).pullThrough({{0, 0, 4}})) == "SC");
    }

    TEST_CASE("events are for an assembly as a whole or for its parts, on either side") {
        const auto pair = [](const std::string& name, float z) {
            return group({box({-1, 0, z}, {-0.5F, 1, z + 0.1F}).geometry("left"),
                          box({0.5F, 0, z}, {1, 1, z + 0.2F}).geometry("right")},
                         name);
        };
        const osg::ref_ptr<Product> product = Product::create(*group({pair("low", 0), pair("high", 1)}));
        const Breakdown& names = product->breakdown();
        const auto lift = [&](const RemovalOptions& options) {
            return pull(*product, names.find("low"), {at(0, 0, 0.95)}, options);
        };

        const std::vector<RemovalEvent> events = lift({});
        REQUIRE(lettersOf(events) == "SS");
        CHECK((events[0].by == names.find("low/right") && events[1].other == names.find("high/left")));
        CHECK(lettersOf(lift({.wholes = {names.find("high")}})) == "S");
        CHECK(lettersOf(lift({.partEvents = true, .wholes = {names.find("high")}})) == "SS");
    }

    TEST_CASE("a dragged part stops at a surface and slides along it, at any frame rate") {
        for (const int frames : {1, 7, 300}) {
            CAPTURE(frames);
            const Bench bench(kCrate, kTable, {}, box({0.5F, -3, 0}, {0.501F, 3, 1}));
            Removal removal(*bench.product, bench.mover);
            std::string letters;
            for (int frame = 1; frame <= frames; ++frame)
                letters += lettersOf(removal.drag(osg::Matrixd::translate(osg::Vec3d(2, 0.6, -0.3) * frame / frames)));
            CHECK(near(bench.product->offset(bench.mover).getTrans(), {0.4, 0.6, 0}, 0.003));
            CHECK(!bench.product->intersects(bench.mover, bench.product->breakdown().find("third")));
            CHECK(letters == "SS");
            CHECK(removal.alarms().size() == 2);
        }
    }

    TEST_CASE("slides and hinges keep to their ways and limits, and stop at what is in them") {
        const Scratch scratch;
        const osg::ref_ptr<osg::Node> model = group(
            {box({0, 0, 0}, {1, 0.01F, 1}).geometry("door"), box({-0.6F, 0.5F, 0}, {-0.5F, 0.6F, 1}).geometry("post")});
        const auto dragged = [&](const std::string& motion, const osg::Vec3d& by) {
            const osg::ref_ptr<Product> product = Product::create(
                *model, scratch.write("a.xml", "<product><part name='door' " + motion + "/></product>"));
            Removal(*product, 1).drag(osg::Matrixd::translate(by), osg::Vec3d(1, 0, 0));
            return osg::Vec3d(1, 0, 0) * product->offset(1);
        };
        CHECK(near(dragged("motion='fixed'", {1, 1, 1}), {1, 0, 0}));
        CHECK(near(dragged("motion='slide' axis='0 0 2' max='3'", {1, 1, 1}), {1, 0, 1}));
        CHECK(near(dragged("motion='slide' axis='0 0 2' max='3'", {1, 1, 9}), {1, 0, 3}));
        const std::string hinge = "motion='hinge' axis='0 0 1' pivot='0 0 0' min='0' ";
        CHECK(near(dragged(hinge + "max='90'", {-2, 0.1, 5}), {0, 1, 0}));
        CHECK(near(dragged(hinge, {0, -1, 0}), {1, 0, 0}));
        const osg::Vec3d stopped = dragged(hinge, {-2, 0.1, 0});
        CHECK(near(std::atan2(stopped.y(), stopped.x()), std::atan2(0.6, -0.5) - std::asin(0.01 / std::hypot(0.5, 0.6)),
                   0.001));
    }

    TEST_CASE("no random drag ends deep in an obstacle or in its seat") {
        std::size_t strikes = 0;
        for (unsigned seed = 0; seed < 3; ++seed) {
            CAPTURE(seed);
            Random random(seed);
            Soup obstacles;
            for (int count = 0; count < 12; ++count) {
                const osg::Vec3d place = random.rotation() * osg::Vec3d(0.6, 0, 0);
                obstacles.append(count % 2 == 0 ? cube(1) : ball(5), osg::Matrixd::scale(0.2, 0.02, 0.15) *
                                                                         osg::Matrixd::rotate(random.rotation()) *
                                                                         at(place.x(), place.y(), std::abs(place.z())));
            }
            const Bench bench(kCrate, box({-9, -9, -9}, {9, 9, 0}), {}, obstacles);
            const Triangles still = trianglesOf(obstacles, {});
            Removal removal(*bench.product, bench.mover, {.clearance = seed % 2 * 0.02});
            osg::Matrixd hand;
            for (int step = 0; step < 120; ++step) {
                hand = random.chance(0.2) ? random.rigidPose(0.9) : hand * osg::Matrixd::translate(random.point(0.1));
                if (step < 20)
                    hand = osg::Matrixd::rotate(random.between(-0.1, 0.1), random.point(1)) *
                           osg::Matrixd::translate(random.point(0.1) - osg::Vec3d(0, 0, 0.2));
                for (const RemovalEvent& event : removal.drag(hand)) strikes += event.type == Type::Strike ? 1 : 0;

                const Triangles moved = trianglesOf(kCrate, bench.product->offset(bench.mover));
                // It may sink in by the allowance, and by three times that at a sharp corner.
                const Soup shrunk = box({-0.097F, -0.097F, 0.003F}, {0.097F, 0.097F, 0.197F});
                REQUIRE(allMeeting(trianglesOf(shrunk, bench.product->offset(bench.mover)), still).empty());
                for (const core::Triangle& triangle : moved) REQUIRE(core::boundsOf(triangle).min().z() > -0.0013);
            }
        }
        CHECK(strikes > 30);
    }

    TEST_CASE("a removal refuses bad input") {
        const Bench bench(kCrate, kTable);
        CHECK_REFUSED(pull(*bench.product, 99, {}), "out of range");
        CHECK_REFUSED(pull(*bench.product, bench.mover, {osg::Matrixd::scale(2, 2, 2)}), "must be rigid");
        CHECK_REFUSED(pull(*bench.product, bench.mover, {at(NAN, 0, 0)}), "the offset");
        CHECK_REFUSED(bench.pullThrough({}, {.clearance = -1}), "the clearance is negative");
        CHECK_REFUSED(bench.pullThrough({}, {.tolerance = -1}), "the tolerance is negative");
    }
}

} // namespace test
