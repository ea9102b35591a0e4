// Each face and each border edge at a point asks that the point's move d satisfies n . d >= c, for a unit direction n
// and a distance c. If p is the point nearest to the origin of the convex hull of all n / c, then p / |p|^2 is the
// shortest such move. The faces keep their corners, so the result is a continuous image of the sheet and has no gaps.
// It may cross itself, which does no harm: it is only ever tested against another surface.

#include "core/contact/OffsetSurface.h"

#include "core/geometry/Gjk.h"

#include <numeric>

namespace osgcollide::core {
namespace {

/// `demands` are the n / c. Where they contradict each other, as on the rim of a skin of no thickness, it is zero.
Vec3 shortestMove(std::span<const Vec3> demands) {
    if (demands.empty()) return Vec3::Zero();
    const std::optional<Vec3> nearest = nearestToOrigin(demands.front(), [&](const Vec3& direction) {
        return *std::min_element(demands.begin(), demands.end(),
                                 [&](const Vec3& a, const Vec3& b) { return a.dot(direction) < b.dot(direction); });
    });
    double weakest = kInfinity;
    for (const Vec3& demand : demands) weakest = std::min(weakest, demand.norm());
    constexpr double kContradiction = 1e-4;
    if (!nearest || nearest->norm() < kContradiction * weakest) return Vec3::Zero();
    return nearest->normalized() / std::max(nearest->norm(), weakest / kMostCornerOffset);
}

/// Calls `demand` with a point and an n / c for it.
template <class Demand>
void forEachDemand(const Sheet& sheet, const ChordErrors& errors, Side side, const Offset& offset,
                   const Demand& demand) {
    const auto distanceWith = [&](double error) { return offset.distance + std::min(error, offset.mostChordError); };
    for (std::uint32_t face = 0; face < sheet.faces.size(); ++face) {
        const Vec3& normal = sheet.normals[face];
        for (int corner = 0; corner < 3 && !normal.isZero(); ++corner) {
            demand(sheet.faces[face][corner], signOf(side) / distanceWith(errors.ofFaces[side][face]) * normal);
            if (sheet.neighbours[face][corner] != kNoIndex) continue;
            const Vec3 inward = normal.cross(edgeOf(sheet.triangle(face), corner)).normalized() /
                                distanceWith(errors.ofBorders[3 * face + corner]);
            demand(sheet.faces[face][corner], inward);
            demand(sheet.faces[face][nextOfThree(corner)], inward);
        }
    }
}

} // namespace

TriangleMesh offsetSurface(const Sheet& sheet, const ChordErrors& errors, Side side, const Offset& offset) {
    // A counting sort of the demands by their points.
    std::vector<std::uint32_t> starts(sheet.points.size() + 1);
    forEachDemand(sheet, errors, side, offset, [&](std::uint32_t point, const Vec3& /*demand*/) { ++starts[point]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Vec3> demands(starts.back());
    forEachDemand(sheet, errors, side, offset,
                  [&](std::uint32_t point, const Vec3& demand) { demands[--starts[point]] = demand; });

    VertexSet vertices{{}, sheet.bounds.center()};
    vertices.offsets.reserve(sheet.points.size() + 1);
    for (std::size_t point = 0; point < sheet.points.size(); ++point) {
        const Vec3 move = shortestMove(std::span(demands).subspan(starts[point], starts[point + 1] - starts[point]));
        vertices.offsets.emplace_back((sheet.points[point] - vertices.origin + move).cast<float>());
    }
    return {std::move(vertices), sheet.faces};
}

} // namespace osgcollide::core
