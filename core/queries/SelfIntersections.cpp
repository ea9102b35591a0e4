// Triangles are convex. So if two share one corner and some other point, they share the segment between those, and its
// extension leaves one of them, by the side opposite the corner, while it is still in the other. That reduces the
// question to the exact test of a segment against a triangle. Two triangles on one edge meet elsewhere only if one is
// folded flat onto the other.

#include "core/queries/SelfIntersections.h"

#include "core/geometry/Predicates.h"
#include "core/geometry/TriangleIntersection.h"
#include "core/queries/Dispatch.h"

namespace osgcollide::core {
namespace {

/// Whether `other` has a point at which a ray from `corner`, which is one of the triangle's, leaves the triangle.
bool farSideMeets(const Triangle& triangle, const Vec3& corner, const Triangle& other) {
    const int own = static_cast<int>(std::find(triangle.begin(), triangle.end(), corner) - triangle.begin());
    const Vec3& next = triangle[nextOfThree(own)];
    const Vec3& last = triangle[nextOfThree(nextOfThree(own))];
    if (viewingAxis(triangle) >= 0) return trianglesMeet({next, last, last}, other);
    const auto endMeets = [&](const Vec3& end) { return end != corner && trianglesMeet({end, end, end}, other); };
    return endMeets(next) || endMeets(last);
}

/// For triangles on the edge from `p` to `q`, whose third corners differ.
bool foldOntoEachOther(const Vec3& p, const Vec3& q, const Vec3& thirdA, const Vec3& thirdB) {
    if (const int axis = viewingAxis({p, q, thirdA}); axis >= 0)
        return orientation(p, q, thirdA, thirdB) == 0 && turn(p, q, thirdA, axis) == turn(p, q, thirdB, axis);
    if (viewingAxis({p, q, thirdB}) >= 0) return false;
    // All four are on one line, along which the lexical order rises.
    const Triangle a = withSortedCorners({p, q, thirdA});
    const Triangle b = withSortedCorners({p, q, thirdB});
    const auto bothReachPast = [&](int end) { return a[end] != p && a[end] != q && b[end] != p && b[end] != q; };
    return bothReachPast(0) || bothReachPast(2);
}

} // namespace

bool meetBeyondSharedCorners(const Triangle& a, const Triangle& b) {
    Triangle shared;
    int count = 0;
    for (const Vec3& corner : a) {
        const auto known = shared.begin() + count;
        if (std::find(b.begin(), b.end(), corner) != b.end() && std::find(shared.begin(), known, corner) == known)
            shared[count++] = corner;
    }
    if (count == 0) return trianglesMeet(a, b);
    if (count == 1) return farSideMeets(a, shared[0], b) || farSideMeets(b, shared[0], a);
    if (count == 3) return viewingAxis(a) >= 0;

    const auto thirdOf = [&](const Triangle& triangle) {
        const auto third = std::find_if(triangle.begin(), triangle.end(),
                                        [&](const Vec3& corner) { return corner != shared[0] && corner != shared[1]; });
        return third == triangle.end() ? shared[0] : *third;
    };
    return foldOntoEachOther(shared[0], shared[1], thirdOf(a), thirdOf(b));
}

std::vector<TriangleIdPair> selfIntersections(const TriangleMesh& mesh, bool neighbours) {
    std::vector<TriangleIdPair> pairs;
    if (mesh.empty()) return pairs;
    const MeshPair pair(mesh, {}, mesh, {});
    walkOverlapsShared(pair, Expect::AllPairs, [&](const LeafOrderPair& indices) {
        const TriangleIdPair ids = pair.ids(indices);
        if (ids.a >= ids.b) return Walk::Continue;
        const Triangle a = mesh.triangleAt(indices[Host]);
        const Triangle b = mesh.triangleAt(indices[Guest]);
        if (!shareCorner(a, b) || (neighbours && meetBeyondSharedCorners(a, b))) pairs.push_back(ids);
        return Walk::Continue;
    });
    std::sort(pairs.begin(), pairs.end());
    return pairs;
}

} // namespace osgcollide::core
