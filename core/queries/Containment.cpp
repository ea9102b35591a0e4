// The share of a piece that is inside a skin is estimated from points that fill the piece evenly. They are placed in
// the cones from the centroid of its surface to its triangles, in proportion to the cones' volumes. That measures
// volume for a convex piece, and something close to it for any other, whether it is closed or not. Area would not do: a
// thin plate that has barely sunk into a floor has half its area below it.

#include "core/queries/Containment.h"

#include "core/geometry/Rounding.h"
#include "core/queries/MeshQueries.h"

namespace osgcollide::core {
namespace {

constexpr std::uint32_t kMostCones = 512;
constexpr int kFillingPoints = 128;

/// The margin above one half covers the error of the estimate.
constexpr double kWellInside = 0.6;

/// Whether a large mesh lets a ray out along an axis, from a point in its vertex coordinates. No closed mesh does so
/// from within. This tells a hill of a terrain from a solid without the terrain's topology, which would stall a frame.
bool seesOutOfLarge(const TriangleMesh& mesh, const Vec3& point) {
    constexpr std::uint32_t kFewestTriangles = 2000;
    const auto stop = [](LeafOrderIndex /*index*/, const RayCrossing& /*crossing*/) { return Walk::Stop; };
    for (int way = 0; way < 6 && mesh.size() >= kFewestTriangles; ++way) {
        const LocalRay ray(point, (way % 2 == 0 ? 1.0 : -1.0) * Vec3::Unit(way / 2));
        if (visitRayCrossings(mesh, ray, false, kInfinity, stop) != Walk::Stop) return true;
    }
    return false;
}

/// One piece in the vertex coordinates of the other.
struct Nesting {
    const TriangleMesh& outer;
    const TriangleMesh& inner;
    Affine innerToOuter; ///< From the inner mesh's coordinates, which include its origin, to the outer mesh's.

    Vec3 fromInner(const Vec3& vertex) const { return innerToOuter(Vec3(inner.origin() + vertex)) - outer.origin(); }

    /// The topology is asked last, which spares nearly all contacts the cost of finding it.
    bool enclosesPoint(const Vec3& vertex) const {
        const Vec3 point = fromInner(vertex);
        return encloses(outer, point) && !seesOutOfLarge(outer, point) && outer.topology().closed;
    }
    bool enclosesMiddle() const { return enclosesPoint(inner.tree().bounds.cast<double>().center()); }
};

Nesting nestingOf(const BodyPair& pair, const PiecePair& pieces, bool outerIsA) {
    const Piece& a = pair.a().pieces()[pieces.a];
    const Piece& b = pair.b().pieces()[pieces.b];
    const Affine poseA = pair.aToNear() * a.local;
    const Affine poseB = pair.bToNear() * b.local;
    return outerIsA ? Nesting{*a.mesh, *b.mesh, relativePose(poseB, poseA)}
                    : Nesting{*b.mesh, *a.mesh, relativePose(poseA, poseB)};
}

/// In vertex coordinates.
std::vector<Vec3> fillingPoints(const TriangleMesh& mesh) {
    std::vector<Triangle> bases;
    const std::uint32_t stride = mesh.size() / kMostCones | 1U; // odd, since triangles often come in pairs
    for (std::uint32_t id = 0; id < mesh.idLimit(); id += bases.empty() ? 1 : stride) {
        if (const LeafOrderIndex index = mesh.indexOf(TriangleId{id}); index != kNoLeafOrderIndex)
            bases.push_back(mesh.triangleAt(index));
    }
    const auto areaOf = [](const Triangle& base) { return areaNormal(base).norm() + kTinyLength; };
    Vec3 apex = Vec3::Zero();
    double area = 0;
    for (const Triangle& base : bases) {
        apex += areaOf(base) * (base[0] + base[1] + base[2]) / 3;
        area += areaOf(base);
    }
    apex /= area;

    // A flat piece has no volume, so each cone is given a little height.
    const double leastHeight = 1e-6 * mesh.tree().bounds.cast<double>().sizes().norm() + kTinyLength;
    std::vector<double> volumeUpTo;
    volumeUpTo.reserve(bases.size());
    double volume = 0;
    for (const Triangle& base : bases) {
        volume += std::abs(areaNormal(base).dot(base[0] - apex)) + leastHeight * areaOf(base);
        volumeUpTo.push_back(volume);
    }

    // Multiples of these three irrational numbers, modulo 1, fill the unit cube evenly.
    const Vec3 steps(std::sqrt(2.0), std::sqrt(3.0), std::sqrt(5.0));
    std::vector<Vec3> points(kFillingPoints);
    for (int index = 0; index < kFillingPoints; ++index) {
        const auto cone =
            std::lower_bound(volumeUpTo.begin(), volumeUpTo.end(), volume * (index + 0.5) / kFillingPoints);
        const Triangle& base = bases[cone - volumeUpTo.begin()];
        Vec3 cuts = (index + 1) * steps;
        cuts -= cuts.array().floor().matrix();
        // The gaps between three sorted uniform numbers are uniform barycentric coordinates in a tetrahedron.
        const double low = cuts.minCoeff();
        const double high = cuts.maxCoeff();
        const double middle = cuts.sum() - low - high;
        points[index] = low * base[0] + (middle - low) * base[1] + (high - middle) * base[2] + (1 - high) * apex;
    }
    return points;
}

} // namespace

Containment::Containment(const BodyPair& pair, const OverlapSummary& overlaps) : _pair(pair) {
    for (const OverlapSummary::Member& member : overlaps.sample()) {
        if (std::any_of(_crossings.begin(), _crossings.end(),
                        [&](const Crossing& known) { return known.pieces == member.pieces; }))
            continue;
        _crossings.push_back({member.pieces, true, {}});
        _crossings.push_back({member.pieces, false, {}});
    }
}

double Containment::shareInside(Crossing& crossing) const {
    if (!crossing.shareInside) {
        const Nesting nesting = nestingOf(_pair, crossing.pieces, crossing.outerIsA);
        const std::vector<Vec3> points = fillingPoints(nesting.inner);
        const auto inside = std::count_if(points.begin(), points.end(),
                                          [&](const Vec3& point) { return nesting.enclosesPoint(point); });
        crossing.shareInside = static_cast<double>(inside) / kFillingPoints;
    }
    return *crossing.shareInside;
}

bool Containment::swallows(const BodyPair& moved) {
    return std::any_of(_crossings.begin(), _crossings.end(), [&](Crossing& crossing) {
        const Nesting after = nestingOf(moved, crossing.pieces, crossing.outerIsA);
        return after.enclosesPoint(after.inner.anyCorner()) && shareInside(crossing) < 0.5 &&
               enclosedSheets(after.outer, {}, after.inner, after.innerToOuter) ==
                   after.inner.topology().sheetCorners.size();
    });
}

bool Containment::expels(const BodyPair& moved) {
    const auto leaves = [&](Crossing& crossing) {
        return crossing.outerIsA && nestingOf(_pair, crossing.pieces, true).enclosesMiddle() &&
               !nestingOf(moved, crossing.pieces, true).enclosesMiddle() && shareInside(crossing) > kWellInside;
    };
    return std::all_of(_crossings.begin(), _crossings.end(), [&](const Crossing& met) {
        return std::any_of(_crossings.begin(), _crossings.end(),
                           [&](Crossing& crossing) { return crossing.pieces.b == met.pieces.b && leaves(crossing); });
    });
}

} // namespace osgcollide::core
