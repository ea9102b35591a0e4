#pragma once

#include "core/layouts/Layout.h"
#include "core/support/FunctionRef.h"

namespace osgcollide::core {

/// The shape of a binary tree with one triangle in each leaf, and its exact bounds: what a layout encodes. The faces
/// are in the order of the leaves.
struct Skeleton {
    /// A branch's index, or the complement of a triangle's place.
    using Ref = std::int32_t;

    struct Branch {
        Eigen::AlignedBox3f box;
        std::array<Ref, 2> children;
        std::uint32_t first;
        std::uint32_t count;
    };

    std::span<const Vec3f> vertices;
    std::span<const Face> faces;
    std::vector<Branch> branches; ///< Parents before their children.

    /// `split` is asked, parents and then first children first, how many of a stretch of faces go to the first child.
    /// It may reorder them.
    static Skeleton
    grow(std::span<const Vec3f> vertices, std::span<const Face> faces,
         FunctionRef<std::uint32_t(std::uint32_t first, std::uint32_t count, std::uint32_t depth)> split);
    /// The shape of a binary layout, with bounds from the vertices as they are now.
    static Skeleton of(const Layout& layout, std::span<const Vec3f> vertices, std::span<const Face> faces);

    Ref root() const { return branches.empty() ? ~0 : 0; }
    Eigen::AlignedBox3f boxOf(Ref ref) const;
    std::span<const Face> facesOf(Ref ref) const {
        return ref < 0 ? faces.subspan(~ref, 1) : faces.subspan(branches[ref].first, branches[ref].count);
    }
    /// As fitTree gives it.
    double cost() const;
};

/// Without its box.
inline TreeNode nodeOf(Skeleton::Ref ref, TreeNode::Kind ifTriangle) {
    return {ref < 0 ? ifTriangle : TreeNode::Kind::Branch, static_cast<std::uint32_t>(ref < 0 ? ~ref : ref)};
}

} // namespace osgcollide::core
