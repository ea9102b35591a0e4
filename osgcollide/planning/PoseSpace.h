#pragma once

#include "osgcollide/planning/Judge.h"
#include "osgcollide/planning/Twist.h"

namespace osgcollide::planning {

struct Pose {
    Vec3 position; ///< Of the mover's middle.
    Eigen::Quaterniond turn = Eigen::Quaterniond::Identity();
};

/// Those of the judge's movers as assembled, from their middle.
std::vector<Vec3> verticesOf(const Judge& judge);

/// The poses of one mover. Between two, its middle goes straight and it turns the short way about that.
class PoseSpace {
public:
    explicit PoseSpace(const Judge& judge);

    /// The root mean square distance of the mover's vertices from its middle, and the greatest.
    double radius() const { return _radius; }
    double reach() const { return _reach; }

    Pose seat() const { return {_middle}; }
    Pose poseOf(const Affine& offset) const {
        return {offset(_middle), Eigen::Quaterniond(offset.linear).normalized()};
    }
    Affine offsetOf(const Pose& pose) const;

    Twist twistBetween(const Pose& from, const Pose& to) const;
    Pose after(const Pose& from, const Twist& twist) const;
    Move moveBetween(const Pose& from, const Pose& to) const;
    Stroke strokeBetween(const Pose& from, const Pose& to) const {
        return Stroke::of(offsetOf(from), moveBetween(from, to), _middle);
    }

private:
    Vec3 _middle;
    double _radius = 0;
    double _reach = 0;
};

} // namespace osgcollide::planning
