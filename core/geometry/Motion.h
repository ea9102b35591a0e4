#pragma once

#include "core/geometry/Affine.h"

namespace osgcollide::core {

/// A pose that changes as time runs from 0 to 1: position(t) + rotation(t) * shape(t). The position moves in a
/// straight line, the rotation is slerped the short way, and the shape (scale and shear) changes linearly.
struct Motion {
    Vec3 position = Vec3::Zero();
    Vec3 velocity = Vec3::Zero();
    Mat3 rotation = Mat3::Identity();
    Vec3 spin = Vec3::Zero(); ///< Axis times angle, in outer coordinates.
    Affine shape;
    Affine shapeRate{Mat3::Zero(), Vec3::Zero()};

    /// The poses must be joinable.
    static Motion between(const Affine& from, const Affine& to);
    /// False if only one is mirrored: the motion between them would pass through a flat pose.
    static bool joinable(const Affine& from, const Affine& to);

    /// The motion of something fixed to this by `local`.
    Motion carrying(const Affine& local) const;
    /// The rest of the motion from `time` on, as one that runs from 0 to 1 again.
    Motion after(double time) const;

    Affine rigidAt(double time) const;
    Affine shapeAt(double time) const {
        return {shape.linear + time * shapeRate.linear, shape.translation + time * shapeRate.translation};
    }
    Affine at(double time) const { return rigidAt(time) * shapeAt(time); }

    /// Of the material point that is at `point` then.
    Vec3 velocityAt(double time, const Vec3& point) const;

    /// Bounds on the points of `box`, for the whole motion.
    double radiusOf(const Box& box) const;
    double stretchSpeedOf(const Box& box) const;
    /// How far their paths deviate from the chord, which is the straight line from a point's start to its end.
    double chordDeviationOf(const Box& box) const;
    Box sweptBounds(const Box& box) const;
};

} // namespace osgcollide::core
