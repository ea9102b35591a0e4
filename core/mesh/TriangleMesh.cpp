#include "core/mesh/TriangleMesh.h"

#include "core/layouts/Published.h"
#include "core/support/Workers.h"

#include <numeric>

namespace osgcollide::core {

TriangleMesh::TriangleMesh(VertexSet vertices, std::span<const Face> faces, std::span<const std::uint32_t> numbers,
                           LayoutKind layout)
    : _vertices(std::move(vertices.offsets)), _origin(vertices.origin), _layoutKind(layout),
      _numberLimit(numbers.empty() ? static_cast<std::uint32_t>(faces.size()) : numbers.back() + 1) {
    _vertices.reserve(_vertices.size() + 1);
    _vertices.emplace_back(Vec3f::Zero());
    build(faces, numbers);
}

void TriangleMesh::build(std::span<const Face> faces, std::span<const std::uint32_t> numbers) {
    _size = static_cast<std::uint32_t>(faces.size());
    _published.reset();
    _places.reset();
    ++_buildCount;
    if (_layoutKind != LayoutKind::Wide && !empty()) {
        _faces = {faces.begin(), faces.end()};
        _numbers = {numbers.begin(), numbers.end()};
        _numbers.resize(_size);
        if (numbers.empty()) std::iota(_numbers.begin(), _numbers.end(), 0U);
        _builtCost = adopt(buildSkeleton(_layoutKind, _vertices, _faces, _numbers));
        return;
    }
    _numbers = buildTree(_vertices, faces, _tree);
    _faces = std::vector<Face>(_size);
    Workers::current().forStretches(_size, 1U << 14U, [&](std::size_t begin, std::size_t end) {
        for (std::size_t place = begin; place < end; ++place) {
            _faces[place] = faces[_numbers[place]];
            if (!numbers.empty()) _numbers[place] = numbers[_numbers[place]];
        }
    });
    _builtCost = fit();
}

double TriangleMesh::adopt(const Skeleton& skeleton) {
    _published = encodeAs(_layoutKind, skeleton);
    _tree.bounds = skeleton.boxOf(skeleton.root());
    return skeleton.cost();
}

double TriangleMesh::fit() {
    return _published ? adopt(Skeleton::of(*_published, _vertices, _faces)) : fitTree(_vertices.data(), _faces, _tree);
}

std::uint32_t TriangleMesh::placeOf(std::uint32_t number) const {
    if (number >= _numberLimit) return kNoIndex;
    return _places.get([&] {
        std::vector<std::uint32_t> places(_numberLimit, kNoIndex);
        for (std::uint32_t place = 0; place < _numbers.size(); ++place) {
            if (isOccupied(place)) places[_numbers[place]] = place;
        }
        return places;
    })[number];
}

void TriangleMesh::appendTriangles(const Affine& map, std::vector<Triangle>& triangles) const {
    for (std::uint32_t place = 0; place < _faces.size(); ++place) {
        if (isOccupied(place)) triangles.push_back(map(triangleAt(place)));
    }
}

const Topology& TriangleMesh::topology() const {
    return _topology.get([&] {
        std::vector<Triangle> triangles;
        appendTriangles({}, triangles);
        return Topology::of(triangles);
    });
}

const TreeDetail* TriangleMesh::detail(std::uint32_t worth) const {
    return _detail.getAfter(_size, worth,
                            [&] { return TreeDetail::of(_tree, _vertices, _faces, _numbers, _numberLimit); });
}

std::size_t TriangleMesh::totalBytes() const {
    const std::size_t lookups = _numbers.capacity() + (_places.peek() ? _numberLimit : 0);
    return sizeof(*this) + treeBytes() + _vertices.capacity() * sizeof(Vec3f) + _faces.capacity() * sizeof(Face) +
           lookups * sizeof(std::uint32_t);
}

} // namespace osgcollide::core
