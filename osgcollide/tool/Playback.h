#pragma once

#include "osgcollide/tool/Commands.h"

#include <osgcollide/osgcollide.h>

#include <osgUtil/UpdateVisitor>

namespace osgcollide::tool {

struct FrameEvent {
    unsigned frame;
    ContactEvent event;
};

/// A scene in a world of its own, played frame by frame without a window.
class Playback {
public:
    explicit Playback(const RunRequest& request);

    unsigned frameCount() const { return _frameCount; }
    double timeOf(unsigned frame) const { return frame / _rate; }
    const World& world() const { return *_world; }

    /// Moves the scene to the time and steps the world. What is newly left out of an object is warned of.
    void playTo(double time);

private:
    void warnOfNewOmissions();

    Scene _scene;
    double _rate;
    unsigned _frameCount = 0;
    osg::ref_ptr<World> _world;
    std::vector<ObjectId> _objects;
    std::vector<std::size_t> _omissionCounts; ///< The most that each object has had.
    osg::ref_ptr<osg::FrameStamp> _stamp = new osg::FrameStamp;
    osgUtil::UpdateVisitor _update;
};

} // namespace osgcollide::tool
