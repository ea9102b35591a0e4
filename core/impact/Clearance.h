#pragma once

#include "core/impact/Collider.h"

namespace osgcollide::core {

/// The planes that carry a body, each with its normal toward that body.
using Supports = std::vector<HalfSpace>;

/// Adds the planes in which `carrier` touches `body` at the start of their motions.
void addSupports(const Collider& body, const Collider& carrier, double tolerance, Supports& supports);

/// The distance from `body` to `other`, if it is less than `limit`, without what the body rests on: ground that
/// carries, the faces below it that are tilted little against a support, and the faces that stand above no support.
///
/// Of a mesh of more than 20,000 triangles, only what is within ten times the body's size is searched.
std::optional<double> clearanceAbove(const Collider& body, const Collider& other, const Supports& supports,
                                     double tolerance, double limit);

} // namespace osgcollide::core
