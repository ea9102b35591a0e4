#pragma once

#include "core/scene/SceneQueries.h"
#include "osgcollide/world/Generations.h"
#include "osgcollide/world/Object.h"

#include <utility>

namespace osgcollide {

/// A world's objects. It reads their nodes, and pushes their bodies and poses into a core::Scene, in which an object's
/// index is its BodyId.
///
/// Whatever it reads of an object it enters in a graph::WatchList, and it reads that again only when the list has
/// marked it. What the list cannot watch stays marked, and so is read in every step.
class ObjectTable {
public:
    explicit ObjectTable(bool hooksTiles) { _tracking.hooksTiles = hooksTiles; }

    /// These throw for an id that is null, stale or another world's.
    const Object& at(ObjectId id) const;
    Object& at(ObjectId id) { return const_cast<Object&>(std::as_const(*this).at(id)); }
    /// This one also throws for an object that follows the graph.
    Object& placedByHand(ObjectId id);
    const core::PlacedBody& bodyAt(ObjectId id) const { return scene()[at(id).id.index]; }

    bool has(ObjectId id) const {
        return id.index < _objects.size() && _objects[id.index].alive && _objects[id.index].id == id;
    }
    bool isPlacedByHand(ObjectId id) const {
        return id && id.index < _handGenerations.size() && _handGenerations[id.index] == id.generation;
    }
    /// Throws if the filter excludes another world's object. One that has been removed excludes nothing.
    core::BodyFilter checkedFilter(const QueryFilter& filter) const {
        if (has(filter.exclude)) return {filter.mask, filter.exclude.index};
        if (filter.exclude) refuseIfForeign(filter.exclude);
        return {filter.mask};
    }

    const Object& operator[](std::uint32_t index) const { return _objects[index]; }
    std::vector<ObjectId> idsOf(std::span<const core::BodyId> bodies) const;
    std::span<const Object> all() const { return _objects; }
    std::size_t size() const { return _objects.size() - _free.size(); }
    /// Rises when an object comes or goes, and when something comes to be left out of one, or no longer is.
    std::uint64_t revision() const { return _revision; }
    /// The indices of the objects that have a manifold margin.
    std::span<const std::uint32_t> withManifolds() const { return _withManifolds; }
    bool anyContinuous() const { return _continuousCount > 0; }

    /// The node that the world is attached to, which settles which of a node's paths is meant. It may be null.
    const osg::observer_ptr<osg::Node>& root() const { return _root; }
    void setRoot(osg::Node* root) { _root = root; }

    core::Scene& scene() { return *_scene; }
    const core::Scene& scene() const { return *_scene; }
    /// For a table with no objects yet: it is to keep their bodies in this empty scene. The scene's owner relies
    /// on their shapes, so static objects do not follow their tiles.
    void useScene(std::shared_ptr<core::Scene> scene) {
        _scene = std::move(scene);
        _followsTiles = _tracking.hooksTiles = false;
    }

    ObjectId add(const graph::ObservedPath& path, bool followsMoves, const ObjectOptions& options,
                 bool ownPartOnly = false);
    ObjectId add(const Mesh& mesh, const core::Affine& pose, const ObjectOptions& options);
    /// See World::prepare.
    void prepare(osg::Node& node, const MeshOptions& options) const;
    void remove(Object& object);
    void setOptions(Object& object, const ObjectOptions& options);
    void setIgnored(Object& a, Object& b, bool ignored);
    void setMesh(Object& object, Mesh mesh);

    /// After anything about the object has changed: tells the scene, which has its pairs tested in the next step.
    void noteChange(const Object& object);

    /// Reads all of an object's nodes now, as Subgraph::refresh does.
    void refresh(Object& object, bool thoroughly);
    /// Catches up with all that has changed in the graph. Returns how many drawables have changed since the last call.
    std::size_t syncWithGraph();
    /// Makes a jump of each change that a looping path has made by wrapping. If only a part's path has, its object is
    /// still swept.
    void teleportWrapped();
    /// Makes the present state the start of the next step.
    void settle();

private:
    void refuseIfForeign(ObjectId id) const;
    Object& create(const ObjectOptions& options);
    void countOptions(const Object& object);
    void uncountOptions(const Object& object);
    void push(const Object& object, const core::Affine& pose);
    bool readPath(Object& object, graph::PinnedTop& top);
    bool readSubgraph(Object& object, bool thoroughly);
    void changeWatch(const Object& object, const ObjectOptions& options);
    void watchPath(const Object& object);
    void watchSubgraph(const Object& object);
    void watchAfterReading(const Object& object, bool readBelow);
    void sync(Object& object, graph::WatchList::Marks marks, graph::PinnedTop& top);
    void applyMoves(const graph::WatchList::Moves& moves);
    void catchUpInstances();

    std::vector<Object> _objects;
    std::vector<std::uint32_t> _free;
    // These two repeat, by index and close together, what a move needs of an object.
    std::vector<std::uint32_t> _handGenerations; ///< 0 unless it is placed by hand.
    std::vector<std::span<core::Affine>> _chains;
    std::vector<std::uint32_t> _reshaped; ///< Those whose pieces may have moved since the last `settle`.
    std::vector<std::uint32_t> _withManifolds;
    bool _followsTiles = true;
    std::size_t _continuousCount = 0;
    std::uint64_t _revision = 0;
    Generations _generations;
    osg::observer_ptr<osg::Node> _root;
    graph::Tracking _tracking;
    graph::WatchList _watchList;
    std::vector<graph::Dependency> _dependencies;
    std::shared_ptr<core::Scene> _scene = std::make_shared<core::Scene>();
};

} // namespace osgcollide
