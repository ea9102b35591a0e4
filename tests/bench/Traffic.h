#pragma once

#include "tests/bench/Models.h"

namespace bench {

/// Things that go straight, and turn back at the walls of a box.
class Traffic {
public:
    /// Each goes up to `speed` a frame, along the axes on which `side` is not zero.
    Traffic(std::size_t count, const osg::Vec3d& side, double speed) : _side(side) {
        Random random(11);
        for (std::size_t index = 0; index < count; ++index) {
            osg::Vec3d heading = randomDirection(random);
            if (side.z() == 0) heading.z() = 0;
            velocities.push_back(heading * (uniform(random, 0.2, 1) * speed / heading.length()));
            places.push_back(
                osg::componentMultiply(side, {uniform(random, 0, 1), uniform(random, 0, 1), uniform(random, 0, 1)}));
        }
    }

    /// Moves the first so many.
    void advance(std::size_t movers) {
        for (std::size_t index = 0; index < movers; ++index) {
            places[index] += velocities[index];
            for (int axis = 0; axis < 3; ++axis) {
                if (places[index][axis] < 0 || places[index][axis] > _side[axis]) velocities[index][axis] *= -1;
            }
        }
    }

    std::vector<osg::Vec3d> places;
    std::vector<osg::Vec3d> velocities;

private:
    osg::Vec3d _side;
};

} // namespace bench
