#include "core/mesh/MeshPair.h"

#include "core/geometry/TriangleIntersection.h"

namespace osgcollide::core {
namespace {

Role chooseRoleOfA(const TriangleMesh& a, const Affine& poseA, const TriangleMesh& b, const Affine& poseB) {
    // An unturned host needs no inverse, so scaled and turned guests land just where their poses put them.
    if (const bool unturned = poseA.isShift(); unturned != poseB.isShift()) return unturned ? Host : Guest;
    if (a.size() != b.size()) return a.size() > b.size() ? Host : Guest;
    if (poseA != poseB) return lexicallyBefore(poseA, poseB) ? Host : Guest;
    return lexicallyBefore(b.origin(), a.origin()) ? Guest : Host;
}

} // namespace

MeshPair::MeshPair(const TriangleMesh& a, const Affine& poseA, const TriangleMesh& b, const Affine& poseB,
                   const Affine* frameToWorld)
    : _roleOfA(chooseRoleOfA(a, poseA, b, poseB)) {
    _meshes[roleOfA()] = &a;
    _meshes[roleOfB()] = &b;
    const Affine& hostPose = _roleOfA == Host ? poseA : poseB;
    _guestToHost = relativePose(_roleOfA == Host ? poseB : poseA, hostPose);
    _guestToHost.translation += _guestToHost.direction(mesh(Guest).origin()) - mesh(Host).origin();
    _hostToWorld = mesh(Host).vertexPose(hostPose);
    if (frameToWorld) _hostToWorld = *frameToWorld * _hostToWorld;
}

bool MeshPair::meet(const LeafOrderPair& indices) const {
    return trianglesMeet(triangle(Host, indices), triangle(Guest, indices));
}

} // namespace osgcollide::core
