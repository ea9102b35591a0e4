#include "osgcollide/planning/PoseSpace.h"

#include "nodevisitors/Convert.h"

namespace osgcollide::planning {

std::vector<Vec3> verticesOf(const Judge& judge) {
    const ContactSurvey& survey = judge.problem().product().survey();
    std::vector<Vec3> vertices;
    for (const ComponentId part : judge.validator().parts()) {
        const Affine pose = survey.shapeHome(part).shifted(-judge.bounds().center());
        for (const core::Sheet& sheet : survey.shapeOf(part).sheets()) {
            for (const Vec3& point : sheet.points) vertices.push_back(pose(point));
        }
    }
    return vertices;
}

PoseSpace::PoseSpace(const Judge& judge) : _middle(judge.bounds().center()) {
    double count = 0;
    for (const Vec3& vertex : verticesOf(judge)) {
        _radius += vertex.squaredNorm();
        _reach = std::max(_reach, vertex.norm());
        ++count;
    }
    // A fine detail at the middle may have most of the vertices.
    _reach = std::max(_reach, judge.size() / 4);
    _radius = std::max(std::sqrt(_radius / std::max(count, 1.0)), _reach / 3);
}

Affine PoseSpace::offsetOf(const Pose& pose) const {
    const Affine turned{pose.turn.toRotationMatrix(), pose.position};
    return turned.shifted(-turned.direction(_middle));
}

Twist PoseSpace::twistBetween(const Pose& from, const Pose& to) const {
    const Eigen::AngleAxisd turn(to.turn * from.turn.conjugate());
    return twistOf(to.position - from.position, _radius * turn.angle() * turn.axis());
}

Pose PoseSpace::after(const Pose& from, const Twist& twist) const {
    Pose pose{from.position + twist.head<3>(), from.turn};
    if (const double arc = twist.tail<3>().norm(); arc > 0)
        pose.turn = (Eigen::AngleAxisd(arc / _radius, twist.tail<3>() / arc) * from.turn).normalized();
    return pose;
}

Move PoseSpace::moveBetween(const Pose& from, const Pose& to) const {
    constexpr double kNoTurn = 1e-12;
    const Eigen::AngleAxisd turn(to.turn * from.turn.conjugate());
    const osg::Vec3d by = graph::toOsg(Vec3(to.position - from.position));
    if (turn.angle() < kNoTurn) return {by};
    return {by, osg::RadiansToDegrees(turn.angle()), graph::toOsg(turn.axis())};
}

} // namespace osgcollide::planning
