#include "core/geometry/Motion.h"

#include "core/geometry/Rounding.h"

namespace osgcollide::core {
namespace {

/// The rotation of the polar decomposition, by Newton's iteration. A mirror is left to the other factor.
Eigen::Quaterniond rotationOf(const Mat3& linear) {
    constexpr double kOrthogonalEnough = 1e-14; // 90 u, where the test itself errs by about 3 u
    Mat3 rotation = linear.determinant() < 0 ? Mat3(-linear) : linear;
    for (int iteration = 0; iteration < 64; ++iteration) {
        if ((rotation.transpose() * rotation - Mat3::Identity()).cwiseAbs().maxCoeff() < kOrthogonalEnough) break;
        const Mat3 dual = rotation.inverse().transpose();
        const double balance = std::sqrt(dual.norm() / rotation.norm());
        rotation = 0.5 * (balance * rotation + dual / balance);
    }
    return Eigen::Quaterniond(rotation).normalized();
}

double farthestImage(const Affine& map, const Box& box) {
    return box.isEmpty() ? 0
                         : (map(Vec3(box.center())).cwiseAbs() + map.linear.cwiseAbs() * (0.5 * box.sizes())).norm() *
                               (1 + kLongChainRounding);
}

} // namespace

bool Motion::joinable(const Affine& from, const Affine& to) {
    return (from.linear.determinant() < 0) == (to.linear.determinant() < 0);
}

Motion Motion::between(const Affine& from, const Affine& to) {
    Motion motion;
    motion.position = from.translation;
    motion.velocity = to.translation - from.translation;
    motion.shape.linear = from.linear;
    if (from.linear == to.linear) return motion;

    const Eigen::Quaterniond start = rotationOf(from.linear);
    const Eigen::Quaterniond end = rotationOf(to.linear);
    const Eigen::AngleAxisd turn(end * start.conjugate());
    motion.rotation = start.toRotationMatrix();
    motion.spin = turn.angle() * turn.axis();
    motion.shape.linear = motion.rotation.transpose() * from.linear;
    motion.shapeRate.linear = end.toRotationMatrix().transpose() * to.linear - motion.shape.linear;
    return motion;
}

Motion Motion::carrying(const Affine& local) const {
    Motion carried = *this;
    carried.shape = shape * local;
    carried.shapeRate = shapeRate * local;
    return carried;
}

Motion Motion::after(double time) const {
    const double rest = 1 - time;
    const Affine rigid = rigidAt(time);
    return {rigid.translation, rest * velocity, rigid.linear,
            rest * spin,       shapeAt(time),   {rest * shapeRate.linear, rest * shapeRate.translation}};
}

Affine Motion::rigidAt(double time) const {
    Affine rigid{rotation, position + time * velocity};
    if (const double angle = spin.norm(); angle * time != 0) {
        rigid.linear = Eigen::AngleAxisd(angle * time, spin / angle).toRotationMatrix() * rotation;
    }
    return rigid;
}

Vec3 Motion::velocityAt(double time, const Vec3& point) const {
    const Affine rigid = rigidAt(time);
    const Vec3 arm = point - rigid.translation;
    const Vec3 material = shapeAt(time).inverse()(Vec3(rigid.linear.transpose() * arm));
    return velocity + spin.cross(arm) + rigid.linear * shapeRate(material);
}

double Motion::radiusOf(const Box& box) const {
    return farthestImage(shape, box) + stretchSpeedOf(box);
}

double Motion::stretchSpeedOf(const Box& box) const {
    return farthestImage(shapeRate, box);
}

double Motion::chordDeviationOf(const Box& box) const {
    const double angle = spin.norm();
    return angle == 0 ? 0 : angle * (angle * radiusOf(box) + 2 * stretchSpeedOf(box)) / 8;
}

Box Motion::sweptBounds(const Box& box) const {
    return box.isEmpty() ? box : grown(at(0)(box).merged(at(1)(box)), chordDeviationOf(box));
}

} // namespace osgcollide::core
