#include "core/geometry/Affine.h"

#include "core/geometry/Rounding.h"

#include <Eigen/Eigenvalues>

#include <cmath>

namespace osgcollide::core {

Box Affine::operator()(const Box& box) const {
    if (box.isEmpty()) return box;
    const Mat3 magnitudes = linear.cwiseAbs();
    const Vec3 centre = (*this)(Vec3(box.center()));
    const Vec3 rounding = kAffineMapRounding * (magnitudes * farthestCorner(box) + translation.cwiseAbs());
    const Vec3 half = magnitudes * (0.5 * box.sizes()) + rounding;
    return {centre - half, centre + half};
}

Affine Affine::inverse() const {
    Affine undone{linear.inverse(), Vec3::Zero()};
    undone.translation = -undone.direction(translation);
    return undone;
}

Affine relativePose(const Affine& from, const Affine& to) {
    Affine offset = from.shifted(-to.translation);
    if (to.isShift()) return offset;
    Affine relative = Affine{to.linear.inverse(), Vec3::Zero()} * offset;
    if (from.linear == to.linear) relative.linear.setIdentity();
    return relative;
}

double farthestMove(const Affine& from, const Affine& to, const Box& box) {
    const Affine change{to.linear - from.linear, to.translation - from.translation};
    return farthestCorner(change(box)).norm();
}

bool lexicallyBefore(const Affine& a, const Affine& b) {
    if (a.translation != b.translation) return lexicallyBefore(a.translation, b.translation);
    return std::lexicographical_compare(a.linear.data(), a.linear.data() + 9, b.linear.data(), b.linear.data() + 9);
}

PoseFault faultOf(const Affine& pose) {
    const double sum = pose.linear.cwiseAbs().sum() + pose.translation.cwiseAbs().sum();
    if (!(sum <= kLargestPoseEntry)) {
        return pose.linear.allFinite() && pose.translation.allFinite() ? PoseFault::TooLarge : PoseFault::NotFinite;
    }
    const Vec3 lengths = pose.linear.cwiseAbs().colwise().sum();
    // The product of the columns' lengths bounds the determinant's terms, which err by about 5 u; this is 90 u.
    constexpr double kDeterminantRounding = 1e-14;
    const bool flat = std::abs(pose.linear.determinant()) <= kDeterminantRounding * lengths.prod();
    return flat || lengths.minCoeff() < 1 / kLargestPoseEntry ? PoseFault::Singular : PoseFault::None;
}

Vec3 lengthWeights(const Mat3& linear) {
    const Vec3 lengths = linear.colwise().norm();
    const Mat3 unit = linear * lengths.cwiseInverse().asDiagonal();
    const Mat3 gram = unit.transpose() * unit;
    const double skew = std::abs(gram(0, 1)) + std::abs(gram(0, 2)) + std::abs(gram(1, 2));
    double smallestEigenvalue = 1 - skew; // by Gershgorin's circles
    constexpr double kSlightSkew = 1e-4;  // up to this, the circles lose too little to be worth a solver
    if (skew > kSlightSkew) {
        // The closed-form solver loses half its digits at a repeated eigenvalue: about the square root of 1e-16.
        constexpr double kEigenvalueRounding = 1e-7;
        Eigen::SelfAdjointEigenSolver<Mat3> solver;
        smallestEigenvalue = solver.computeDirect(gram, Eigen::EigenvaluesOnly).eigenvalues()[0] - kEigenvalueRounding;
    }
    return lengths * std::sqrt(std::max(smallestEigenvalue - kLengthRounding, 0.0));
}

} // namespace osgcollide::core
