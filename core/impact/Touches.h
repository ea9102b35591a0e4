#pragma once

// The pairs of faces that are in contact at one time, and those that come into contact during a step.

#include "core/impact/BodyApproach.h"

namespace osgcollide::core {

/// What separates two faces that touch without crossing. The first is the surest guide to the normal of the surfaces.
enum class SeparatingAxis { ObstacleFace, MoverFace, Edges, None };

/// A face of the mover in contact with a face of the obstacle, in the frame of their approach.
struct Touch {
    double time;
    Feature mover;
    Feature obstacle;
    Triangle moverFace; ///< In its mesh's vertex coordinates, since it moves on.
    Triangle face;      ///< The obstacle's.
    Vec3 point;
    Vec3 velocity; ///< The mover's less the obstacle's, at the point, in lengths for the whole motion.
    /// The same at the centre of the mover's piece. A wheel that rolls has no speed at the point.
    Vec3 centreVelocity;
    /// The normal of the obstacle's face, on the side where the mover is.
    Vec3 up;
    /// Across the plane that parts the faces, toward the mover. It is `up` if they cross.
    Vec3 normal;
    SeparatingAxis axis;
    bool isGround; ///< The obstacle's face is ground...
    bool carries;  ///< ...and it is gentle, with the mover above it.
};

/// For each face that is in contact at that time, one touch with each piece that it meets, a crossing if it has any. So
/// there are never more of them than faces, and they do not depend on the order of any walk.
std::vector<Touch> touchesAt(const BodyApproach& approach, double time);

struct StepTouches {
    std::vector<Touch> standing; ///< At the start, as touchesAt gives them.
    std::vector<Touch> arising;  ///< In the order of time.
};

/// It leaves out what cannot matter to a blow: pieces that only slide along a plane that parts them, pairs of faces
/// that are each in contact already, and, if `withoutCarrying`, the ground that carries.
StepTouches touchesDuring(const BodyApproach& approach, bool withoutCarrying);

} // namespace osgcollide::core
