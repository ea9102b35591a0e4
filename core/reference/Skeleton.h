#pragma once

#include "core/mesh/TriangleMesh.h"
#include "core/reference/Layout.h"
#include "core/support/FunctionRef.h"

namespace osgcollide::core::reference {

/// The shape of a binary tree with one triangle in each leaf, and its exact bounds: what a layout encodes. It lasts
/// only for a build or a refit.
struct Skeleton {
    /// A branch's index, or the complement of a triangle's leaf-order index in the mesh.
    using Ref = std::int32_t;

    struct Branch {
        Eigen::AlignedBox3f box;
        std::array<Ref, 2> children;
        std::uint32_t first;
        std::uint32_t count;
    };

    std::span<const Vec3f> vertices;
    std::span<const Face> meshFaces;
    std::vector<LeafOrderIndex> order; ///< The mesh's triangles, in the order of this tree's own leaves.
    std::vector<Face> faces;           ///< In that order too.
    std::vector<Branch> branches;      ///< Parents before their children.

    /// With no branches yet.
    Skeleton(const TriangleMesh& mesh, std::vector<LeafOrderIndex> triangles);
    /// The shape of a binary layout, with bounds from the mesh's vertices as they are now.
    static Skeleton of(const Layout& layout, const TriangleMesh& mesh);

    /// Makes the branches. `split` is asked, parents and then first children first, how many of a range of `faces` go
    /// to the first child. It may reorder that range, and the same range of `order` alike.
    void grow(FunctionRef<std::uint32_t(std::uint32_t first, std::uint32_t count, std::uint32_t depth)> split);

    Ref root() const { return branches.empty() ? leafAt(0) : 0; }
    Ref leafAt(std::uint32_t position) const { return ~static_cast<Ref>(raw(order[position])); }
    Eigen::AlignedBox3f boxOf(Ref ref) const;
    std::span<const Face> facesOf(Ref ref) const {
        return ref < 0 ? meshFaces.subspan(~ref, 1)
                       : std::span(faces).subspan(branches[ref].first, branches[ref].count);
    }
    /// As fitTree gives it.
    double cost() const;
};

/// Without its box.
inline TreeNode nodeOf(Skeleton::Ref ref, TreeNode::Kind ifTriangle) {
    return {ref < 0 ? ifTriangle : TreeNode::Kind::Branch, static_cast<std::uint32_t>(ref < 0 ? ~ref : ref)};
}

} // namespace osgcollide::core::reference
