#pragma once

#include "osgcollide/overlay/Clock.h"
#include "osgcollide/overlay/Grip.h"

#include <osg/View>
#include <osgGA/GUIEventAdapter>

#include <utility>

namespace osgcollide::overlay {

/// What the user has asked to see.
struct Choices {
    bool help = false;
    bool octree = false;
    unsigned treeDepth = 0; ///< 0 for no boxes; 1 for the roots'.
    std::optional<SurfaceRef> picked;
};

/// The keys and the mouse.
class Controls {
public:
    explicit Controls(World& world) : _world(world), _grip(world) {}

    /// Returns whether the event is used up, and should not also move the camera.
    bool handle(const osgGA::GUIEventAdapter& event, osg::View& view);

    const Choices& choices() const { return _choices; }
    Clock& clock() { return _clock; }
    const Clock& clock() const { return _clock; }
    /// Adds lines to the help.
    void setMoreHelp(std::string lines) { _moreHelp = std::move(lines); }
    /// Whether anything has changed since the last call.
    bool takeChanged() { return std::exchange(_changed, false); }

    std::string helpText() const;

private:
    struct Drag {
        osg::Vec3d held; ///< The point of the object that is under the pointer.
        osg::Vec2d pointer;
        bool turning;
    };

    bool handleKey(int key);
    bool press(const osgGA::GUIEventAdapter& event, const osg::Camera& camera);
    void drag(const osgGA::GUIEventAdapter& event, const osg::Camera& camera);
    std::optional<WorldRayHit> under(const osgGA::GUIEventAdapter& event, const osg::Camera& camera) const;

    World& _world;
    Grip _grip;
    Clock _clock;
    Choices _choices;
    std::string _moreHelp;
    bool _changed = true;
    std::optional<osg::Vec2f> _pressedAt; ///< While a press may still be a click.
    std::optional<Drag> _drag;
};

} // namespace osgcollide::overlay
