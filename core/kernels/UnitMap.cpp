#include "core/kernels/UnitMap.h"

namespace osgcollide::core {
namespace {

// The header's bounds of 6 and 5, with room for terms in u squared.
constexpr double kVertexRounding = 7 * kFloatRounding;
constexpr double kEdgeRounding = 5.1 * kFloatRounding;
constexpr double kRoundedUp = 1.001;     ///< Keeps a bound from shrinking when it is rounded to float.
constexpr double kLargestReach = 0x1p28; ///< Fourth powers of coordinates up to this fit a float.

double rowSumNorm(const Mat3& matrix) {
    return matrix.cwiseAbs().rowwise().sum().maxCoeff();
}

} // namespace

UnitMap UnitMap::from(const Affine& exact, double error) {
    UnitMap map;
    const double reach = 1 + (exact.linear.cwiseAbs().rowwise().sum() + exact.translation.cwiseAbs()).maxCoeff();
    if (!(reach + error < kLargestReach) || std::isnan(exact.translation.sum())) return blind();
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
            map.linear[row][column] = static_cast<float>(exact.linear(row, column));
            map.magnitude[row][column] = std::abs(map.linear[row][column]);
        }
        map.translation[row] = static_cast<float>(exact.translation[row]);
    }
    map.vertexError = static_cast<float>(kVertexRounding * reach + kRoundedUp * error);
    map.edgeError = static_cast<float>(kEdgeRounding * rowSumNorm(exact.linear));
    map.exactError = static_cast<float>(kComposedPoseRounding * reach + kRoundedUp * error); // with room for underflow
    map.slack = static_cast<float>(kSlackRounding * reach + kRoundedUp * error);
    return map;
}

UnitPoses::UnitPoses(const TriangleMesh& host, const TriangleMesh& guest, const Affine& guestToHost) {
    const Vec3 hostCentre = host.tree().frame.centre.cast<double>();
    const Vec3 guestCentre = guest.tree().frame.centre.cast<double>();
    const double hostScale = host.tree().frame.scale;
    const double guestSize = 1 / static_cast<double>(guest.tree().frame.scale);

    into[Host] = {guestToHost.linear * (hostScale * guestSize), (guestToHost(guestCentre) - hostCentre) * hostScale};
    error[Host] = kShortChainRounding * hostScale *
                  (rowSumNorm(guestToHost.linear) * (largestMagnitude(guestCentre) + guestSize) +
                   largestMagnitude(guestToHost.translation) + largestMagnitude(hostCentre));

    // The map back need not be a true inverse: what it leaves undone is part of its error.
    into[Guest] = into[Host].inverse();
    const double hostReach = rowSumNorm(into[Host].linear) + largestMagnitude(into[Host].translation);
    error[Guest] = rowSumNorm(into[Guest].linear * into[Host].linear - Mat3::Identity()) +
                   rowSumNorm(into[Guest].linear) * (error[Host] + kShortChainRounding * hostReach);
}

} // namespace osgcollide::core
