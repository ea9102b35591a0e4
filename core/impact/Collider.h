#pragma once

#include "core/body/MovingBody.h"

#include <optional>

namespace osgcollide::core {

/// Says which faces of a piece of ground carry what is on them.
struct GroundRule {
    Vec3 up;            ///< Of unit length, in the world.
    double leastCosine; ///< Of the greatest slope.
};

/// How one part of a body takes part in collisions.
struct PartRule {
    std::uint32_t group = ~0U;
    std::uint32_t mask = ~0U;
    std::optional<GroundRule> ground = {};

    bool admits(const PartRule& other) const { return (group & other.mask) != 0 && (other.group & mask) != 0; }
};

/// The rules of all of a body's parts.
struct PartRules {
    PartRule common = {};
    std::vector<PartRule> byPart = {}; ///< A part beyond its end has the common rule.

    const PartRule& operator[](std::uint32_t part) const { return part < byPart.size() ? byPart[part] : common; }
    bool hasGround() const {
        return common.ground ||
               std::any_of(byPart.begin(), byPart.end(), [](const PartRule& rule) { return rule.ground.has_value(); });
    }
};

/// A body that is not empty, with its motion in one step and its rules, which must outlive this.
struct Collider {
    MovingBody moving;
    const PartRules* rules;

    const Body& body() const { return moving.body(); }
    const TriangleMesh& meshOf(std::uint32_t piece) const { return *body().pieces()[piece].mesh; }
    const PartRule& ruleOf(std::uint32_t piece) const { return (*rules)[body().pieces()[piece].part]; }
    /// The diagonal of its bounds, in the lengths of the world.
    double size() const { return (moving.motion().shape.linear * body().bounds().sizes().asDiagonal()).norm(); }
};

} // namespace osgcollide::core
