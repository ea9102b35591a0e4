// The exact triangle-triangle intersection test. Every decision is the sign of an exact predicate or a comparison of
// coordinates, and no point is ever constructed, so the answer holds for the given doubles. Triangles that straddle
// each other's planes take the interval test; coplanar and zero-area ones take separating edges in a 2D projection.

#include "core/geometry/TriangleIntersection.h"

#include "core/geometry/Predicates.h"

namespace osgcollide::core {
namespace {

using Signs = std::array<int, 3>;

Signs sidesOf(const Triangle& corners, const Triangle& plane) {
    Signs sides{};
    for (int i = 0; i < 3; ++i) sides[i] = orientation(plane[0], plane[1], plane[2], corners[i]);
    return sides;
}

bool allOnOneSide(const Signs& sides) {
    return sides[0] != 0 && sides[0] == sides[1] && sides[0] == sides[2];
}

/// The corner that the other triangle's plane separates from the other two, and the side that it counts as on.
struct LoneCorner {
    int corner;
    int side;
};

LoneCorner loneCorner(const Signs& sides) {
    for (int i = 0; i < 3; ++i) {
        const int next = sides[nextOfThree(i)];
        const int last = sides[nextOfThree(nextOfThree(i))];
        if (sides[i] != 0 && next != sides[i] && last != sides[i]) return {i, sides[i]};
    }
    const int inPlane = sides[0] == 0 ? 0 : (sides[1] == 0 ? 1 : 2);
    return {inPlane, -sides[nextOfThree(inPlane)]};
}

Triangle startingAt(const Triangle& triangle, int corner, bool reversed) {
    const int next = nextOfThree(corner);
    const int last = nextOfThree(next);
    return {triangle[corner], triangle[reversed ? last : next], triangle[reversed ? next : last]};
}

/// Each triangle meets the other's plane in an interval of the planes' common line, and two orientations
/// tell whether those overlap (Guigue and Devillers, "Fast and Robust Triangle-Triangle Overlap Test").
bool intervalsOverlap(const Triangle& a, const Signs& sidesA, const Triangle& b, const Signs& sidesB) {
    const LoneCorner loneA = loneCorner(sidesA);
    const LoneCorner loneB = loneCorner(sidesB);
    const Triangle p = startingAt(a, loneA.corner, loneB.side < 0);
    const Triangle q = startingAt(b, loneB.corner, loneA.side < 0);
    return orientation(p[0], p[1], q[0], q[1]) <= 0 && orientation(p[0], p[2], q[2], q[0]) <= 0;
}

/// Seen along `axis`: whether the line of an edge of `edges` has all of `other` strictly on its outer side.
bool edgeSeparates(const Triangle& edges, const Triangle& other, int axis) {
    const int inner = turn(edges[0], edges[1], edges[2], axis);
    for (int i = 0; i < 3; ++i) {
        const auto sideOf = [&](int corner) { return turn(edges[i], edges[nextOfThree(i)], other[corner], axis); };
        const int side = sideOf(0);
        if (side != 0 && side != inner && sideOf(1) == side && sideOf(2) == side) return true;
    }
    return false;
}

/// For triangles whose bounding boxes overlap, which settles the case of two on one line.
bool meetSeenAlong(const Triangle& a, const Triangle& b, int axis) {
    return !edgeSeparates(a, b, axis) && !edgeSeparates(b, a, axis);
}

/// For a zero-area triangle that reaches the plane of `face` without lying in it.
bool pierces(const Triangle& needle, const Triangle& face) {
    const Triangle ends = withSortedCorners(needle);
    bool left = false;
    bool right = false;
    for (int i = 0; i < 3; ++i) {
        const int side = orientation(ends[0], ends[2], face[i], face[nextOfThree(i)]);
        left = left || side > 0;
        right = right || side < 0;
    }
    return !(left && right);
}

/// For triangles that lie in each other's planes, as every point does for one of zero area.
bool flatTrianglesMeet(const Triangle& a, const Triangle& b) {
    int axis = viewingAxis(a);
    if (axis < 0) axis = viewingAxis(b);
    if (axis >= 0) return meetSeenAlong(a, b, axis);

    const Triangle endsA = withSortedCorners(a);
    const Triangle endsB = withSortedCorners(b);
    return orientation(endsA[0], endsA[2], endsB[0], endsB[2]) == 0 && meetSeenAlong(a, b, 0) &&
           meetSeenAlong(a, b, 1) && meetSeenAlong(a, b, 2);
}

} // namespace

bool shareCorner(const Triangle& a, const Triangle& b) {
    return std::any_of(a.begin(), a.end(), [&](const Vec3& p) { return p == b[0] || p == b[1] || p == b[2]; });
}

bool trianglesMeet(const Triangle& a, const Triangle& b) {
    if (!boundsOf(a).intersects(boundsOf(b))) return false;
    if (shareCorner(a, b)) return true;
    const Signs sidesB = sidesOf(b, a);
    if (allOnOneSide(sidesB)) return false;
    const bool bInPlane = sidesB == Signs{};
    if (bInPlane) {
        if (const int axis = viewingAxis(a); axis >= 0) return meetSeenAlong(a, b, axis);
    }
    const Signs sidesA = sidesOf(a, b);
    if (allOnOneSide(sidesA)) return false;
    const bool aInPlane = sidesA == Signs{};

    if (aInPlane && bInPlane) return flatTrianglesMeet(a, b);
    if (aInPlane) return pierces(b, a);
    if (bInPlane) return pierces(a, b);
    return intervalsOverlap(a, sidesA, b, sidesB);
}

} // namespace osgcollide::core
