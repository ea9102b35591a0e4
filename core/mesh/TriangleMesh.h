#pragma once

#include "core/geometry/Affine.h"

#include "core/mesh/Topology.h"
#include "core/mesh/TreeDetail.h"
#include "core/mesh/VertexSet.h"
#include "core/mesh/WideTree.h"
#include "core/support/Assert.h"
#include "core/support/Lazy.h"

#include <memory>

namespace osgcollide::core {

class Solid;
class TriangleMesh;

/// Immutable data that a higher layer derives from a mesh. The mesh replaces it after each edit, and knows no more of
/// it.
class MeshAttachment {
public:
    virtual ~MeshAttachment() = default;

    /// The data for the edited mesh, which is not empty. If `onlyMoved`, all leaf-order indices are as they were.
    virtual std::shared_ptr<const MeshAttachment> afterEdit(const TriangleMesh& mesh, bool onlyMoved) const = 0;
    virtual std::size_t bytes() const = 0;
};

/// Indexed triangles and their wide BVH.
///
/// A triangle has a TriangleId for life, and a LeafOrderIndex until the next edit. Removing a triangle may leave an
/// index vacant. Triangles are given in *vertex coordinates*, which leave out `origin()`.
class TriangleMesh {
public:
    TriangleMesh() = default;

    /// The faces must index finite vertices. `ids` must rise; if empty, they are 0, 1, 2...
    TriangleMesh(VertexSet vertices, std::span<const Face> faces, std::span<const TriangleId> ids = {});

    std::uint32_t size() const { return _size; }
    bool empty() const { return _size == 0; }
    const WideTree& tree() const { return _tree; }
    const Vec3& origin() const { return _origin; }

    /// One float after the last vertex is readable, for 4-lane loads.
    std::span<const Vec3f> vertices() const { return {_vertices.data(), _vertices.empty() ? 0 : _vertices.size() - 1}; }
    /// In leaf order, for the kernels. Vacant indices still have their removed faces, so other code uses faceAt.
    std::span<const Face> faces() const { return _faces; }

    /// With the origin added.
    Box bounds() const { return empty() ? Box() : _tree.bounds.cast<double>().translated(_origin); }
    /// Maps vertex coordinates to the coordinates that `pose` maps the mesh to.
    Affine vertexPose(const Affine& pose) const { return {pose.linear, pose(_origin)}; }

    bool isOccupied(LeafOrderIndex index) const {
        return raw(index) < _ids.size() && _ids[raw(index)] != kNoTriangleId;
    }
    /// kNoTriangleId for a vacant index.
    TriangleId idAt(LeafOrderIndex index) const { return _ids[raw(index)]; }
    /// kNoLeafOrderIndex if there is no such triangle.
    LeafOrderIndex indexOf(TriangleId id) const;
    /// One more than the highest id that has ever been used.
    std::uint32_t idLimit() const { return _idLimit; }

    const Face& faceAt(LeafOrderIndex index) const {
        OSGCOLLIDE_ASSERT(isOccupied(index));
        return _faces[raw(index)];
    }
    Triangle triangleAt(LeafOrderIndex index) const {
        const Face& face = faceAt(index);
        return {_vertices[face[0]].cast<double>(), _vertices[face[1]].cast<double>(),
                _vertices[face[2]].cast<double>()};
    }
    /// A corner of one of its present triangles. The mesh must not be empty.
    Vec3 anyCorner() const;

    /// Calls `visit` with the LeafOrderIndex of each triangle, in rising order.
    template <class Visit>
    void forEachTriangle(const Visit& visit) const {
        for (std::uint32_t index = 0; index < _ids.size(); ++index) {
            if (_ids[index] != kNoTriangleId) visit(LeafOrderIndex{index});
        }
    }
    /// All triangles, by rising id.
    std::vector<LeafOrderIndex> indicesInIdOrder() const;
    /// Appends all triangles, mapped from vertex coordinates by `map`.
    void appendTriangles(const Affine& map, std::vector<Triangle>& triangles) const;
    const Topology& topology() const;
    /// Where Solid::of keeps its result until the next edit.
    const Lazy<std::shared_ptr<const Solid>>& solidCache() const { return _solid; }

    /// Null until the mesh has been asked often enough, since its last edit, for the detail to be worth making. It
    /// changes the speed of queries only. `worth` is how many triangles' detail takes as long to make as the query
    /// saves.
    const TreeDetail* detail(std::uint32_t worth = 2000) const;
    /// For overlaps, which gain from it only on large, curved surfaces.
    const TreeDetail* detailIfCurved() const {
        const TreeDetail* known = _size < 8192 ? nullptr : detail(200);
        return known && known->isCurved ? known : nullptr;
    }

    /// Null if there is none, and always for an empty mesh.
    const std::shared_ptr<const MeshAttachment>& attachment() const { return _attachment; }
    void attach(std::shared_ptr<const MeshAttachment> attachment) { _attachment = std::move(attachment); }

    /// Of the wide BVH with its detail, made or not.
    std::size_t treeBytes() const { return _tree.nodes.size() * kBytesPerNode; }
    /// With the attachment.
    std::size_t totalBytes() const;
    /// How often the tree has been built from nothing.
    std::uint32_t buildCount() const { return _buildCount; }
    /// It rises with every edit.
    std::uint64_t editCount() const { return _editCount; }

    // Each edit refits the tree, and rebuilds it only if edits have spoiled it.

    /// For as many vertices as there are.
    void setVertices(std::span<const Vec3f> offsets, const Vec3& origin);
    /// For ids that exist.
    void removeTriangles(std::span<const TriangleId> ids);
    /// Replaces a triangle by three that meet at a new last vertex. One keeps its id, and the others take the
    /// next two unused ones.
    void splitTriangle(TriangleId id, const Vec3f& offset);

private:
    void build(std::span<const Face> faces, std::span<const TriangleId> ids);
    void rebuild();
    void refit(bool onlyMoved);
    ChildRef closeGaps(ChildRef ref);
    std::uint32_t depthOf(std::size_t node) const;

    std::vector<Vec3f> _vertices;
    std::vector<Face> _faces;
    std::vector<TriangleId> _ids; ///< In leaf order.
    Vec3 _origin = Vec3::Zero();
    WideTree _tree;
    std::shared_ptr<const MeshAttachment> _attachment;
    std::uint32_t _size = 0;
    std::uint32_t _idLimit = 0;
    std::uint32_t _buildCount = 0;
    std::uint64_t _editCount = 0;
    double _builtCost = 0;
    Lazy<std::vector<LeafOrderIndex>> _indices; ///< By id.
    Lazy<Topology> _topology;
    Lazy<std::shared_ptr<const Solid>> _solid;
    Lazy<TreeDetail> _detail;
};

} // namespace osgcollide::core
