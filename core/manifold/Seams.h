#pragma once

#include "core/scene/SceneQueries.h"

namespace osgcollide::core {

/// Where a triangle of static scenery is nearest to a body, in the world.
struct SceneryTouch {
    Triangle triangle;
    Vec3 point;
    Vec3 normal; ///< Toward the body.
    Vec3 pointOnBody;
    const Body& body;
    Affine poseOfBody;
};

/// Whether the touch is at a seam: within `reach` of it, other static scenery goes on toward the body, and the triangle
/// does not stand out of that surface. The rim and the buried side of a floor tile are such places. The body may have
/// sunk into the surface by up to `reach`.
bool isAtSeam(const Scene& scene, const BodyFilter& filter, const SceneryTouch& touch, double reach);

} // namespace osgcollide::core
