#pragma once

#include <osgcollide/World.h>

#include <osg/Vec2d>

namespace osgcollide::report {

/// Two parts, and the place between them that matters.
struct Subject {
    struct Side {
        ObjectId object;
        Part part;
        std::string label;
    };

    std::array<Side, 2> sides;
    osg::Vec3d point;
    osg::Vec3d normal;                                 ///< Zero for none.
    std::vector<std::array<osg::Vec3d, 2>> curve = {}; ///< Where the two intersect.
    double widening = 1;                               ///< Of the view, for more of the surroundings.
};

using PixelSegments = std::vector<std::array<osg::Vec2d, 2>>;

/// A subject drawn in software from the world's own triangles, so that no display is needed.
struct Picture {
    std::string png;
    osg::Vec2d normalTip; ///< In pixels from the middle, where the point of contact is; y runs down.
    PixelSegments curve;  ///< From the top left.

    /// The two parts are coloured, and show through what hides them.
    static Picture of(const World& world, const Subject& subject, bool antialiased);
};

} // namespace osgcollide::report
