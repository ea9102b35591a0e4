#pragma once

#include "core/mesh/TriangleMesh.h"

namespace osgcollide::core {

/// A mesh's triangles with their corners welded, their seams closed and their edges numbered.
struct Skin {
    /// A triangle of the mesh. Repeated triangles are copies of one face.
    struct Copy {
        TriangleId id;
        std::uint32_t face;
        int turn;   ///< 1 if the mesh winds it as its face is wound, and otherwise -1.
        bool moved; ///< Whether closing a seam has moved one of its corners.
    };

    /// A stretch of a face's outline. A face has three, and one more for each T-junction on its edges.
    struct HalfEdge {
        std::uint32_t edge;
        int direction; ///< 1 if it runs from the edge's lower point to its higher, and otherwise -1.
    };

    std::vector<Vec3> points; ///< Vertices of the mesh, in its vertex coordinates.
    std::vector<Face> faces;  ///< The corners of each rise.
    std::vector<Copy> copies; ///< In the order of their ids. Triangles with two corners at one point are left out.
    std::vector<HalfEdge> halfEdges;
    std::vector<std::uint32_t> firstHalfEdges; ///< By face, with one more at the end.
    std::vector<Face> fillers;
    std::vector<std::uint32_t> firstFillers; ///< By face, with one more at the end.

    static Skin of(const TriangleMesh& mesh);

    Triangle triangle(const Face& face) const { return {points[face[0]], points[face[1]], points[face[2]]}; }
    std::span<const HalfEdge> outlineOf(std::uint32_t face) const {
        return std::span(halfEdges).subspan(firstHalfEdges[face], firstHalfEdges[face + 1] - firstHalfEdges[face]);
    }
    /// The slivers between the face's own edges and the T-junctions on them, wound as the face is.
    std::span<const Face> fillersOf(std::uint32_t face) const {
        return std::span(fillers).subspan(firstFillers[face], firstFillers[face + 1] - firstFillers[face]);
    }
};

} // namespace osgcollide::core
