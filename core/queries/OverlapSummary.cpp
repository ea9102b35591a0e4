#include "core/queries/OverlapSummary.h"

#include "core/geometry/Rounding.h"

namespace osgcollide::core {
namespace {

Vec3 closestOn(const Segment& segment, const Vec3& point) {
    const Vec3 along = segment[1] - segment[0];
    const double squared = along.squaredNorm();
    return squared > 0 ? segment[0] + std::clamp((point - segment[0]).dot(along) / squared, 0.0, 1.0) * along
                       : segment[0];
}

} // namespace

void OverlapSummary::add(const Overlap& overlap, std::span<const Segment> segments) {
    if (empty()) _start = segments.front()[0];
    const bool ofFirstParts = empty() || overlap.features.parts() == _ofFirstParts.front().first.parts();
    double length = 0;
    for (const Segment& segment : segments) {
        // A point gets a little weight, so that a contact of points alone still has a centre.
        const double weight = (segment[1] - segment[0]).norm() + kTinyLength;
        length += weight;
        for (const Vec3& end : segment) {
            const Vec3 moment = 0.5 * weight * (end - _start);
            _firstMoment += moment;
            _secondMoment += moment * (end - _start).transpose();
        }
        if (ofFirstParts && _ofFirstParts.size() < kMostListedPairs)
            _ofFirstParts.emplace_back(overlap.features, segment);
    }
    _length += length;

    const double priority = length * std::minstd_rand::max() / static_cast<double>(_random());
    const auto member = [&] {
        return Member{{overlap.features.a.piece, overlap.features.b.piece}, overlap.a, overlap.b, length, priority};
    };
    if (_sample.size() < kSampleSize) {
        _sample.push_back(member());
        if (priority < _sample[_lowest].priority) _lowest = _sample.size() - 1;
        return;
    }
    _highestDropped = std::max(_highestDropped, std::min(priority, _sample[_lowest].priority));
    if (priority <= _sample[_lowest].priority) return;
    _sample[_lowest] = member();
    const auto isLower = [](const Member& p, const Member& q) { return p.priority < q.priority; };
    _lowest = std::min_element(_sample.begin(), _sample.end(), isLower) - _sample.begin();
}

Mat3 OverlapSummary::spread() const {
    const Vec3 mean = _firstMoment / _length;
    return _secondMoment / _length - mean * mean.transpose();
}

OverlapSummary::SurfacePoint OverlapSummary::pointNearCentre() const {
    const Vec3 middle = centre();
    SurfacePoint best{_ofFirstParts.front().first, _start};
    for (const auto& [features, segment] : _ofFirstParts) {
        const Vec3 point = closestOn(segment, middle);
        if ((point - middle).squaredNorm() < (best.point - middle).squaredNorm()) best = {features, point};
    }
    return best;
}

} // namespace osgcollide::core
