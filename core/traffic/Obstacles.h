#pragma once

#include "core/impact/Supports.h"
#include "core/queries/BodyQueries.h"

namespace osgcollide::core {

/// Which faces of another body are obstacles to a body. Those are not: parts that their masks keep apart, gentle ground
/// below the body, and whatever does not rise above a plane that supports it. If the other body is what carries it,
/// neither are its faces below the body that are tilted little against such a plane.
struct Obstacles {
    const PartRules* ofBody;
    const PartRules* ofOther;
    Supports supports = {};
    bool otherCarries = false;
    double allowance = 0;

    /// Whether the body rests, or may come to rest, on the other.
    bool isFooting() const { return otherCarries || ofOther->hasGround(); }
    bool hidesFaces() const { return !supports.empty() || isFooting(); }
    bool admits(const Parts& parts) const { return (*ofBody)[parts.first].admits((*ofOther)[parts.second]); }
    /// For a face of that part of the other, and the body's centre, both in the world.
    bool hides(const Triangle& face, std::uint32_t part, const Vec3& centre) const;

    /// The closest points of the body, which is side A, and an obstacle, if they are no more than `limit` apart.
    std::optional<BodyNearest> nearest(const BodyPair& pair, double limit) const;
    /// Whether parts that it admits are within that distance. Hidden faces count too.
    bool partsWithin(const BodyPair& pair, double distance) const;
};

} // namespace osgcollide::core
