#pragma once

#include "core/queries/Fit.h"

namespace osgcollide {

/// Two parts that touch as assembled: how deep they may go, and the way by which the moving one left.
///
/// A *relative* offset is the moving part's against the other's. Points and normals are as the other was assembled.
class Seat {
public:
    /// The poses are as assembled. A return within `returnReach` of the way out counts as being on it.
    Seat(const core::Body& moving, const core::Affine& movingPose, const core::Body& other,
         const core::Affine& otherPose, double tolerance, double returnReach);

    std::optional<core::Fit::Breach> firstBreach(const core::Affine& from, const core::Affine& to, double until);

    /// Notes where it went too deep.
    void press(const core::Vec3& point, const core::Vec3& normal, const core::Affine& relative);
    /// Whether it has backed away from there.
    bool isEased(const core::Affine& relative) const;

    /// Notes a place on the way out.
    void pass(const core::Affine& relative);
    /// Notes a place that it has reached after leaving.
    void wander(const core::Affine& relative);
    /// Whether it is back near the way out, from farther off.
    bool isReturning(const core::Affine& relative) const;

private:
    core::Affine local(const core::Affine& relative) const;
    double between(const core::Affine& a, const core::Affine& b) const { return core::farthestMove(a, b, _bounds); }

    core::Box _bounds; ///< Of the moving part.
    core::Vec3 _origin;
    core::Fit _fit;
    double _tolerance;
    double _returnReach;
    std::vector<core::Affine> _wayOut{{}};
    core::Affine _farthest;                    ///< From the end of the way out, since it left.
    core::Vec3 _pressing = core::Vec3::Zero(); ///< The moving part's point that went too deep, as assembled.
    core::HalfSpace _eased{core::Vec3::Zero(), 0};
};

} // namespace osgcollide
