#include "osgcollide/planning/PoseTree.h"

// nanoflann copies its empty trees before it has given them bounds.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <nanoflann.hpp>
#pragma GCC diagnostic pop

namespace osgcollide::planning {

/// A pose is a point in seven dimensions: its position, and its quaternion times the diameter. Distances there are
/// close to the lengths of twists. The two quaternions of a turn are two points, of which the one with w >= 0 is
/// stored.
struct PoseTree::Index {
    using Point = std::array<float, 7>;

    Point pointOf(const Pose& pose, double sign) const {
        Eigen::Matrix<double, 7, 1> exact;
        exact << pose.position - origin, std::copysign(2 * radius, sign * pose.turn.w()) * pose.turn.coeffs();
        Point point{};
        for (int axis = 0; axis < 7; ++axis) point[axis] = static_cast<float>(exact[axis] / radius);
        return point;
    }

    // NOLINTBEGIN(readability-identifier-naming): nanoflann calls these
    std::size_t kdtree_get_point_count() const { return points.size(); }
    float kdtree_get_pt(std::size_t index, std::size_t axis) const { return points[index][axis]; }
    template <class Bounds>
    bool kdtree_get_bbox(Bounds& /*bounds*/) const {
        return false;
    }
    // NOLINTEND(readability-identifier-naming)

    Vec3 origin;
    double radius;
    std::vector<Point> points = {};
    nanoflann::KDTreeSingleIndexDynamicAdaptor<nanoflann::L2_Simple_Adaptor<float, Index>, Index, 7> tree{
        7, *this, {24}};
};

PoseTree::PoseTree(const Pose& root, double radius) : _nodes{{root, 0}}, _index(new Index{root.position, radius}) {
    makeMilestone(0);
}

PoseTree::~PoseTree() = default;

std::optional<PoseTree::NodeId> PoseTree::nearest(const Pose& pose, double limit) const {
    std::size_t index = 0;
    float squaredDistance = 0;
    nanoflann::KNNResultSet<float> found(1);
    found.init(&index, &squaredDistance);
    squaredDistance = static_cast<float>(std::pow(limit / _index->radius, 2));
    // Far from the tree, nearly all of it is about as near, and to be exact would be to try it all.
    nanoflann::SearchParams search;
    search.eps = std::isinf(limit) ? 2 : 0;
    for (const double sign : {1.0, -1.0}) _index->tree.findNeighbors(found, _index->pointOf(pose, sign).data(), search);
    return found.full() ? std::optional(_milestones[index]) : std::nullopt;
}

std::vector<PoseTree::NodeId> PoseTree::pathTo(NodeId node) const {
    std::vector<NodeId> path{node};
    while (path.back() != 0) path.push_back(_nodes[path.back()].parent);
    std::ranges::reverse(path);
    return path;
}

PoseTree::NodeId PoseTree::add(NodeId parent, const Pose& pose) {
    _nodes.push_back({pose, parent, _nodes[parent].isCutOff});
    return static_cast<NodeId>(_nodes.size() - 1);
}

void PoseTree::makeMilestone(NodeId node) {
    if (isCutOff(node)) return;
    const auto index = static_cast<std::uint32_t>(_milestones.size());
    _milestones.push_back(node);
    _index->points.push_back(_index->pointOf(_nodes[node].pose, 1));
    _index->tree.addPoints(index, index);
}

void PoseTree::cutOff(NodeId node) {
    _nodes[node].isCutOff = true;
    for (NodeId later = node + 1; later < _nodes.size(); ++later)
        _nodes[later].isCutOff = _nodes[later].isCutOff || _nodes[_nodes[later].parent].isCutOff;
    for (std::size_t index = 0; index < _milestones.size(); ++index) {
        if (isCutOff(_milestones[index])) _index->tree.removePoint(index);
    }
}

} // namespace osgcollide::planning
