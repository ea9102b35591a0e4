#pragma once

#include "core/geometry/Primitives.h"

namespace osgcollide::core {

/// A float box in two 4-lane vectors, for building and fitting trees. The fourth lane means nothing.
struct PackedBox {
    Eigen::Array4f min = Eigen::Array4f::Constant(std::numeric_limits<float>::max());
    Eigen::Array4f max = Eigen::Array4f::Constant(std::numeric_limits<float>::lowest());

    void extend(const Eigen::Array4f& point) {
        min = min.min(point);
        max = max.max(point);
    }
    void extend(const PackedBox& other) {
        min = min.min(other.min);
        max = max.max(other.max);
    }
    float halfArea() const {
        const Eigen::Array4f size = max - min;
        return size[0] * (size[1] + size[2]) + size[1] * size[2];
    }
};

} // namespace osgcollide::core
