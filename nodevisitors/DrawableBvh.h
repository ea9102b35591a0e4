#pragma once

#include "core/mesh/TriangleMesh.h"
#include "core/reference/LayoutKind.h"
#include "nodevisitors/DrawableTriangles.h"
#include "nodevisitors/NodeStamps.h"

#include <osg/Array>
#include <osg/PrimitiveSet>
#include <osg/observer_ptr>

#include <map>
#include <memory>
#include <mutex>

namespace osgcollide::graph {

/// A drawable's triangles under their BVH, shared by all its instances.
///
/// It keeps a stamp of the drawable's position array and primitive sets, which a refresh compares without reading any
/// vertex. If only the positions have changed, the BVH is refitted. If the faces have changed, it is built again.
class DrawableBvh {
public:
    DrawableBvh(osg::Drawable& drawable, const PrimitiveRestart& restart, core::LayoutKind layout);

    /// Refits or rebuilds if the drawable's arrays have been replaced, resized or dirtied; or, if `evenIfClean`,
    /// if their contents differ. Returns whether the mesh changed. The caller keeps the drawable alive.
    bool refresh(bool evenIfClean);

    /// A refit keeps the object. A rebuild makes another, since what is cached for a mesh relies on its edit count.
    const std::shared_ptr<core::TriangleMesh>& mesh() const { return _mesh; }
    const osg::observer_ptr<osg::Drawable>& drawable() const { return _drawable; }
    const std::vector<Omitted>& omitted() const { return _omitted; }

    /// Rises with every change of the mesh.
    std::uint64_t revision() const { return _revision; }
    /// Rises when what is omitted changes, and when the mesh is another.
    std::uint64_t listingRevision() const { return _listingRevision; }

private:
    /// The array is held, so that another cannot take its address.
    struct HeldStamp {
        DataStamp stamp;
        osg::ref_ptr<const osg::BufferData> data;

        /// Returns whether it differs.
        bool renew(const DataStamp& now);
    };

    bool restampPrimitives(const osg::Geometry& geometry);
    bool setVertices(const core::VertexSet& vertices);
    bool hasFacesOf(const DrawableTriangles& triangles) const;
    bool reread(osg::Drawable& drawable);

    osg::observer_ptr<osg::Drawable> _drawable;
    PrimitiveRestart _restart;
    core::LayoutKind _layout;
    HeldStamp _positions;
    std::vector<HeldStamp> _primitives;
    std::shared_ptr<core::TriangleMesh> _mesh = std::make_shared<core::TriangleMesh>();
    std::vector<Omitted> _omitted;
    bool _facesDependOnPositions = false;
    std::uint64_t _revision = 0;
    std::uint64_t _listingRevision = 0;
};

/// Hands out one DrawableBvh for each drawable and layout, for as long as someone holds it. It is safe from several
/// threads, and none waits for another's build.
class DrawableBvhCache {
public:
    std::shared_ptr<DrawableBvh> get(osg::Drawable& drawable, const PrimitiveRestart& restart, core::LayoutKind layout);

    /// Builds a BVH ahead of its use, with all that its first queries would add, and holds it while the drawable lasts.
    void prepare(osg::Drawable& drawable, const PrimitiveRestart& restart, core::LayoutKind layout);
    /// Lets go of the prepared BVHs whose drawables are gone. The thread that prepares calls it, and so frees them.
    void dropUnwanted();

private:
    using Key = std::tuple<osg::Drawable*, PrimitiveRestart, core::LayoutKind>;

    std::shared_ptr<DrawableBvh> find(const Key& key);
    void insert(const Key& key, const std::shared_ptr<DrawableBvh>& bvh);

    std::mutex _mutex;
    std::map<Key, std::weak_ptr<DrawableBvh>> _bvhs;
    std::size_t _sizeAfterTidying = 0;
    std::mutex _preparedMutex;
    std::vector<std::shared_ptr<DrawableBvh>> _prepared;
};

} // namespace osgcollide::graph
