// Each scene's impacts are known by construction. It is played as described, and then tilted, in other units and with
// other facets.

#include "tests/world/ImpactScenes.h"

#include <sstream>

namespace test {
namespace {

struct ExpectedBlow {
    double time;
    osg::Vec3d normal;
    double speed;
};

void checkBlows(const std::vector<Stage::Blow>& blows, const std::vector<ExpectedBlow>& expected) {
    std::ostringstream text;
    for (const Stage::Blow& blow : blows)
        text << "\n" << blow.time << " at " << blow.point << ", normal " << blow.normal << ", speed " << blow.speed;
    CHECK_MESSAGE(std::ranges::equal(blows, expected,
                                     [](const Stage::Blow& blow, const ExpectedBlow& one) {
                                         return near(blow.time, one.time, 1e-4) &&
                                                near(blow.normal, one.normal, 1e-3) &&
                                                near(blow.speed, one.speed, 1e-3 * one.speed);
                                     }),
                  text.str());
}

void onEachStage(const std::function<void(Stage&)>& body) {
    for (unsigned seed = 0; seed < 5; ++seed) {
        CAPTURE(seed);
        Stage stage(seed);
        body(stage);
    }
}

/// Its front is at y = 2, and its bottom at z = 0.
Soup boxCar(Stage& stage) {
    return facetedBox({-0.9, -2, 0}, {0.9, 2, 1.4}, stage.cells());
}

/// One of two lanes of four tiles. The third row is a little proud, and the fourth is a step.
Soup roadTile(Stage& stage, unsigned tile) {
    const osg::Vec3d corner(tile % 2 == 0 ? -3.05 : 0.95, 4.0 * (tile >> 1U) - 4, -0.2);
    const double top = tile >= 6 ? 0.3 : tile >= 4 ? 0.2003 : 0.2;
    return facetedBox(corner, corner + osg::Vec3d(4, 4, top), stage.cells());
}

/// As boxCar, with its bottom raised on four wheels.
Soup wheeledCar(Stage& stage) {
    Soup car = facetedBox({-0.7, -2, 0.4}, {0.7, 2, 1.4}, stage.cells());
    const Soup one = wheel(0.35, 0.2, stage.facets());
    for (const double x : {-0.8, 0.8}) car.append(one, at(x, -1.3, 0.35)).append(one, at(x, 1.3, 0.35));
    return car;
}

/// Along y at 10 m/s.
std::function<osg::Matrixd(double)> driving(double y, double z = 0) {
    return [=](double time) { return at(0.13, y + 10 * time, z); };
}

const osg::Vec3d kBackward(0, -1, 0);

} // namespace

TEST_SUITE("impacts") {
    TEST_CASE("a car on the road meets a house of the same mesh, once") {
        onEachStage([](Stage& stage) {
            stage.addFixed(facetedBox({-30, -30, -0.2}, {30, 40, 0}, stage.cells())
                               .append(facetedBox({-5, 0, 0}, {5, 8, 6}, stage.cells())));
            stage.addMover(boxCar(stage));
            for (const double rate : {10.0, 7.3}) {
                checkBlows(stage.play(driving(-10), 1.4, rate), {{0.8, kBackward, 10}});
                checkBlows(stage.play(driving(-10, -0.03), 1.4, rate, false), {{0.8, kBackward, 10}});
            }
        });
    }

    TEST_CASE("a car meets the wall of a closed garage from within") {
        onEachStage([](Stage& stage) {
            stage.addFixed(facetedBox({-5, 0, 0}, {5, 8, 6}, stage.cells()));
            stage.addMover(boxCar(stage));
            for (const double z : {0.1, 0.0, -0.02})
                checkBlows(stage.play(driving(3, z), 0.5, 20), {{0.3, kBackward, 10}});
        });
    }

    TEST_CASE("a shot that scrapes a kerb meets the wall behind it in the same step") {
        onEachStage([](Stage& stage) {
            stage.addFixed(facetedBox({-1, -0.2, -1}, {1, 0.2, -0.04}, stage.cells())
                               .append(facetedBox({-1, 0.5, -1}, {1, 0.52, 1}, stage.cells())));
            stage.addMover(facetedBox({-0.05, -0.05, -0.05}, {0.05, 0.05, 0.05}, stage.cells()));
            for (const double rate : {10.0, 60.0}) {
                checkBlows(stage.play([](double time) { return at(0, 60 * time - 3, 0); }, 0.1, rate),
                           {{2.75 / 60, kBackward, 60}, {3.45 / 60, kBackward, 60}});
            }
        });
    }

    TEST_CASE("a second wall is struck while the first still overlaps, and ploughing through either is no more") {
        for (const double thickness : {0.3, 0.0}) {
            for (const double height : {3.0, 1.0}) {
                onEachStage([&](Stage& stage) {
                    Soup site = facetedBox({-9, -9, -0.2}, {9, 19, 0}, stage.cells());
                    for (const double y : {0.0, 1.5})
                        site.append(facetedBox({-4, y, 0}, {4, y + thickness, height}, stage.cells()));
                    stage.addFixed(site);
                    stage.addMover(wheeledCar(stage));
                    checkBlows(stage.play(driving(-3.03, -0.02), 0.8, 20),
                               {{0.103, kBackward, 10}, {0.253, kBackward, 10}});
                });
            }
        }
    }

    TEST_CASE("tiles are no obstacle, whether they are one object or several, but a step is") {
        for (const bool separate : {false, true}) {
            for (const double sunk : {0.0, 0.03}) {
                CAPTURE(separate);
                CAPTURE(sunk);
                onEachStage([&](Stage& stage) {
                    Soup all;
                    for (unsigned tile = 0; tile < 8; ++tile) {
                        const Soup one = roadTile(stage, tile);
                        separate ? stage.addFixed(one) : void(all.append(one));
                    }
                    if (!separate) stage.addFixed(all);
                    stage.addMover(wheeledCar(stage));
                    checkBlows(stage.play(driving(-2.1, -sunk), 0.8, 10), {});
                    stage.addMover(boxCar(stage));
                    const std::vector<Stage::Blow> blows = stage.play(driving(-2.1, -sunk), 1, 10);
                    // Each of the two tiles of the step is an object that is struck.
                    checkBlows(blows, std::vector<ExpectedBlow>(separate ? 2 : 1, {0.81, kBackward, 10}));
                });
            }
        }
    }

    TEST_CASE("a faceted wheel rolls without impacts") {
        for (const double sunk : {0.0, 0.04}) {
            onEachStage([&](Stage& stage) {
                stage.addFixed(relief({-1, -1}, {1, 4}, 0.5, [](double, double) { return 0; }));
                stage.addMover(wheel(0.35, 0.2, stage.facets()));
                const auto rolling = [&](double time) {
                    return osg::Matrixd::rotate(-3 * time / 0.35, osg::X_AXIS) * at(0, 3 * time, 0.32 - sunk);
                };
                checkBlows(stage.play(rolling, 0.5, 30), {});
            });
        }
    }

    TEST_CASE("a body that lands exactly on a floor and stops has had an impact, and another if it then goes on") {
        onEachStage([](Stage& stage) {
            stage.addFixed(facetedBox({-9, -9, -3}, {9, 9, 0}, stage.cells()));
            stage.addMover(boxCar(stage));
            const auto landing = [](double time) {
                return at(0, 0, std::max(1 - 2 * time, 0.0) - std::max(time - 0.8, 0.0));
            };
            checkBlows(stage.play(landing, 0.8, 10), {{0.5, osg::Z_AXIS, 2}});
            checkBlows(stage.play(landing, 1.5, 10), {{0.5, osg::Z_AXIS, 2}, {0.8, osg::Z_AXIS, 1}});
        });
    }

    TEST_CASE("a second wheel that lands is an impact, at any forward speed, unless the floor is ground") {
        for (const double forward : {0.0, 30.0}) {
            onEachStage([&](Stage& stage) {
                const Soup floor = facetedBox({-9, -9, -1}, {9, 30, 0}, stage.cells());
                const auto settling = [&](double time) {
                    return at(0, 1.3, 0) * osg::Matrixd::rotate(std::max(0.1 - 0.2 * time, -0.01), osg::X_AXIS) *
                           at(0, forward * time, -0.0005);
                };
                Stage onGround = stage;
                const Soup car = wheeledCar(stage);
                stage.addFixed(floor);
                stage.addMover(car);
                const std::vector<Stage::Blow> blows = stage.play(settling, 0.7, 20);
                REQUIRE(blows.size() == 1);
                CHECK((near(blows[0].time, 0.499, 2e-3) && near(blows[0].speed, 0.52, 0.01)));
                CHECK(near(blows[0].normal, osg::Z_AXIS, 1e-3));

                onGround.addFixed(floor, {.ground = GroundOptions{.up = stage.up()}});
                onGround.addMover(car);
                checkBlows(onGround.play(settling, 0.7, 20), {});
            });
        }
    }

    TEST_CASE("ground is struck where it is steeper than its greatest slope") {
        onEachStage([](Stage& stage) {
            const double slope = osg::DegreesToRadians(20.0);
            const Soup hill =
                relief({-4, -6}, {4, 6}, 2, [&](double, double y) { return std::max(y, 0.0) * std::tan(slope); });
            stage.addMover(boxCar(stage));
            Stage gentle = stage;
            gentle.addFixed(hill, {.ground = GroundOptions{25, stage.up()}});
            checkBlows(gentle.play(driving(-3.3, -0.01), 0.3, 20), {});
            stage.addFixed(hill, {.ground = GroundOptions{15, stage.up()}});
            checkBlows(stage.play(driving(-3.3, -0.01), 0.3, 20),
                       {{0.13, {0, -std::sin(slope), std::cos(slope)}, 10 * std::sin(slope)}});
        });
    }

    TEST_CASE("a car drives over rolling terrain, and then hits a wall of the same mesh") {
        const auto height = [](double x, double y) {
            return y > 24 ? 0 : 0.3 * std::sin(y * osg::PI / 12) * std::sin(y * osg::PI / 12) * (1 + 0.1 * std::sin(x));
        };
        onEachStage([&](Stage& stage) {
            stage.addFixed(relief({-3, -3}, {3, 39}, 1.0 / stage.cells() + 0.5, height)
                               .append(facetedBox({-3, 32, -1}, {3, 32.4, 3}, stage.cells())));
            stage.addMover(wheeledCar(stage));
            const auto following = [&](double time) {
                const double rear = height(0, 10 * time - 1.3);
                const double front = height(0, 10 * time + 1.3);
                return osg::Matrixd::rotate(std::atan2(front - rear, 2.6), osg::X_AXIS) *
                       at(0, 10 * time, (front + rear) / 2 - 0.07);
            };
            checkBlows(stage.play(following, 3.1, 11), {{3, kBackward, 10}});
        });
    }

    TEST_CASE("a sweep ignores what it leaves or slides along, and stops at what it is driven into") {
        for (const double z : {0.0, -0.02}) {
            onEachStage([&](Stage& stage) {
                stage.addFixed(facetedBox({-9, -9, -1}, {9, 0, 0}, stage.cells()));
                stage.addFixed(facetedBox({-9, 0, -1}, {9, 9, 0}, stage.cells())
                                   .append(facetedBox({-5, 7, 0}, {5, 8, 3}, stage.cells())));
                stage.addMover(boxCar(stage));
                const auto sweep = [&](double fromY, const osg::Vec3d& by) {
                    const std::optional<Stage::Blow> blow =
                        stage.sweep(at(0, fromY, z), at(by.x(), fromY + by.y(), z + by.z()));
                    return blow ? std::vector{*blow} : std::vector<Stage::Blow>();
                };
                checkBlows(sweep(-5, {0, 0, 2}), {});
                checkBlows(sweep(-5, {1, 8, 0}), {});
                checkBlows(sweep(5, {0, -8, 0}), {});
                checkBlows(sweep(5, {3, 0, 0}), {});
                checkBlows(sweep(-5, {0, 20, 0}), {{0.5, kBackward, 20}});
                checkBlows(sweep(5, {0, 2, 0}), {{0, kBackward, 2}});
                checkBlows(sweep(-5, {0, 2, -0.1}), {{0, osg::Z_AXIS, 0.1}});
            });
        }
    }
}

} // namespace test
