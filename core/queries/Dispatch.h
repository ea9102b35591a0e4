#pragma once

// The one place that chooses between the two kinds of tree.
//
// Every mesh has its wide BVH, which the SIMD walks of core/kernels traverse. A mesh that was made with another
// LayoutKind also carries a reference tree, and the walks below then go to the scalar walks of core/reference. Both
// visit all triangles that the contract in the kernel's header asks for, so the choice changes no answer.
//
// This list is closed. A new walk is written in core/kernels alone and is called as wide::walkSomething, which works on
// every mesh whatever its LayoutKind.

#include "core/kernels/DistanceWalk.h"
#include "core/kernels/RayWalk.h"
#include "core/queries/SplitWalk.h"
#include "core/reference/LayoutKind.h"
#include "core/reference/Walks.h"

#include <any>

namespace osgcollide::core {

/// As TriangleMesh's constructor, with a reference tree unless `layout` is Wide.
TriangleMesh makeMesh(VertexSet vertices, std::span<const Face> faces, std::span<const TriangleId> ids,
                      LayoutKind layout);

// These three describe the tree that the walks below use.

LayoutKind layoutOf(const TriangleMesh& mesh);
std::size_t treeBytesOf(const TriangleMesh& mesh);

/// An oriented bounding box (OBB) in vertex coordinates: the points `axes` * x, for x in `box`.
struct TreeBox {
    Box box;
    Mat3 axes;
};
/// The boxes at a depth of a mesh that is not empty, where the root's is 1. A branch that ends sooner gives its last
/// box.
std::vector<TreeBox> treeBoxesOf(const TriangleMesh& mesh, unsigned depth);

inline bool hasReferenceTree(const TriangleMesh& mesh) {
    return mesh.attachment() != nullptr;
}

/// From 0 to 2. It is a sum so that a pair takes one branch.
inline int referenceTreesOf(const TriangleMesh& a, const TriangleMesh& b) {
    return static_cast<int>(hasReferenceTree(a)) + static_cast<int>(hasReferenceTree(b));
}
inline bool usesReferenceWalk(const MeshPair& pair) {
    return referenceTreesOf(pair.mesh(Host), pair.mesh(Guest)) != 0;
}

/// Resumes from the marked front in `front`, if that is not null and both meshes have reference trees.
Walk walkReferenceOverlaps(const MeshPair& pair, FunctionRef<Walk(const LeafOrderPair&)> visit, std::any* front);

inline Walk walkOverlaps(const MeshPair& pair, Expect expect, FunctionRef<Walk(const LeafOrderPair&)> visit) {
    if (usesReferenceWalk(pair)) return walkReferenceOverlaps(pair, visit, nullptr);
    return wide::walkOverlaps(pair, expect, visit);
}

/// `front` is storage that the caller keeps between queries, or null. Only reference trees use it, since the wide BVH
/// is quicker from its roots.
inline Walk walkOverlapsShared(const MeshPair& pair, Expect expect, FunctionRef<Walk(const LeafOrderPair&)> visit,
                               std::any* front = nullptr) {
    if (usesReferenceWalk(pair)) return walkReferenceOverlaps(pair, visit, front);
    return wide::walkOverlapsShared(pair, expect, visit);
}

inline void walkLowOverlaps(const MeshPair& pair, const TriangleIdPair& limit,
                            FunctionRef<Walk(const LeafOrderPair&)> visit) {
    if (!usesReferenceWalk(pair)) return wide::walkLowOverlaps(pair, limit, visit);
    reference::walkOverlaps(pair, limit, visit, nullptr);
}

TestCounts countOverlapTests(const MeshPair& pair);

inline Walk walkNearPairs(const MeshPair& pair, const double& limit, FunctionRef<Walk(const LeafOrderPair&)> visit) {
    if (usesReferenceWalk(pair)) return reference::walkNearPairs(pair, limit, visit);
    return wide::walkNearPairs(pair, limit, visit);
}

inline Walk walkSweptPairs(const StraightSweep& sweep, const double& limit,
                           FunctionRef<Walk(const LeafOrderPair&)> visit) {
    if (referenceTreesOf(*sweep.meshes[Host], *sweep.meshes[Guest]) != 0)
        return reference::walkSweptPairs(sweep, limit, visit);
    return wide::walkSweptPairs(sweep, limit, visit);
}

inline Walk walkRay(const TriangleMesh& mesh, const LocalRay& ray, const double& limit,
                    FunctionRef<Walk(LeafOrderIndex, const RayCrossing&)> visit) {
    if (hasReferenceTree(mesh)) return reference::walkRay(mesh, ray, limit, visit);
    return wide::walkRay(mesh, ray, limit, visit);
}

inline Walk walkNearPoint(const TriangleMesh& mesh, const Vec3& point, const Vec3& weights, const double& limit,
                          FunctionRef<Walk(LeafOrderIndex)> visit) {
    if (hasReferenceTree(mesh)) return reference::walkNearPoint(mesh, point, weights, limit, visit);
    return wide::walkNearPoint(mesh, point, weights, limit, visit);
}

inline Walk walkRegion(const TriangleMesh& mesh, std::span<const HalfSpace> region,
                       FunctionRef<Walk(LeafOrderIndex)> visit) {
    if (hasReferenceTree(mesh)) return reference::walkRegion(mesh, region, visit);
    return wide::walkRegion(mesh, region, visit);
}

} // namespace osgcollide::core
