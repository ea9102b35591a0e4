#include "core/mesh/TriangleMesh.h"

#include "core/support/Workers.h"

namespace osgcollide::core {

TriangleMesh::TriangleMesh(VertexSet vertices, std::span<const Face> faces, std::span<const TriangleId> ids)
    : _vertices(std::move(vertices.offsets)), _origin(vertices.origin),
      _idLimit(ids.empty() ? static_cast<std::uint32_t>(faces.size()) : raw(ids.back()) + 1) {
    _vertices.reserve(_vertices.size() + 1);
    _vertices.emplace_back(Vec3f::Zero());
    build(faces, ids);
}

void TriangleMesh::build(std::span<const Face> faces, std::span<const TriangleId> ids) {
    _size = static_cast<std::uint32_t>(faces.size());
    _indices.reset();
    ++_buildCount;
    _ids = buildTree(_vertices, faces, _tree);
    _faces = std::vector<Face>(_size);
    Workers::current().forRanges(_size, 1U << 14U, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            const std::uint32_t given = raw(_ids[index]);
            _faces[index] = faces[given];
            if (!ids.empty()) _ids[index] = ids[given];
        }
    });
    _builtCost = fitTree(_vertices.data(), _faces, _tree);
}

LeafOrderIndex TriangleMesh::indexOf(TriangleId id) const {
    if (raw(id) >= _idLimit) return kNoLeafOrderIndex;
    return _indices.get([&] {
        std::vector<LeafOrderIndex> indices(_idLimit, kNoLeafOrderIndex);
        forEachTriangle([&](LeafOrderIndex index) { indices[raw(idAt(index))] = index; });
        return indices;
    })[raw(id)];
}

Vec3 TriangleMesh::anyCorner() const {
    if (isOccupied(LeafOrderIndex{0})) return triangleAt(LeafOrderIndex{0})[0];
    ChildRef first = _tree.child(kRootChild);
    while (first > 0) first = _tree.nodes[first].children[0];
    return triangleAt(leafTriangle(first, 0))[0];
}

std::vector<LeafOrderIndex> TriangleMesh::indicesInIdOrder() const {
    std::vector<LeafOrderIndex> indices(_idLimit, kNoLeafOrderIndex);
    forEachTriangle([&](LeafOrderIndex index) { indices[raw(idAt(index))] = index; });
    std::erase(indices, kNoLeafOrderIndex);
    return indices;
}

void TriangleMesh::appendTriangles(const Affine& map, std::vector<Triangle>& triangles) const {
    forEachTriangle([&](LeafOrderIndex index) { triangles.push_back(map(triangleAt(index))); });
}

const Topology& TriangleMesh::topology() const {
    return _topology.get([&] {
        std::vector<Triangle> triangles;
        appendTriangles({}, triangles);
        return Topology::of(triangles);
    });
}

const TreeDetail* TriangleMesh::detail(std::uint32_t worth) const {
    return _detail.getAfter(_size, worth, [&] { return TreeDetail::of(_tree, _vertices, _faces, _ids, _idLimit); });
}

std::size_t TriangleMesh::totalBytes() const {
    const std::size_t lookups = _ids.capacity() + (_indices.peek() ? _idLimit : 0);
    return sizeof(*this) + treeBytes() + _vertices.capacity() * sizeof(Vec3f) + _faces.capacity() * sizeof(Face) +
           lookups * sizeof(std::uint32_t) + (_attachment ? _attachment->bytes() : 0);
}

} // namespace osgcollide::core
