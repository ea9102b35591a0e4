// Of the faces that share the nearest point, the one that looks most squarely at the query point tells the side. Where
// none looks at it squarely, a closed sheet is asked exactly whether it encloses the point, and an open one has the
// point beyond its border.

#include "core/contact/SignedDistance.h"

#include "core/geometry/TriangleDistance.h"
#include "core/kernels/TreeWalk.h"
#include "core/queries/MeshQueries.h"

namespace osgcollide::core {

SignedDistance signedDistance(const ContactShape& shape, std::uint32_t sheet, const Vec3& point) {
    constexpr double kSameFoot = 1 + 1e-7; // of the distances to faces that share an edge or a corner
    constexpr double kSquareCosine = 0.6;

    const Sheet& own = shape.sheets()[sheet];
    const TriangleMesh& mesh = shape.surfaceOf(sheet);
    SignedDistance nearest;
    double height = 0;
    double limit = kInfinity;
    const auto offer = [&](LeafOrderIndex index) {
        const std::uint32_t face = raw(mesh.idAt(index));
        const Vec3 foot = closestPoint(own.triangle(face), point);
        const double distance = (point - foot).norm();
        if (distance > nearest.distance * kSameFoot) return Walk::Continue;
        const double above = own.normals[face].dot(point - foot);
        if (distance * kSameFoot < nearest.distance || std::abs(above) > std::abs(height)) height = above;
        if (std::pair(distance, face) < std::pair(nearest.distance, nearest.face)) nearest = {distance, foot, face};
        limit = nearest.distance * kSameFoot + shape.rounding(); // the tree is over the points as floats
        return Walk::Continue;
    };
    wide::walkNearPoint(mesh, point - mesh.origin(), Vec3::Ones(), limit, offer);

    if (std::abs(height) > kSquareCosine * nearest.distance) {
        nearest.side = height > 0 ? Front : Back;
    } else if (own.closed) {
        nearest.side = encloses(mesh, point - mesh.origin()) ? Back : Front;
    }
    return nearest;
}

double distanceToTriangle(const Triangle& triangle, const Vec3& point) {
    return (closestPoint(triangle, point) - point).norm();
}

} // namespace osgcollide::core
