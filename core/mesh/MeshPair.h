#pragma once

#include "core/mesh/TriangleMesh.h"

namespace osgcollide::core {

/// Exact work is done in the *host's* vertex coordinates, into which the *guest's* vertices are moved.
enum Role : std::uint32_t { Host = 0, Guest = 1 };

constexpr Role otherRole(Role role) {
    return role == Host ? Guest : Host;
}

/// A triangle of each mesh, by place; indexed by Role.
using PlacePair = std::array<std::uint32_t, 2>;

/// A triangle of each mesh, by number, in argument order.
struct NumberPair {
    std::uint32_t a = kNoIndex;
    std::uint32_t b = kNoIndex;

    auto operator<=>(const NumberPair&) const = default; // NOLINT(modernize-use-nullptr)
};

/// Two posed meshes, neither empty. Which is the host depends on their sizes and poses alone, so no answer
/// depends on the order of arguments.
class MeshPair {
public:
    /// The poses lead to a common frame, which `frameToWorld` places in the world.
    MeshPair(const TriangleMesh& a, const Affine& poseA, const TriangleMesh& b, const Affine& poseB,
             const Affine* frameToWorld = nullptr);

    const TriangleMesh& mesh(Role role) const { return *_meshes[role]; }
    bool isWide() const { return !mesh(Host).publishedLayout() && !mesh(Guest).publishedLayout(); }
    Role roleOfA() const { return _roleOfA; }
    Role roleOfB() const { return otherRole(_roleOfA); }
    const Affine& guestToHost() const { return _guestToHost; }
    const Affine& hostToWorld() const { return _hostToWorld; }

    /// In host coordinates.
    Triangle triangle(Role role, const PlacePair& places) const {
        const Triangle own = mesh(role).triangleAt(places[role]);
        return role == Host ? own : _guestToHost(own);
    }

    NumberPair numbers(const PlacePair& places) const {
        return {mesh(roleOfA()).numberAt(places[roleOfA()]), mesh(roleOfB()).numberAt(places[roleOfB()])};
    }

    bool holds(const PlacePair& places) const {
        return mesh(Host).isOccupied(places[Host]) && mesh(Guest).isOccupied(places[Guest]);
    }

    /// The exact test of one pair of triangles.
    bool meet(const PlacePair& places) const;

private:
    std::array<const TriangleMesh*, 2> _meshes{};
    Role _roleOfA;
    Affine _guestToHost;
    Affine _hostToWorld;
};

} // namespace osgcollide::core
