#pragma once

#include "core/reference/Skeleton.h"

namespace osgcollide::core::reference {

/// AABBs as six floats.
struct FloatCodec {
    using Packed = Eigen::AlignedBox3f;

    explicit FloatCodec(const Skeleton& /*skeleton*/) {}
    static Packed encode(const Skeleton& skeleton, Skeleton::Ref ref) { return skeleton.boxOf(ref); }
    static void decode(const Packed& box, TreeNode& node) { node.box = box.cast<double>(); }
};

/// AABBs of 16 bits a bound, rounded outward on one grid over the whole mesh.
class QuantizedCodec {
public:
    using Steps = Eigen::Array<std::uint16_t, 3, 1>;
    struct Packed {
        Steps min;
        Steps max;
    };

    explicit QuantizedCodec(const Skeleton& skeleton) {
        const Box bounds = skeleton.boxOf(skeleton.root()).cast<double>();
        _origin = bounds.min();
        _step = bounds.sizes().array().max(kLeastSize) / kMostSteps;
    }

    Packed encode(const Skeleton& skeleton, Skeleton::Ref ref) const {
        const Box box = skeleton.boxOf(ref).cast<double>();
        return {((box.min().array() - _origin) / _step).floor().cast<std::uint16_t>(),
                ((box.max().array() - _origin) / _step).ceil().min(kMostSteps).cast<std::uint16_t>()};
    }

    void decode(const Packed& box, TreeNode& node) const {
        node.box = {(_origin + _step * box.min.cast<double>()).matrix(),
                    (_origin + _step * box.max.cast<double>()).matrix()};
    }

private:
    static constexpr double kMostSteps = 65535;
    static constexpr double kLeastSize = 1e-200; ///< Keeps the step of a flat mesh from being zero.

    Eigen::Array3d _origin;
    Eigen::Array3d _step;
};

} // namespace osgcollide::core::reference
