#include "core/layouts/Skeleton.h"

namespace osgcollide::core {
namespace {

/// Returns how many triangles are below the node.
std::uint32_t listSplits(const Layout& layout, const TreeNode& node, std::vector<std::uint32_t>& splits) {
    if (!node.isBranch()) return 1;
    Layout::Children children;
    layout.open(node, children);
    const std::size_t own = splits.size();
    splits.emplace_back();
    const std::uint32_t first = listSplits(layout, children[0], splits);
    splits[own] = first;
    return first + listSplits(layout, children[1], splits);
}

} // namespace

Skeleton Skeleton::grow(std::span<const Vec3f> vertices, std::span<const Face> faces,
                        FunctionRef<std::uint32_t(std::uint32_t, std::uint32_t, std::uint32_t)> split) {
    Skeleton skeleton{vertices, faces, {}};
    skeleton.branches.reserve(faces.size() - 1);
    const auto add = [&](const auto& self, std::uint32_t first, std::uint32_t count, std::uint32_t depth) -> Ref {
        if (count == 1) return ~static_cast<Ref>(first);
        const std::size_t index = skeleton.branches.size();
        skeleton.branches.emplace_back();
        const std::uint32_t left = split(first, count, depth);
        const std::array<Ref, 2> children{self(self, first, left, depth + 1),
                                          self(self, first + left, count - left, depth + 1)};
        skeleton.branches[index] = {skeleton.boxOf(children[0]).merged(skeleton.boxOf(children[1])), children, first,
                                    count};
        return static_cast<Ref>(index);
    };
    add(add, 0, static_cast<std::uint32_t>(faces.size()), 0);
    return skeleton;
}

Skeleton Skeleton::of(const Layout& layout, std::span<const Vec3f> vertices, std::span<const Face> faces) {
    std::vector<std::uint32_t> splits;
    listSplits(layout, layout.root(), splits);
    auto next = splits.begin();
    return grow(vertices, faces, [&](auto... /*stretch*/) { return *next++; });
}

Eigen::AlignedBox3f Skeleton::boxOf(Ref ref) const {
    if (ref >= 0) return branches[ref].box;
    const auto& [a, b, c] = faces[~ref];
    return Eigen::AlignedBox3f(vertices[a]).extend(vertices[b]).extend(vertices[c]);
}

double Skeleton::cost() const {
    const auto areaOf = [](const Eigen::AlignedBox3f& box) {
        const Vec3 size = box.cast<double>().sizes();
        return size.x() * (size.y() + size.z()) + size.y() * size.z();
    };
    double sum = 0;
    for (const Branch& branch : branches) sum += areaOf(branch.box);
    return sum / std::max(areaOf(boxOf(root())), 1e-300);
}

} // namespace osgcollide::core
