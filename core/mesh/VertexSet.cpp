#include "core/mesh/VertexSet.h"

#include "core/support/Workers.h"

#include <atomic>

namespace osgcollide::core {

VertexSet VertexSet::fromDoubles(std::span<const Vec3> points, const std::vector<bool>& used) {
    Box bounds;
    bool allFloats = true;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Vec3& point = points[index];
        if (!used.empty() && !used[index]) continue;
        if (!(point.cwiseAbs().sum() <= static_cast<double>(std::numeric_limits<float>::max()))) continue;
        bounds.extend(point);
        allFloats = allFloats && point.cast<float>().cast<double>() == point;
    }
    VertexSet set;
    for (int axis = 0; !allFloats && axis < 3; ++axis) {
        if (std::abs(bounds.center()[axis]) > 2 * bounds.sizes().maxCoeff()) set.origin[axis] = bounds.center()[axis];
    }
    set.offsets.reserve(points.size() + 1);
    for (const Vec3& point : points) set.offsets.emplace_back((point - set.origin).cast<float>());
    return set;
}

bool allFinite(std::span<const Vec3f> points) {
    std::atomic<bool> finite = true;
    Workers::current().forRanges(points.size(), 1U << 15U, [&](std::size_t begin, std::size_t end) {
        const Eigen::Map<const Eigen::ArrayXf> values(points[begin].data(),
                                                      static_cast<Eigen::Index>(3 * (end - begin)));
        if ((values * 0.0F).sum() != 0) finite = false; // unlike Eigen's own test, this one is vectorised
    });
    return finite;
}

} // namespace osgcollide::core
