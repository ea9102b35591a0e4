#pragma once

#include "osgcollide/World.h"

#include <osg/Transform>

#include <map>

namespace osgcollide::overlay {

/// Moves objects for the user's hand, whether they were placed by hand or follow the graph.
class Grip {
public:
    explicit Grip(World& world) : _world(world) {}

    /// Applies `change` to the object's pose, in world space. Its transform's own animation is suspended, and an
    /// object that has no transform to itself is given one.
    void move(ObjectId object, const osg::Matrixd& change);

    /// Puts all that was moved back, and lets it be animated again.
    void putBack();

private:
    struct Taken {
        osg::Matrixd before; ///< Of the transform, or the pose of an object that was placed by hand.
        osg::observer_ptr<osg::Node> transform;
        osg::ref_ptr<osg::Callback> animation;
    };

    World& _world;
    std::map<ObjectId, Taken> _taken;
};

} // namespace osgcollide::overlay
