#pragma once

#include "core/broadphase/BroadPhase.h"
#include "osgcollide/world/Object.h"

namespace osgcollide {

/// A world's objects, kept up with the scene graph and with the broad phase.
class ObjectTable {
public:
    /// These throw for an id that is stale.
    const Object& at(ObjectId id) const;
    Object& at(ObjectId id) { return const_cast<Object&>(std::as_const(*this).at(id)); }

    bool has(ObjectId id) const {
        return id.index < _objects.size() && _objects[id.index].alive && _objects[id.index].id == id;
    }
    const Object& operator[](std::uint32_t index) const { return _objects[index]; }
    std::span<const Object> all() const { return _objects; }
    std::size_t size() const { return _objects.size() - _free.size(); }
    /// Rises when an object comes or goes, and when something comes to be left out of one, or no longer is.
    std::uint64_t revision() const { return _revision; }
    bool anyContinuous() const { return _continuousCount > 0; }

    /// The node that the world is attached to, which settles which of a node's paths is meant. It may be null.
    const osg::observer_ptr<osg::Node>& root() const { return _root; }
    void setRoot(osg::Node* root) { _root = root; }

    ObjectId add(const osg::NodePath& path, bool followsMoves, const ObjectOptions& options, bool ownPartOnly = false);
    ObjectId add(const Mesh& mesh, const core::Affine& pose, const ObjectOptions& options);
    void remove(Object& object);
    void setOptions(Object& object, const ObjectOptions& options);
    void setIgnored(Object& a, Object& b, bool ignored);
    void setMesh(Object& object, Mesh mesh);

    /// After anything about the object has changed: updates its bounds, and has its pairs tested in the next step.
    void noteChange(Object& object);

    /// Reads all of an object's nodes now; as Subgraph::refresh.
    void refresh(Object& object, bool thoroughly);
    /// Reads the graph for all objects that are watched. Returns how many drawables have changed since the last call.
    std::size_t watch();

    /// Indices of the objects that have changed since the last `settle`. Some may have been removed since.
    std::span<const std::uint32_t> changed() const { return _changed; }
    /// Makes the present state the start of the next step.
    void settle();

    core::BroadPhase& broadPhase() { return _broadPhase; }
    const core::BroadPhase& broadPhase() const { return _broadPhase; }

private:
    Object& create(const ObjectOptions& options);
    void follow(Object& object, bool below, bool thoroughly);
    void catchUpInstances();

    std::vector<Object> _objects;
    std::vector<std::uint32_t> _free;
    std::vector<std::uint32_t> _changed;
    std::vector<std::uint32_t> _watched;
    bool _watchedIsStale = false;
    std::size_t _continuousCount = 0;
    std::uint64_t _revision = 0;
    osg::observer_ptr<osg::Node> _root;
    graph::Tracking _tracking;
    core::BroadPhase _broadPhase;
};

} // namespace osgcollide
