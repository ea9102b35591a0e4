// Fits a slab to each child of the wide BVH. Its normal is the principal axis of the area-weighted normals below the
// child, rounded to 8 bits. The corners are then measured along that rounded normal and the interval is rounded
// outward, so the slab contains them however poor the normal is.

#include "core/mesh/TreeDetail.h"

#include <bit>

namespace osgcollide::core {
namespace {

class DetailBuilder {
public:
    DetailBuilder(const WideTree& tree, std::span<const Vec3f> vertices, std::span<const Face> faces,
                  std::span<const TriangleId> ids, TreeDetail& detail)
        : _tree(tree), _vertices(vertices), _faces(faces), _ids(ids), _detail(detail) {
        _corners.reserve(3 * faces.size());
    }

    struct Summary {
        Mat3 normalSpread = Mat3::Zero(); ///< Of the triangles' normals, by area and whatever their winding.
        std::uint32_t lowestId = kNoIndex;
    };

    Summary describe(ChildIndex childIndex) {
        const std::size_t firstCorner = _corners.size();
        const ChildRef child = _tree.child(childIndex);
        Summary summary;
        if (child == 0) return summary;
        for (std::uint32_t index = 0; index < (child > 0 ? kTreeWidth : leafSize(child)); ++index) {
            const Summary below =
                child > 0 ? describe(child * kTreeWidth + index) : addTriangle(leafTriangle(child, index));
            summary.normalSpread += below.normalSpread;
            summary.lowestId = std::min(summary.lowestId, below.lowestId);
        }
        _detail.nodes[childIndex / kTreeWidth].lowestId[childIndex % kTreeWidth] =
            static_cast<std::uint8_t>(summary.lowestId >> _detail.idShift);
        _thinnessSum += setSlab(childIndex, summary.normalSpread, std::span(_corners).subspan(firstCorner));
        ++_childCount;
        return summary;
    }

    /// A slab's thickness as a share of its box's, on average.
    double thinness() const { return _thinnessSum / std::max(_childCount, 1.0); }

private:
    Summary addTriangle(LeafOrderIndex index) {
        Triangle unit;
        for (int corner = 0; corner < 3; ++corner) {
            unit[corner] = _corners.emplace_back(
                (_vertices[_faces[raw(index)][corner]].cast<double>() - _tree.frame.centre.cast<double>()) *
                _tree.frame.scale);
        }
        const Vec3 normal = areaNormal(unit);
        return {normal.normalized() * normal.transpose(), raw(_ids[raw(index)])};
    }

    /// Returns its thinness.
    double setSlab(ChildIndex childIndex, const Mat3& spread, std::span<const Vec3> corners) {
        constexpr double kLargestComponent = 126;
        constexpr double kLeastSpread = 1e-60; // its cube, below, must not underflow
        int largest = 0;
        if (!(spread.diagonal().maxCoeff(&largest) > kLeastSpread)) return 1;
        Vec3 normal = spread * (spread * spread.col(largest)); // toward the principal axis, by power iteration
        normal = (normal * (kLargestComponent / largestMagnitude(normal))).array().round();

        const std::uint32_t child = childIndex % kTreeWidth;
        const Box box = _tree.unitBox(childIndex);
        const Vec3 centre = box.center();
        const double size = 0.5 * box.sizes().sum();
        if (!(size > kBoxRounding)) return 1;
        Interval heights{kInfinity, -kInfinity};
        for (const Vec3& corner : corners)
            heights = {std::min(heights.min, normal.dot(corner)), std::max(heights.max, normal.dot(corner))};
        const double low = (heights.min - normal.dot(centre)) / size;
        const double high = (heights.max - normal.dot(centre)) / size;
        if (std::max(-low, high) > kLargestComponent) return 1; // a box so small that it is mostly rounding

        NodeDetail& detail = _detail.nodes[childIndex / kTreeWidth];
        const double middle = std::round((low + high) / 2);
        for (int axis = 0; axis < 3; ++axis) detail.normal[axis][child] = static_cast<std::int8_t>(normal[axis]);
        detail.middle[child] = static_cast<std::int8_t>(middle);
        detail.half[child] = static_cast<std::uint8_t>(std::ceil(std::max(high - middle, middle - low)));
        return std::min(2 * (detail.half[child] + 1) * size / normal.cwiseAbs().dot(box.sizes()), 1.0);
    }

    const WideTree& _tree;
    std::span<const Vec3f> _vertices;
    std::span<const Face> _faces;
    std::span<const TriangleId> _ids;
    TreeDetail& _detail;
    double _thinnessSum = 0;
    double _childCount = 0;
    std::vector<Vec3> _corners; ///< In unit coordinates. Those below any one child are contiguous.
};

} // namespace

TreeDetail TreeDetail::of(const WideTree& tree, std::span<const Vec3f> vertices, std::span<const Face> faces,
                          std::span<const TriangleId> ids, std::uint32_t idLimit) {
    TreeDetail detail{std::vector<NodeDetail>(tree.nodes.size()), static_cast<unsigned>(std::bit_width(idLimit >> 8U))};
    DetailBuilder builder(tree, vertices, faces, ids, detail);
    builder.describe(kRootChild);
    detail.isCurved = builder.thinness() < 0.25;

    return detail;
}

} // namespace osgcollide::core
