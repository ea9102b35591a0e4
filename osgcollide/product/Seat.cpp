#include "osgcollide/product/Seat.h"

#include <algorithm>

namespace osgcollide {

Seat::Seat(const core::Body& moving, const core::Affine& movingPose, const core::Body& other,
           const core::Affine& otherPose, double tolerance, double returnReach)
    : _bounds(movingPose(moving.bounds())), _origin(_bounds.center()),
      _fit(moving, movingPose.shifted(-_origin), other, otherPose.shifted(-_origin), tolerance), _tolerance(tolerance),
      _returnReach(returnReach) {}

core::Affine Seat::local(const core::Affine& relative) const {
    return {relative.linear, relative(_origin) - _origin};
}

std::optional<core::Fit::Breach> Seat::firstBreach(const core::Affine& from, const core::Affine& to, double until) {
    std::optional<core::Fit::Breach> breach = _fit.firstBreach(local(from), local(to), until);
    if (breach) breach->point += _origin;
    return breach;
}

void Seat::press(const core::Vec3& point, const core::Vec3& normal, const core::Affine& relative) {
    _pressing = relative.inverse()(point);
    _eased = {normal, normal.dot(point) - _tolerance / 2};
}

bool Seat::isEased(const core::Affine& relative) const {
    return _eased.normal.dot(relative(_pressing)) <= _eased.offset;
}

void Seat::pass(const core::Affine& relative) {
    _farthest = relative;
    // Coming back to an earlier place undoes the way since, so the list is never longer than the way without loops.
    const auto known = std::find_if(_wayOut.begin(), _wayOut.end(), [&](const core::Affine& place) {
        return between(place, relative) < _returnReach / 4;
    });
    if (known == _wayOut.end()) return _wayOut.push_back(relative);
    _wayOut.erase(known + 1, _wayOut.end());
}

void Seat::wander(const core::Affine& relative) {
    if (between(_wayOut.back(), relative) > between(_wayOut.back(), _farthest)) _farthest = relative;
}

bool Seat::isReturning(const core::Affine& relative) const {
    const auto isNearer = [&](const core::Affine& a, const core::Affine& b) {
        return between(a, relative) < between(b, relative);
    };
    const core::Affine& nearest = *std::min_element(_wayOut.begin(), _wayOut.end(), isNearer);
    return between(nearest, relative) <= std::min(_returnReach, between(nearest, _farthest));
}

} // namespace osgcollide
