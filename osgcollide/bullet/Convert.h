#pragma once

#include <LinearMath/btTransform.h>
#include <osg/Matrixd>

namespace osgcollide::bullet {

inline btScalar toBullet(double number) {
    return static_cast<btScalar>(number);
}
inline btVector3 toBullet(const osg::Vec3d& vector) {
    return {toBullet(vector.x()), toBullet(vector.y()), toBullet(vector.z())};
}
inline osg::Vec3d toOsg(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

/// A rigid pose in doubles.
struct Frame {
    osg::Vec3d origin;
    osg::Quat rotation;

    static Frame of(const btTransform& transform) {
        const btQuaternion turn = transform.getRotation();
        const osg::Quat rotation(turn.x(), turn.y(), turn.z(), turn.w());
        return {toOsg(transform.getOrigin()), rotation / rotation.length()};
    }

    btTransform transform() const {
        return btTransform(btQuaternion(toBullet(rotation.x()), toBullet(rotation.y()), toBullet(rotation.z()),
                                        toBullet(rotation.w())),
                           toBullet(origin));
    }
    osg::Matrixd matrix() const {
        osg::Matrixd pose(rotation);
        pose.setTrans(origin);
        return pose;
    }

    osg::Vec3d operator()(const osg::Vec3d& own) const { return origin + rotation * own; }
    osg::Vec3d into(const osg::Vec3d& point) const { return rotation.conj() * (point - origin); }
    /// This one, as the other sees it.
    Frame seenFrom(const Frame& other) const { return {other.into(origin), rotation * other.rotation.conj()}; }
    /// At least how far a point within `radius` of the origin moves, from here to there.
    double travelTo(const Frame& there, double radius) const {
        return (there.origin - origin).length() + 2 * radius * (there.rotation * rotation.conj()).asVec3().length();
    }
};

} // namespace osgcollide::bullet
