#pragma once

#include "core/reference/Skeleton.h"

namespace osgcollide::core::reference {

/// Oriented bounding boxes (OBBs), along the principal axes of their corners' covariance.
struct OrientedCodec {
    struct Packed {
        Eigen::Matrix3f axes; ///< Of length 2, so that no multiple of them overflows a float.
        Eigen::AlignedBox3f box;
    };

    explicit OrientedCodec(const Skeleton& /*skeleton*/) {}
    static Packed around(std::span<const Vec3f> vertices, std::span<const Face> faces);
    static Packed encode(const Skeleton& skeleton, Skeleton::Ref ref) {
        return around(skeleton.vertices, skeleton.facesOf(ref));
    }
    static void decode(const Packed& packed, TreeNode& node) {
        node.box = packed.box.cast<double>();
        node.axes = &packed.axes;
    }
};

} // namespace osgcollide::core::reference
