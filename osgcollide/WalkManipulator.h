#pragma once

#include <osgcollide/World.h>

#include <osgGA/FirstPersonManipulator>

namespace osgcollide {

/// The defaults suit a person in a scene in metres.
struct WalkOptions {
    /// A flying camera is a sphere that goes where it looks. A walking one is a capsule that stands on the ground.
    bool flies = false;
    double radius = 0.3;
    double eyeHeight = 1.7;
    double stepHeight = 0.3;
    double speed = 3; ///< In lengths a second. Shift makes it four times as much.
    GroundOptions ground = {45};
    QueryFilter filter = {};
};

/// A first-person camera that slides along walls instead of passing through them.
///
/// The arrow keys move it, and Page Up and Page Down too if it flies. The mouse turns it, and its wheel moves it. A
/// walker falls to the ground below it, and hovers where there is none. It keeps the world alive, but does not step it.
class OSGCOLLIDE_API WalkManipulator : public osgGA::FirstPersonManipulator {
public:
    explicit WalkManipulator(const World& world, const WalkOptions& options = {});

    using osgGA::FirstPersonManipulator::handle;
    bool handle(const osgGA::GUIEventAdapter& event, osgGA::GUIActionAdapter& actions) override;

private:
    OSGCOLLIDE_HIDDEN osg::Vec3d wishedVelocity() const;
    OSGCOLLIDE_HIDDEN void moveFrom(const osg::Vec3d& eye, osg::Vec3d move, double seconds);

    osg::ref_ptr<const World> _world;
    WalkOptions _options;
    std::vector<int> _held;
    std::optional<double> _lastFrameTime;
    double _fallingSpeed = 0;
};

} // namespace osgcollide
