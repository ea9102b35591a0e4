#include "osgcollide/files/formats/PolygonMesh.h"

#include "core/geometry/Polygon.h"
#include "osgcollide/Error.h"

#include <string>

namespace osgcollide {
namespace {

template <class Value>
void copyIfThere(const std::vector<Value>& source, std::uint32_t index, std::vector<Value>& target) {
    if (index < source.size()) target.push_back(source[index]);
}

void addTriangle(PolygonMesh& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    for (const std::uint32_t index : {a, b, c}) {
        checkIndex(mesh, index);
        mesh.triangles.push_back(index);
    }
}

} // namespace

void checkIndex(const PolygonMesh& mesh, std::uint32_t index) {
    if (index >= mesh.positions.size())
        throw Error("a face has an index that is out of range: it asks for vertex " + std::to_string(index + 1ULL) +
                    " of " + std::to_string(mesh.positions.size()));
}

void addFace(PolygonMesh& mesh, std::span<const std::uint32_t> corners,
             std::span<const std::vector<std::uint32_t>> holes) {
    if (corners.size() < 3 || (corners.size() == 3 && holes.empty())) return addFan(mesh, corners);
    std::vector<std::uint32_t> all(corners.begin(), corners.end());
    std::vector<std::uint32_t> holeStarts;
    for (const std::vector<std::uint32_t>& hole : holes) {
        if (hole.size() < 3) continue;
        holeStarts.push_back(static_cast<std::uint32_t>(all.size()));
        all.insert(all.end(), hole.begin(), hole.end());
    }
    std::vector<core::Vec3> points;
    for (const std::uint32_t index : all) {
        checkIndex(mesh, index);
        if (!points.emplace_back(mesh.positions[index].ptr()).allFinite()) return addFan(mesh, corners);
    }
    for (const auto& [a, b, c] : core::triangulate(points, holeStarts)) addTriangle(mesh, all[a], all[b], all[c]);
}

void addFan(PolygonMesh& mesh, std::span<const std::uint32_t> corners) {
    for (std::size_t last = 2; last < corners.size(); ++last)
        addTriangle(mesh, corners[0], corners[last - 1], corners[last]);
}

void addStrip(PolygonMesh& mesh, std::span<const std::uint32_t> corners) {
    for (std::size_t first = 0; first + 2 < corners.size(); ++first) {
        const std::uint32_t a = corners[first];
        const std::uint32_t b = corners[first + 1 + first % 2];
        const std::uint32_t c = corners[first + 2 - first % 2];
        if (a != b && b != c && c != a) addTriangle(mesh, a, b, c);
    }
}

void addPolyline(PolygonMesh& mesh, std::span<const std::uint32_t> corners) {
    for (const std::uint32_t index : corners) checkIndex(mesh, index);
    for (std::size_t end = 1; end < corners.size(); ++end)
        mesh.lines.insert(mesh.lines.end(), {corners[end - 1], corners[end]});
}

std::size_t CornerTable::Hash::operator()(const Corner& corner) const {
    return corner[Position] + 0x9e3779b9ULL * corner[Normal] + 0x85ebca6bULL * corner[TextureCoordinate] +
           corner[Colour];
}

std::uint32_t CornerTable::vertexOf(const Corner& corner) {
    const auto [entry, isNew] = _vertices.try_emplace(corner, static_cast<std::uint32_t>(_mesh.positions.size()));
    if (isNew) {
        checkIndex(_source, corner[Position]);
        _mesh.positions.push_back(_source.positions[corner[Position]]);
        copyIfThere(_source.normals, corner[Normal], _mesh.normals);
        copyIfThere(_source.textureCoordinates, corner[TextureCoordinate], _mesh.textureCoordinates);
        copyIfThere(_source.colours, corner[Colour], _mesh.colours);
    }
    return entry->second;
}

} // namespace osgcollide
