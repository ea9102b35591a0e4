#include "core/queries/Overlaps.h"

#include "core/geometry/TriangleOverlap.h"
#include "core/support/DisjointSets.h"

#include <map>
#include <optional>

namespace osgcollide::core {
namespace {

/// The segment in which a triangle crosses a plane, unless a corner is nearer to the plane than `slack`.
std::optional<Segment> crossingOf(const Triangle& triangle, const Vec3& normal, const Vec3& onPlane, double slack) {
    const Vec3 heights(normal.dot(triangle[0] - onPlane), normal.dot(triangle[1] - onPlane),
                       normal.dot(triangle[2] - onPlane));
    if (!(heights.cwiseAbs2().minCoeff() > slack * slack * normal.squaredNorm())) return std::nullopt;
    const bool above = heights[0] > 0;
    const int lone = above == (heights[1] > 0) ? 2 : (above == (heights[2] > 0) ? 1 : 0);
    const auto toward = [&](int corner) -> Vec3 {
        return triangle[lone] + heights[lone] / (heights[lone] - heights[corner]) * (triangle[corner] - triangle[lone]);
    };
    const int next = nextOfThree(lone);
    if ((heights[lone] > 0) == (heights[next] > 0)) return std::nullopt;
    return Segment{toward(next), toward(nextOfThree(next))};
}

/// What two triangles share if they cross plainly, as nearly all in a deep overlap do. It is several times as quick as
/// appendSharedSegments, which is left with those that touch, are slivers or are nearly parallel.
std::optional<Segment> plainCrossing(const Triangle& a, const Triangle& b) {
    const Vec3 normalA = areaNormal(a);
    const Vec3 normalB = areaNormal(b);
    const Vec3 line = normalA.cross(normalB);
    const auto scaleOf = [](const Triangle& t) { return edgeOf(t, 0).squaredNorm() * edgeOf(t, 2).squaredNorm(); };
    if (!(line.squaredNorm() > 1e-8 * scaleOf(a) * scaleOf(b))) return std::nullopt;
    const double slack = 1e-10 * std::max(largestMagnitude(a[0]), largestMagnitude(b[0]));
    const std::optional<Segment> onA = crossingOf(a, normalB, b[0], slack);
    const std::optional<Segment> onB = crossingOf(b, normalA, a[0], slack);
    if (!onA || !onB) return std::nullopt;
    const auto isBefore = [&](const Vec3& p, const Vec3& q) { return line.dot(q - p) > 0; };
    const auto [startA, endA] = std::minmax((*onA)[0], (*onA)[1], isBefore);
    const auto [startB, endB] = std::minmax((*onB)[0], (*onB)[1], isBefore);
    return Segment{std::max(startA, startB, isBefore), std::min(endA, endB, isBefore)};
}

/// Whether the segments are all at the point, to within the rounding of the triangle's coordinates.
bool areAllAt(std::span<const Segment> segments, const Vec3& point, const Triangle& triangle) {
    // Where triangles cross at a shallow angle, their shared point errs by far more than their corners. This is a
    // generous
    // margin, which is still a thousandth of a float's precision.
    constexpr double kSharedPointRounding = 0x1p-34;
    const double rounding = kSharedPointRounding * largestMagnitude(farthestCorner(boundsOf(triangle)));
    return std::all_of(segments.begin(), segments.end(), [&](const Segment& segment) {
        return std::max(largestMagnitude(segment[0] - point), largestMagnitude(segment[1] - point)) <= rounding;
    });
}

void visitOverlapsOfPieces(const BodyPair& pair, const PiecePair& pieces, Coverage coverage,
                           std::vector<Segment>& segments, OverlapVisitor visit) {
    const MeshPair meshes = pair.meshes(pieces);
    const Affine& toNear = meshes.hostToWorld();
    Vec3 lastPoint = Vec3::Constant(kInfinity);
    visitMeetingPairs(meshes, coverage, [&](const LeafOrderPair& indices) {
        const std::array<Triangle, 2> triangles{meshes.triangle(Host, indices), meshes.triangle(Guest, indices)};
        segments.clear();
        if (const std::optional<Segment> crossing = plainCrossing(triangles[Host], triangles[Guest])) {
            segments.push_back(*crossing);
        } else {
            appendSharedSegments(triangles[Host], triangles[Guest], segments);
        }
        if (areAllAt(segments, lastPoint, triangles[Guest])) return;
        lastPoint = segments.front()[0];
        for (Segment& segment : segments) segment = {toNear(segment[0]), toNear(segment[1])};
        visit({pair.features(pieces, meshes.ids(indices)), toNear(triangles[meshes.roleOfA()]),
               toNear(triangles[meshes.roleOfB()]), 0, static_cast<std::uint32_t>(segments.size())},
              segments);
    });
}

} // namespace

void visitOverlaps(const BodyPair& pair, Coverage coverage, OverlapVisitor visit) {
    std::vector<Segment> segments;
    for (const PiecePair& pieces : pair.piecesInOrder()) visitOverlapsOfPieces(pair, pieces, coverage, segments, visit);
}

Overlaps Overlaps::of(const BodyPair& pair, FunctionRef<bool(const PiecePair&)> wanted) {
    Overlaps all;
    const auto keep = [&](const Overlap& overlap, std::span<const Segment> own) {
        all.pairs.emplace_back(overlap).firstSegment = static_cast<std::uint32_t>(all.segments.size());
        all.segments.insert(all.segments.end(), own.begin(), own.end());
    };
    std::vector<Segment> scratch;
    for (const PiecePair& pieces : pair.piecesInOrder()) {
        if (wanted(pieces)) visitOverlapsOfPieces(pair, pieces, Coverage::All, scratch, keep);
    }
    return all;
}

std::vector<Overlaps> Overlaps::regions(double reach) const {
    if (pairs.empty()) return {};
    // Segments mark the cells of a grid, and those in the same or in neighbouring cells are joined.
    using Cell = std::array<int, 3>;
    std::map<Cell, std::uint32_t> cells;
    DisjointSets sets(pairs.size());
    for (std::uint32_t index = 0; index < pairs.size(); ++index) {
        for (const auto& [start, end] : segmentsOf(pairs[index])) {
            const int steps = 1 + static_cast<int>((end - start).norm() / reach);
            for (int step = 0; step <= steps; ++step) {
                const Vec3 point = start + (end - start) * step / steps;
                const Eigen::Vector3i cell = ((point - segments.front()[0]) / reach).array().floor().cast<int>();
                sets.join(index, cells.try_emplace({cell.x(), cell.y(), cell.z()}, index).first->second);
            }
        }
    }
    for (const auto& [cell, member] : cells) {
        for (int neighbour = 0; neighbour < 13; ++neighbour) {
            const auto found =
                cells.find({cell[0] + neighbour / 9 - 1, cell[1] + neighbour / 3 % 3 - 1, cell[2] + neighbour % 3 - 1});
            if (found != cells.end()) sets.join(member, found->second);
        }
    }

    std::vector<Overlaps> regions;
    std::vector<std::size_t> regionOfSet(pairs.size());
    for (std::uint32_t index = 0; index < pairs.size(); ++index) {
        if (sets.find(index) == index) {
            regionOfSet[index] = regions.size();
            regions.emplace_back();
        }
        Overlaps& region = regions[regionOfSet[sets.find(index)]];
        const std::span<const Segment> own = segmentsOf(pairs[index]);
        region.pairs.emplace_back(pairs[index]).firstSegment = static_cast<std::uint32_t>(region.segments.size());
        region.segments.insert(region.segments.end(), own.begin(), own.end());
    }
    return regions;
}

} // namespace osgcollide::core
