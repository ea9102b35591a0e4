// Narrow passages for the planner's tests and its benchmark. Each part is a union of boxes, about a unit in radius.

#pragma once

#include <osg/BoundingBox>
#include <osg/Matrixd>

#include <string>
#include <vector>

namespace passages {

using Boxes = std::vector<osg::BoundingBoxd>;

struct Passage {
    std::string name;
    Boxes mover;
    Boxes still;
    osg::Vec3d goal; ///< An offset outside.
};

/// A room whose roof has a hatch of these half sizes.
inline Boxes roomWithHatch(double half, double hatchX, double hatchY) {
    const double out = half + 0.2;
    return {{-out, -out, -out, out, out, -half},      {-out, -out, -half, -half, out, half},
            {half, -out, -half, out, out, half},      {-half, -out, -half, half, -half, half},
            {-half, half, -half, half, out, half},    {-out, -out, half, -hatchX, out, out},
            {hatchX, -out, half, out, out, out},      {-hatchX, -out, half, hatchX, -hatchY, out},
            {-hatchX, hatchY, half, hatchX, out, out}};
}

/// It must stand on its end, with 4% of play.
inline Passage crate() {
    return {
        "a crate through a hatch", {{-0.9, -0.5, -0.3, 0.9, 0.5, 0.3}}, roomWithHatch(1.5, 0.52, 0.312), {0, 0, 3.2}};
}

/// Each of its two bends must be turned through the hole.
inline Passage crank() {
    return {"a crank through a hole",
            {{-0.9, -0.1, 0.3, -0.1, 0.1, 0.5}, {-0.1, -0.1, -0.5, 0.1, 0.1, 0.5}, {0.1, -0.1, -0.5, 0.9, 0.1, -0.3}},
            roomWithHatch(1.5, 0.23, 0.13),
            {0, 0, 3.2}};
}

/// Two square links, each with a gap, which must be brought together. The gaps are 5% wider than the bars.
inline Passage links() {
    const Boxes flat{{-1, -1, -0.15, 1, -0.7, 0.15},
                     {-1, 0.7, -0.15, 1, 1, 0.15},
                     {0.7, -0.7, -0.15, 1, 0.7, 0.15},
                     {-1, -0.7, -0.15, -0.7, -0.1575, 0.15},
                     {-1, 0.1575, -0.15, -0.7, 0.7, 0.15}};
    Boxes upright;
    for (const osg::BoundingBoxd& bar : flat)
        upright.emplace_back(0.9 - bar.xMax(), bar.zMin(), bar.yMin(), 0.9 - bar.xMin(), bar.zMax(), bar.yMax());
    return {"two open links", flat, upright, {-2, 0, 0}};
}

inline std::vector<Passage> all() {
    return {crate(), crank(), links()};
}

} // namespace passages
