#pragma once

#include "core/geometry/Affine.h"
#include "core/layouts/Layout.h"
#include "core/mesh/Topology.h"
#include "core/mesh/TreeDetail.h"
#include "core/mesh/VertexSet.h"
#include "core/mesh/WideTree.h"
#include "core/support/Lazy.h"

namespace osgcollide::core {

struct Skeleton;

/// Indexed triangles and their tree.
///
/// A triangle has a *number*, given by the caller and kept for life, and a *place* in the order of the tree's
/// runs, which edits may change. Triangles are given in *vertex coordinates*, which leave out `origin()`.
class TriangleMesh {
public:
    TriangleMesh() = default;

    /// The faces must index finite vertices. `numbers` must rise; if empty, they are 0, 1, 2...
    TriangleMesh(VertexSet vertices, std::span<const Face> faces, std::span<const std::uint32_t> numbers = {},
                 LayoutKind layout = LayoutKind::Wide);

    std::uint32_t size() const { return _size; }
    bool empty() const { return _size == 0; }
    LayoutKind layoutKind() const { return _layoutKind; }
    /// Null if the mesh is empty, or its tree is the wide one.
    const std::shared_ptr<const Layout>& publishedLayout() const { return _published; }
    /// With a published layout, it has only its bounds.
    const WideTree& tree() const { return _tree; }
    const Vec3& origin() const { return _origin; }

    /// One float after the last vertex is readable, for 4-lane loads.
    std::span<const Vec3f> vertices() const { return {_vertices.data(), _vertices.empty() ? 0 : _vertices.size() - 1}; }
    /// By place. Places that edits have vacated are included.
    std::span<const Face> faces() const { return _faces; }

    /// With the origin added.
    Box bounds() const { return empty() ? Box() : _tree.bounds.cast<double>().translated(_origin); }
    /// Maps vertex coordinates to the coordinates that `pose` maps the mesh to.
    Affine vertexPose(const Affine& pose) const { return {pose.linear, pose(_origin)}; }

    bool isOccupied(std::uint32_t place) const { return place < _numbers.size() && _numbers[place] != kNoIndex; }
    std::uint32_t numberAt(std::uint32_t place) const { return _numbers[place]; }
    /// kNoIndex if there is no such triangle.
    std::uint32_t placeOf(std::uint32_t number) const;
    std::uint32_t numberLimit() const { return _numberLimit; }

    Triangle triangleAt(std::uint32_t place) const {
        const Face& face = _faces[place];
        return {_vertices[face[0]].cast<double>(), _vertices[face[1]].cast<double>(),
                _vertices[face[2]].cast<double>()};
    }
    /// Appends all triangles, mapped from vertex coordinates by `map`.
    void appendTriangles(const Affine& map, std::vector<Triangle>& triangles) const;
    const Topology& topology() const;

    /// Null until the mesh has been asked often enough, since its last edit, for the detail to be worth making. It
    /// changes the speed of queries only. `worth` is how many triangles' detail takes as long to make as the query
    /// saves.
    const TreeDetail* detail(std::uint32_t worth = 2000) const;
    /// For overlaps, which gain from it only on large, curved surfaces.
    const TreeDetail* detailIfCurved() const {
        const TreeDetail* known = _size < 8192 ? nullptr : detail(200);
        return known && known->isCurved ? known : nullptr;
    }

    /// With the detail, made or not.
    std::size_t treeBytes() const { return _published ? _published->bytes() : _tree.nodes.size() * kBytesPerNode; }
    std::size_t totalBytes() const;
    /// How often the tree has been built from nothing.
    std::uint32_t buildCount() const { return _buildCount; }

    // Each edit refits the tree, and rebuilds it only if edits have spoiled it. A published layout is also rebuilt when
    // triangles come or go.

    /// For as many vertices as there are.
    void setVertices(std::span<const Vec3f> offsets, const Vec3& origin);
    /// For numbers that exist.
    void removeTriangles(std::span<const std::uint32_t> numbers);
    /// Replaces a triangle by three that meet at a new last vertex. One keeps its number, and the others take the
    /// next two unused ones.
    void splitTriangle(std::uint32_t number, const Vec3f& offset);

private:
    void build(std::span<const Face> faces, std::span<const std::uint32_t> numbers);
    /// These return the tree's cost.
    double adopt(const Skeleton& skeleton);
    double fit();
    void rebuild();
    void refit();
    ChildRef closeGaps(ChildRef ref);
    std::uint32_t depthOf(std::size_t node) const;

    std::vector<Vec3f> _vertices;
    std::vector<Face> _faces;
    std::vector<std::uint32_t> _numbers;
    Vec3 _origin = Vec3::Zero();
    WideTree _tree;
    std::shared_ptr<const Layout> _published;
    LayoutKind _layoutKind = LayoutKind::Wide;
    std::uint32_t _size = 0;
    std::uint32_t _numberLimit = 0;
    std::uint32_t _buildCount = 0;
    double _builtCost = 0;
    Lazy<std::vector<std::uint32_t>> _places;
    Lazy<Topology> _topology;
    Lazy<TreeDetail> _detail;
};

} // namespace osgcollide::core
