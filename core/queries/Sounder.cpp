#include "core/queries/Sounder.h"

#include "core/geometry/TriangleDistance.h"
#include "core/queries/Dispatch.h"
#include "core/queries/MeshQueries.h"

namespace osgcollide::core {

Sounder::Sounder(const Body& body, const Affine& pose)
    : _body(&body), _toBody(pose.inverse()), _weights(lengthWeights(pose.linear)) {
    for (const Piece& piece : body.pieces()) {
        const Affine placed = piece.mesh->vertexPose(pose * piece.local);
        _pieces.push_back(
            {placed, placed.inverse(), lengthWeights(placed.linear), placed.linear.determinant() < 0 ? -1.0 : 1.0});
    }
    if (body.solids().empty()) return;
    _solid = &body.solids().front();
    _toSolid = _solid->mesh->vertexPose(pose * _solid->local).inverse();
}

Sounding Sounder::sound(const Vec3& point) const {
    constexpr double kTie = 1 + 1e-7; // triangles that share the nearest edge or corner
    Sounding found;
    std::tuple best(kInfinity, kNoIndex, kNoTriangleId);
    Interval cosines{kInfinity, -kInfinity};
    double limit = kInfinity;

    const Vec3 inBody = _toBody(point);
    const auto bound = [&](const Box& box) {
        return (box.min() - inBody).cwiseMax(inBody - box.max()).cwiseMax(0.0).cwiseProduct(_weights).norm();
    };
    _body->tree().walk(bound, limit, [&](std::uint32_t index) {
        const TriangleMesh& mesh = *_body->pieces()[index].mesh;
        const PlacedPiece& piece = _pieces[index];
        return walkNearPoint(mesh, piece.toVertices(point), piece.weights, limit, [&](LeafOrderIndex candidate) {
            const Triangle triangle = piece.fromVertices(mesh.triangleAt(candidate));
            const Vec3 foot = closestPoint(triangle, point);
            const double distance = (point - foot).norm();
            if (distance > limit) return Walk::Continue;

            if (distance * kTie < found.distance) cosines = {kInfinity, -kInfinity};
            if (const std::tuple rank(distance, index, mesh.idAt(candidate)); rank < best) {
                found = {distance, foot, triangle};
                best = rank;
            }
            limit = found.distance * kTie;
            if (const Vec3 normal = areaNormal(triangle); !_solid && distance * normal.squaredNorm() > 0) {
                const double cosine =
                    _frontSign * piece.frontSign * normal.dot(point - foot) / (normal.norm() * distance);
                cosines = {std::min(cosines.min, cosine), std::max(cosines.max, cosine)};
            }
            return Walk::Continue;
        });
    });

    if (_solid) {
        found.side = encloses(*_solid->mesh, _toSolid(point)) ? Sounding::Side::Behind : Sounding::Side::Front;
    } else if (cosines.min < -0.7 && cosines.max < 0.1) {
        found.side = Sounding::Side::Behind;
    } else if (cosines.max > 0.7 && cosines.min > -0.1) {
        found.side = Sounding::Side::Front;
    }
    return found;
}

} // namespace osgcollide::core
