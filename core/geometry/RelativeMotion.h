#pragma once

#include "core/geometry/Motion.h"

#include <optional>

namespace osgcollide::core {

/// The motion of a second shape as seen from the rigid frame of a first, each with the bounds of its points.
class RelativeMotion {
public:
    RelativeMotion(const Motion& first, const Box& firstBounds, const Motion& second, const Box& secondBounds);

    /// A span of the motion as a straight move, with a bound on how far the true paths deviate from it.
    struct Chord {
        std::array<Affine, 2> secondToFirst; ///< At the span's start and at its end.
        /// In the first's and in the second's own coordinates: how far a point of the other that comes within
        /// `reach` can be from the straight line between its start and its end.
        std::array<double, 2> chordDeviation;
    };
    Chord chord(const Interval& span, double reach) const;

    /// Into how many equal spans to cut the motion for their chords to be close to it.
    int spanCount() const;

    struct TriangleImpact {
        double time;
        Vec3 point;  ///< On the first triangle, in outer coordinates.
        Vec3 normal; ///< Toward the second, in outer coordinates; zero if they cross at the start.
    };
    /// The first time in `span` at which two triangles meet; never late. Triangles that stay more than `tolerance`
    /// apart do not.
    /// With a `margin`, coming that near counts as meeting.
    std::optional<TriangleImpact> timeOfImpact(const Triangle& first, const Triangle& second, const Interval& span,
                                               double tolerance, double margin = 0) const;

    /// Whether just one of the two turns, so that `profileOf` may be called.
    bool hasOneAxis() const { return _lathe.has_value(); }
    /// The distances from that axis, as x, and the heights along it, as y, that the points within `reach` of a triangle
    /// of the first or the second shape have during the whole motion. Triangles whose profiles are apart never meet.
    Box profileOf(std::size_t which, const Triangle& triangle, double reach) const;

private:
    struct Mover {
        Motion motion;
        double radius;
        double stretchSpeed;
    };
    struct Instant;

    /// Where just one of the two turns: where each one's points are about its axis.
    struct Lathe {
        std::array<Affine, 2> toAxis; ///< At the start. The z of the result is along the axis.
        Vec3 drift;                   ///< Of the axis, as the other sees it.
        double stretch;               ///< How far changes of shape move points.
    };

    /// Where neither turns nor changes its shape. It is in the first's rigid frame.
    struct Translation {
        std::array<Affine, 2> starts;
        Vec3 velocity;
    };
    /// A time before which two triangles do not meet, and the axis that separates them until then.
    struct Lead {
        double time;
        Vec3 axis;
    };

    std::optional<Lead> leadInTranslation(const Triangle& first, const Triangle& second, const Interval& span,
                                          double margin) const;
    Affine secondInFirstRigid(double time) const;
    double deviationSeenFrom(const Mover& viewer, const Mover& other, double duration, double reach) const;
    bool turnClearOfEachOther(const Triangle& first, const Triangle& second, const Interval& span, double reach) const;
    Instant instant(const Triangle& first, const Triangle& second, double time) const;
    double accelerationAlong(const Vec3& axis, const Instant& now, double horizon) const;
    double safeStepAlong(const Vec3& axis, const Instant& now, double horizon, double margin) const;

    Vec3 _base; ///< Taken off both positions, so that distance from the origin costs no precision.
    std::array<Mover, 2> _movers;
    double _separation; ///< The positions' greatest distance.
    double _speed;      ///< The positions' relative speed.
    double _noise;      ///< Rounding in a computed gap.
    std::optional<Lathe> _lathe;
    std::optional<Translation> _translation;
};

} // namespace osgcollide::core
