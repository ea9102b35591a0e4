#pragma once

#include "core/mesh/WideTree.h"

namespace osgcollide::core {

/// A side of a sheet. The back of a closed sheet is its inside, and that of an open one is its hollow side.
enum Side : std::uint32_t { Back = 0, Front = 1 };

constexpr Side otherSide(Side side) {
    return side == Back ? Front : Back;
}

/// 1 for the side that the normals point to, and -1 for the other.
constexpr double signOf(Side side) {
    return side == Front ? 1 : -1;
}

/// A connected manifold surface with two sides. Its faces are all wound anticlockwise as seen from the front, whatever
/// their winding in the model was.
struct Sheet {
    std::vector<Vec3> points;
    std::vector<Face> faces;
    /// For each face, the faces across its edges; kNoIndex at a border. Edge k runs from corner k to the next.
    std::vector<std::array<std::uint32_t, 3>> neighbours;
    /// Of unit length, or zero for a face that is so thin that rounding has decided its plane.
    std::vector<Vec3> normals;
    Box bounds;
    bool closed = true;

    Triangle triangle(std::uint32_t face) const {
        return {points[faces[face][0]], points[faces[face][1]], points[faces[face][2]]};
    }

    /// The angle between the normals at an edge: positive if the sheet is convex there, as seen from the front. It is
    /// zero at a border, and beside a face that has no normal.
    double creaseAt(std::uint32_t face, int edge) const;
};

/// Cuts the triangles into sheets. Corners within `rounding` of each other are welded, and repeated triangles count
/// once. An edge with more than two faces is a border of each.
std::vector<Sheet> sheetsOf(std::span<const Triangle> triangles, double rounding);

} // namespace osgcollide::core
