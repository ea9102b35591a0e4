// A mesh as a reader collects it, in double precision, before it becomes OSG's geometry.
#pragma once

#include <osg/Vec2f>
#include <osg/Vec3d>
#include <osg/Vec4f>

#include <array>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

namespace osgcollide {

struct PolygonMesh {
    std::vector<osg::Vec3d> positions = {};
    // Each of these counts only if it has an entry for every position.
    std::vector<osg::Vec3f> normals = {};
    std::vector<osg::Vec2f> textureCoordinates = {};
    std::vector<osg::Vec4f> colours = {};
    // Indices, in threes, twos and ones. Lines and points are only drawn.
    std::vector<std::uint32_t> triangles = {};
    std::vector<std::uint32_t> lines = {};
    std::vector<std::uint32_t> points = {};
};

/// Throws Error unless the mesh has that vertex.
void checkIndex(const PolygonMesh& mesh, std::uint32_t index);

// These throw Error for an index that is out of range.

/// The face may be concave, bent or crossing itself. It gives two triangles fewer than it has corners, and each hole
/// adds two more than it has.
void addFace(PolygonMesh& mesh, std::span<const std::uint32_t> corners,
             std::span<const std::vector<std::uint32_t>> holes = {});
void addFan(PolygonMesh& mesh, std::span<const std::uint32_t> corners);
/// Without the triangles that only join strips.
void addStrip(PolygonMesh& mesh, std::span<const std::uint32_t> corners);
void addPolyline(PolygonMesh& mesh, std::span<const std::uint32_t> corners);

/// For formats in which a corner has an index for each attribute. It gives a mesh one vertex for each distinct corner.
class CornerTable {
public:
    static constexpr std::uint32_t kAbsent = ~0U;
    enum Attribute { Position, Normal, TextureCoordinate, Colour };
    using Corner = std::array<std::uint32_t, 4>; ///< By Attribute.

    /// Corners index the arrays of `source`, which may have any lengths.
    CornerTable(const PolygonMesh& source, PolygonMesh& mesh) : _source(source), _mesh(mesh) {}

    std::uint32_t vertexOf(const Corner& corner);

private:
    struct Hash {
        std::size_t operator()(const Corner& corner) const;
    };

    const PolygonMesh& _source;
    PolygonMesh& _mesh;
    std::unordered_map<Corner, std::uint32_t, Hash> _vertices;
};

} // namespace osgcollide
