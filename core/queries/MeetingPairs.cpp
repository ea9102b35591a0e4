// Two fans of n triangles that touch at their hubs meet in n^2 pairs, which can be neither stored nor visited.
//
// The walk of both trees is therefore stopped once it has found kMostListedPairs. The pairs that it has found by then
// depend on the trees, and are dropped, but the fact that there are more does not. In their place, triangles of the
// smaller mesh are taken in the order of their ids' Fibonacci hashes, which spreads any number of them evenly over the
// mesh, and each is visited with all the triangles that it meets.

#include "core/queries/MeetingPairs.h"

#include "core/queries/Dispatch.h"
#include "core/support/SortByKey.h"

namespace osgcollide::core {
namespace {

/// A sample has at least this many triangles that meet, however many pairs each of them makes.
constexpr std::size_t kFewestSampledTriangles = 64;

/// The ids with the lowest keys are nearly evenly spaced, and fall in with no period in the mesh's numbering.
std::uint32_t fibonacciHash(TriangleId id) {
    constexpr std::uint32_t kGoldenRatio = 0x9e3779b9; // its fraction, in 32 bits
    return raw(id) * kGoldenRatio;
}

/// The box, with a margin for the rounding of the map that brought it here.
std::array<HalfSpace, 6> sidesAround(const Box& box, const TriangleMesh& mesh) {
    const Box wider =
        grown(box, 1e-9 * largestMagnitude(farthestCorner(box.merged(mesh.tree().bounds.cast<double>()))));
    std::array<HalfSpace, 6> sides;
    for (int axis = 0; axis < 3; ++axis) {
        sides[axis] = {Vec3::Unit(axis), wider.max()[axis]};
        sides[axis + 3] = {-Vec3::Unit(axis), -wider.min()[axis]};
    }
    return sides;
}

void visitSampledPairs(const MeshPair& pair, FunctionRef<void(const LeafOrderPair&)> visit) {
    const std::array<Affine, 2> fromOther{pair.guestToHost(), pair.guestToHost().inverse()};
    const std::array<Box, 2> bounds{pair.mesh(Host).tree().bounds.cast<double>(),
                                    pair.mesh(Guest).tree().bounds.cast<double>()};
    const Role own = fromOther[Host](bounds[Guest]).sizes().norm() <= bounds[Host].sizes().norm() ? Guest : Host;
    const Role other = otherRole(own);

    std::vector<std::pair<std::uint32_t, LeafOrderIndex>> candidates;
    walkRegion(pair.mesh(own), sidesAround(fromOther[own](bounds[other]), pair.mesh(own)), [&](LeafOrderIndex index) {
        candidates.emplace_back(fibonacciHash(pair.mesh(own).idAt(index)), index);
        return Walk::Continue;
    });
    std::sort(candidates.begin(), candidates.end());

    std::size_t triangleCount = 0;
    std::size_t pairCount = 0;
    std::vector<LeafOrderPair> found;
    std::vector<LeafOrderPair> scratch;
    for (const auto& candidate : candidates) {
        LeafOrderPair indices{candidate.second, candidate.second};
        const Box there = boundsOf(fromOther[other](pair.mesh(own).triangleAt(indices[own])));
        found.clear();
        walkRegion(pair.mesh(other), sidesAround(there, pair.mesh(other)), [&](LeafOrderIndex index) {
            indices[other] = index;
            if (pair.meet(indices)) found.push_back(indices);
            return Walk::Continue;
        });
        sortByKey(found, scratch, [&](const LeafOrderPair& met) { return raw(pair.mesh(other).idAt(met[other])); });
        for (const LeafOrderPair& met : found) visit(met);
        triangleCount += found.empty() ? 0 : 1;
        pairCount += found.size();
        if (triangleCount >= kFewestSampledTriangles && pairCount >= kMostListedPairs) return;
    }
}

} // namespace

void visitMeetingPairs(const MeshPair& pair, Coverage coverage, FunctionRef<void(const LeafOrderPair&)> visit) {
    std::vector<LeafOrderPair> found;
    const Walk end = walkOverlaps(pair, Expect::AllPairs, [&](const LeafOrderPair& indices) {
        found.push_back(indices);
        return coverage == Coverage::Bounded && found.size() > kMostListedPairs ? Walk::Stop : Walk::Continue;
    });
    if (end == Walk::Stop) return visitSampledPairs(pair, visit);

    std::vector<LeafOrderPair> scratch;
    sortByKey(found, scratch, [&](const LeafOrderPair& indices) {
        const TriangleIdPair ids = pair.ids(indices);
        return std::uint64_t{raw(ids.a)} << 32U | raw(ids.b);
    });
    for (const LeafOrderPair& indices : found) visit(indices);
}

} // namespace osgcollide::core
