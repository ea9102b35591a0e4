#pragma once

#include "core/queries/Overlaps.h"

#include <random>

namespace osgcollide::core {

/// What a contact is worked out from, gathered in bounded memory from any number of overlaps, in near coordinates.
///
/// It keeps the moments of the curves of intersection, and a sample of the overlaps that favours long segments. The
/// sample is drawn by priority sampling (Duffield, Lund and Thorup) with a fixed sequence of random numbers, so the
/// same overlaps in the same order always give the same summary.
class OverlapSummary {
public:
    static constexpr std::size_t kSampleSize = 48;

    struct Member {
        PiecePair pieces;
        Triangle a;
        Triangle b;
        double length; ///< Of its segments.
        double priority;
    };

    /// Overlaps must come in the order of their parts.
    void add(const Overlap& overlap, std::span<const Segment> segments);

    bool empty() const { return _sample.empty(); }

    /// All the overlaps, if there were at most kSampleSize.
    std::span<const Member> sample() const { return _sample; }
    /// The length of curve that a member stands for.
    double weightOf(const Member& member) const { return std::max(member.length, _highestDropped); }

    /// The middle of the segments, weighted by length.
    Vec3 centre() const { return _start + _firstMoment / _length; }
    /// The covariance of the segments' ends, weighted by length.
    Mat3 spread() const;

    struct SurfacePoint {
        FeaturePair features;
        Vec3 point;
    };
    /// The point that is nearest to the centre, on the first kMostListedPairs segments of the first two parts.
    SurfacePoint pointNearCentre() const;

private:
    Vec3 _start = Vec3::Zero(); ///< The moments are about this point of the curve, which keeps them precise.
    double _length = 0;
    Vec3 _firstMoment = Vec3::Zero();
    Mat3 _secondMoment = Mat3::Zero();
    std::vector<std::pair<FeaturePair, Segment>> _ofFirstParts;
    std::vector<Member> _sample;
    std::size_t _lowest = 0; ///< The member with the lowest priority.
    double _highestDropped = 0;
    std::minstd_rand _random; // NOLINT(cert-msc32-c,cert-msc51-cpp): results must be repeatable
};

} // namespace osgcollide::core
