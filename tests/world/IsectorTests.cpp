#include "tests/support/Support.h"

#include <osgSim/HeightAboveTerrain>

namespace test {
namespace {

/// Rises by 1 in 4 toward +y, and is 2 high at the origin.
const osg::Matrixd kSlope = osg::Matrixd::rotate(std::atan(0.25), osg::X_AXIS) * at(0, 0, 2);
const double kSlopeDegrees = osg::RadiansToDegrees(std::atan(0.25));

} // namespace

TEST_SUITE("world") {

    TEST_CASE("the vertical isectors stand on a slope, in a world and on a mesh") {
        const Mesh ground = sheet(20, 5).mesh();
        const osg::ref_ptr<World> world = World::create();
        world->add(ground, kSlope);
        const ObjectId self = world->add(cube().mesh(), at(1, 4, 9));
        for (const Isector& isector : {Isector(*world, {.exclude = self}), Isector(ground, kSlope)}) {
            CHECK(near(isector.z(1, 4).value().point.z(), 3));
            CHECK(near(isector.z(1, -16).value().point.z(), -2));
            CHECK(near(isector.hat({1, 4, 30}).value().height, 27));
            CHECK(near(isector.hat({1, 4, 1}).value().height, -2));
            for (const auto& [heading, pitch, roll] :
                 {std::tuple(0.0, kSlopeDegrees, 0.0), {180, -kSlopeDegrees, 0}, {90, 0, -kSlopeDegrees}}) {
                for (const Stance& stance :
                     {isector.zpr(1, 4, heading).value(), isector.tripod(1, 4, heading, 2, 3).value()}) {
                    CHECK((near(stance.attitude.pitch, pitch) && near(stance.attitude.roll, roll) &&
                           near(stance.position, {1, 4, 3})));
                }
            }
            const osg::Vec3d wheel = osg::Vec3d(1, 2, 0) * isector.tripod(1, 4, 37, 2, 3).value().pose;
            CHECK(near(wheel.z(), 2 + wheel.y() / 4));
            CHECK((!isector.z(30, 0) && !isector.hat({30, 0, 0}) && !isector.zpr(30, 0, 0) &&
                   !isector.tripod(19.5, 0, 0, 2, 3)));
            CHECK_REFUSED(isector.tripod(0, 0, 0, 0, 3), "width is zero");
            CHECK_REFUSED(isector.z(std::nan(""), 0), "NaN");
        }
        CHECK(Isector(*world).z(1, 4).value().surface.object == self);
        CHECK(near(Isector(*world).z(1, 4, 8).value().point.z(), 3));
    }

    TEST_CASE("LOS, BUMP and VOLUME") {
        const Isector isector(box({-1, -2, -3}, {4, 5, 6}).mesh());
        CHECK(near(isector.los({}, {}).value().distance, 5));
        CHECK(near(isector.los({}, {90, 0, 0}).value().point, {-1, 0, 0}));
        CHECK(near(isector.los({}, {0, 90, 0}).value().distance, 6));
        CHECK(!isector.los({}, {}, 4.9));
        const Bumps bumps = isector.bump(osg::Matrixd::rotate(osg::PI_2, osg::Z_AXIS), 5, 2.5, 7);
        CHECK((near(bumps.front.value().distance, 1) && near(bumps.left.value().distance, 2) &&
               near(bumps.bottom.value().distance, 3)));
        CHECK((!bumps.back && !bumps.right && !bumps.top));
        CHECK(!isector.bump({}, 1, 1, 1).any());
        CHECK(isector.volume(AlignedBox{{0, -1, 5}, {3, 4, 7}}).size() == 2);
        CHECK(isector.volume(Sphere{{}, 0.5}).empty());
    }

    TEST_CASE("XYZHPR finds the slope on a round earth") {
        const osg::ref_ptr<osg::EllipsoidModel> earth = new osg::EllipsoidModel;
        osg::Matrixd site;
        earth->computeLocalToWorldTransformFromLatLongHeight(-0.6, 2.5, 100, site);
        const Isector isector(sheet(20, 5).mesh(), kSlope * site);
        const Stance stance = isector.xyzhpr(osg::Vec3d(0, 0, 500) * site, 0, *earth).value();
        CHECK(near(stance.position, osg::Vec3d(0, 0, 2) * site, 1e-5));
        CHECK((near(stance.attitude.pitch, kSlopeDegrees, 1e-6) && near(stance.attitude.roll, 0, 1e-6)));
        CHECK(near(osg::Vec3d(1, 2, 0) * stance.pose, osg::Vec3d(1, 2, 0) * kSlope * site, 1e-5));
        CHECK(!isector.xyzhpr(osg::Vec3d(99, 0, 500) * site, 0, *earth));
    }

    TEST_CASE("HAT agrees with osgSim") {
        Random random(1);
        Soup hills = sheet(100, 30);
        for (osg::Vec3f& vertex : hills.vertices) vertex.z() = static_cast<float>(random.between(0, 20));
        const osg::ref_ptr<osg::Node> terrain = placed(hills.geometry(), at(5, 5, 5));
        const Isector isector(Mesh::fromNode(*terrain));
        for (int round = 0; round < 100; ++round) {
            const osg::Vec3d point = random.point(90) + osg::Vec3d(0, 0, 120);
            REQUIRE(near(isector.hat(point).value().height,
                         osgSim::HeightAboveTerrain::computeHeightAboveTerrain(terrain, point), 1e-4));
        }
    }
}

} // namespace test
