#pragma once

#include "core/mesh/TriangleMesh.h"

namespace osgcollide::core {

/// The *host* is the mesh in whose vertex coordinates exact work is done. The *guest's* vertices are mapped into them.
enum Role : std::uint32_t { Host = 0, Guest = 1 };

constexpr Role otherRole(Role role) {
    return role == Host ? Guest : Host;
}

/// A triangle of each mesh, indexed by Role.
using LeafOrderPair = std::array<LeafOrderIndex, 2>;

/// A triangle of each mesh, in argument order.
struct TriangleIdPair {
    TriangleId a = kNoTriangleId;
    TriangleId b = kNoTriangleId;

    auto operator<=>(const TriangleIdPair&) const = default; // NOLINT(modernize-use-nullptr)
};

/// Two posed meshes, neither empty. Which is the host depends on their sizes and poses alone, so no answer
/// depends on the order of arguments.
class MeshPair {
public:
    /// The poses lead to a common frame, which `frameToWorld` places in the world.
    MeshPair(const TriangleMesh& a, const Affine& poseA, const TriangleMesh& b, const Affine& poseB,
             const Affine* frameToWorld = nullptr);

    const TriangleMesh& mesh(Role role) const { return *_meshes[role]; }

    Role roleOfA() const { return _roleOfA; }
    Role roleOfB() const { return otherRole(_roleOfA); }
    const Affine& guestToHost() const { return _guestToHost; }
    const Affine& hostToWorld() const { return _hostToWorld; }

    /// In host coordinates.
    Triangle triangle(Role role, const LeafOrderPair& indices) const {
        const Triangle own = mesh(role).triangleAt(indices[role]);
        return role == Host ? own : _guestToHost(own);
    }

    TriangleIdPair ids(const LeafOrderPair& indices) const {
        return {mesh(roleOfA()).idAt(indices[roleOfA()]), mesh(roleOfB()).idAt(indices[roleOfB()])};
    }

    /// Whether both indices name triangles, as those kept from before an edit may not.
    bool isValid(const LeafOrderPair& indices) const {
        return mesh(Host).isOccupied(indices[Host]) && mesh(Guest).isOccupied(indices[Guest]);
    }

    /// The exact test of one pair of triangles.
    bool meet(const LeafOrderPair& indices) const;

private:
    std::array<const TriangleMesh*, 2> _meshes{};
    Role _roleOfA;
    Affine _guestToHost;
    Affine _hostToWorld;
};

} // namespace osgcollide::core
