#pragma once

#include <osg/BoundingBox>
#include <osg/Vec2d>

#include <string>
#include <vector>

namespace osgcollide::report {

/// A scene from above, with x to the right and y up.
struct PlanView {
    struct Place {
        osg::Vec3d point;
        bool isCollision;
    };

    std::vector<std::vector<osg::Vec3d>> routes;
    std::vector<std::vector<osg::Vec3d>> outlines; ///< Of scenery. They do not widen the view.
    std::vector<Place> places;                     ///< The worst first.
    std::size_t numbered = 0;                      ///< How many of those get their numbers.

    /// Nothing if it has neither routes nor places.
    std::string html(const std::string& lengthUnit) const;
};

} // namespace osgcollide::report
