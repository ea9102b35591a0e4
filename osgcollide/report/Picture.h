#pragma once

#include <osgcollide/World.h>

#include <osg/Vec2d>

namespace osgcollide::report {

/// An impact drawn with the world's own rays, so that no display is needed.
struct Picture {
    static constexpr int kWidth = 560;
    static constexpr int kHeight = 360;
    static constexpr const char* kColourA = "#f2711c";
    static constexpr const char* kColourB = "#18b6d9";

    std::string png;
    osg::Vec2d normalTip; ///< In pixels from the middle, where the point of contact is; y runs down.

    /// The world must be posed as at the impact. The two parts are coloured, and show through what hides them.
    static Picture of(const World& world, const ContactEvent& impact, bool antialiased);
};

} // namespace osgcollide::report
