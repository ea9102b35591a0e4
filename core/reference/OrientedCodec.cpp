#include "core/reference/OrientedCodec.h"

#include <Eigen/Eigenvalues>

#include <cmath>

namespace osgcollide::core::reference {

OrientedCodec::Packed OrientedCodec::around(std::span<const Vec3f> vertices, std::span<const Face> faces) {
    const auto forEachCorner = [&](const auto& visit) {
        for (const Face& face : faces) {
            for (const std::uint32_t corner : face) visit(Vec3(vertices[corner].cast<double>()));
        }
    };
    Vec3 mean = Vec3::Zero();
    forEachCorner([&](const Vec3& corner) { mean += corner; });
    mean /= static_cast<double>(3 * faces.size());
    Mat3 covariance = Mat3::Zero();
    forEachCorner([&](const Vec3& corner) { covariance += (corner - mean) * (corner - mean).transpose(); });
    Mat3 axes = Eigen::SelfAdjointEigenSolver<Mat3>().computeDirect(covariance).eigenvectors();
    constexpr double kSquareEnough = 1e-3; // a choice: any axes that can be inverted give a true box
    if (!axes.isUnitary(kSquareEnough)) axes.setIdentity();

    // Rounded to float, the axes are not quite square, so their true inverse does the measuring.
    Packed packed{(2 * axes).cast<float>(), {}};
    const Mat3 toMultiples = packed.axes.cast<double>().inverse();
    Box box;
    forEachCorner([&](const Vec3& corner) { box.extend(toMultiples * corner); });
    for (int axis = 0; axis < 3; ++axis) {
        packed.box.min()[axis] = std::nextafter(static_cast<float>(box.min()[axis]), -HUGE_VALF);
        packed.box.max()[axis] = std::nextafter(static_cast<float>(box.max()[axis]), HUGE_VALF);
    }
    return packed;
}

} // namespace osgcollide::core::reference
