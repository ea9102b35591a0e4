#pragma once

#include "core/impact/Collider.h"
#include "core/scene/SceneQueries.h"

namespace osgcollide::core {

/// The points within `radius` of a body, which moves through a scene without turning.
struct RoundedBody {
    const Body& body;
    Affine pose;
    double radius = 0;
    BodyId own = kNoIndex; ///< If it is one of the scene's.

    /// A capsule is a segment with a radius, and a segment is a triangle of no area.
    static RoundedBody capsule(const Segment& axis, double radius);
};

struct CastHit {
    double distance; ///< That was travelled.
    Vec3 point;      ///< On what was met.
    Vec3 normal;     ///< Toward the mover.
    BodyFeature surface;
};

/// What the mover would touch first. Of equals, the lowest body.
std::optional<CastHit> castMover(const Scene& scene, const BodyFilter& filter, const RoundedBody& mover,
                                 const Vec3& move);

struct SlideRule {
    double skin; ///< Above zero.
    std::optional<GroundRule> ground;
    double stepHeight;
};

struct Slid {
    Vec3 moved = Vec3::Zero();
    bool onGround = false;
    std::vector<CastHit> hits = {};
};

/// Moves as far as it can, and goes on along what it meets.
///
/// The mover rests a skin away from surfaces, but is cast with nine tenths of that. What it slides along is then out of
/// the cast's reach, seams and all, and cannot stop it. After each hit it is pushed back out to the whole skin.
Slid moveAndSlide(const Scene& scene, const BodyFilter& filter, const RoundedBody& mover, const Vec3& move,
                  const SlideRule& rule);

} // namespace osgcollide::core
