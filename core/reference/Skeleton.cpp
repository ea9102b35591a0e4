#include "core/reference/Skeleton.h"

namespace osgcollide::core::reference {
namespace {

/// Appends the size of each branch's first child to `splits`, and the triangles to `order`.
void listSplits(const Layout& layout, const TreeNode& node, std::vector<std::uint32_t>& splits,
                std::vector<LeafOrderIndex>& order) {
    if (!node.isBranch()) return order.push_back(node.triangle());
    Layout::Children children;
    layout.open(node, children);
    const std::size_t own = splits.size();
    const std::size_t first = order.size();
    splits.emplace_back();
    listSplits(layout, children[0], splits, order);
    splits[own] = static_cast<std::uint32_t>(order.size() - first);
    listSplits(layout, children[1], splits, order);
}

} // namespace

Skeleton::Skeleton(const TriangleMesh& mesh, std::vector<LeafOrderIndex> triangles)
    : vertices(mesh.vertices()), meshFaces(mesh.faces()), order(std::move(triangles)) {
    faces.reserve(order.size());
    for (const LeafOrderIndex index : order) faces.push_back(mesh.faceAt(index));
}

void Skeleton::grow(FunctionRef<std::uint32_t(std::uint32_t, std::uint32_t, std::uint32_t)> split) {
    branches.reserve(faces.size() - 1);
    const auto add = [&](const auto& self, std::uint32_t first, std::uint32_t count, std::uint32_t depth) -> Ref {
        if (count == 1) return leafAt(first);
        const std::size_t index = branches.size();
        branches.emplace_back();
        const std::uint32_t left = split(first, count, depth);
        const std::array<Ref, 2> children{self(self, first, left, depth + 1),
                                          self(self, first + left, count - left, depth + 1)};
        branches[index] = {boxOf(children[0]).merged(boxOf(children[1])), children, first, count};
        return static_cast<Ref>(index);
    };
    add(add, 0, static_cast<std::uint32_t>(faces.size()), 0);
}

Skeleton Skeleton::of(const Layout& layout, const TriangleMesh& mesh) {
    std::vector<std::uint32_t> splits;
    std::vector<LeafOrderIndex> order;
    listSplits(layout, layout.root(), splits, order);
    Skeleton skeleton(mesh, std::move(order));
    auto next = splits.begin();
    skeleton.grow([&](auto... /*range*/) { return *next++; });
    return skeleton;
}

Eigen::AlignedBox3f Skeleton::boxOf(Ref ref) const {
    if (ref >= 0) return branches[ref].box;
    const auto& [a, b, c] = meshFaces[~ref];
    return Eigen::AlignedBox3f(vertices[a]).extend(vertices[b]).extend(vertices[c]);
}

double Skeleton::cost() const {
    const auto areaOf = [](const Eigen::AlignedBox3f& box) {
        const Vec3 size = box.cast<double>().sizes();
        return size.x() * (size.y() + size.z()) + size.y() * size.z();
    };
    double sum = 0;
    for (const Branch& branch : branches) sum += areaOf(branch.box);
    constexpr double kLeastArea = 1e-300; // for triangles that are all on one axis-parallel line
    return sum / std::max(areaOf(boxOf(root())), kLeastArea);
}

} // namespace osgcollide::core::reference
