#pragma once

#include "core/queries/Sounder.h"

#include <optional>

namespace osgcollide::core {

/// Two parts that touch at rest, and how much deeper into each other they may go.
///
/// Their *depth* is the greatest distance from the one's surface of a point of the other that is behind it, as a
/// Sounder has it. Sliding and drawing out leave it the same, however tight the fit. It is watched at the corners of
/// the triangles, and at points between them. An open surface has no inside to speak of, so only the smaller part's
/// points are measured against one, and only as they sink from it.
class Fit {
public:
    /// The poses are those at rest, and lead to coordinates whose origin is near the parts.
    Fit(const Body& a, const Affine& poseA, const Body& b, const Affine& poseB, double tolerance);

    struct Breach {
        double time;  ///< From 0 to 1; early by at most a quarter of the tolerance.
        Vec3 point;   ///< Where B rests.
        Vec3 normal;  ///< From A toward B, which is the way deeper.
        bool ofSolid; ///< Whether the surface that has been passed is closed.
    };

    /// When the depth first exceeds that at rest by the tolerance. `from` and `to` are rigid moves of A from its rest,
    /// against B; its points go straight from the one to the other.
    std::optional<Breach> firstBreach(const Affine& from, const Affine& to, double until = 1);

private:
    /// Points of one part against the other's surface.
    struct Probes {
        const Body* body;
        Affine pose;
        Sounder other;
        Box region = {}; ///< All of the part that is in this has probes.
        std::vector<Vec3> points = {};
        std::vector<double> safeUntil = {}; ///< By the odometer.
        std::vector<Triangle> nearest = {};
        Affine last = {};
        double odometer = 0;
    };

    void cover(Probes& probes, const Box& region) const;
    std::optional<Breach> firstBreach(Probes& probes, const Affine& from, const Affine& to, double until) const;
    std::optional<Breach> follow(Probes& probes, std::size_t index, const Vec3& start, const Vec3& way,
                                 double until) const;
    double safeWay(const Sounding& sounding, bool closed) const;

    double _tolerance;
    double _limit = 0;
    bool _smallerIsA;
    Box _smallerBounds;
    Probes _ofSmaller;
    Probes _ofLarger;
};

} // namespace osgcollide::core
