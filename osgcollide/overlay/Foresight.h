#pragma once

#include <osg/Vec3d>

#include <array>
#include <string>
#include <vector>

namespace osgcollide::overlay {

/// An impact, or the closest moment of an encounter.
struct Moment {
    double time;
    std::array<std::uint32_t, 2> objects; ///< By their indices in the scene.
    std::array<osg::Vec3d, 2> points;
    bool isImpact;
    std::string text;
};

/// Plays a scene ahead of the viewer, on the viewer's own nodes. The next update traversal puts those back.
class Foresight {
public:
    virtual ~Foresight() = default;

    virtual double duration() const = 0;
    /// Goes on for about so many seconds of the wall's clock.
    virtual void work(double seconds) = 0;
    /// Up to which time of the scene it has looked. It is infinite once it is done.
    virtual double reached() const = 0;
    /// By time.
    virtual const std::vector<Moment>& moments() const = 0;
};

} // namespace osgcollide::overlay
