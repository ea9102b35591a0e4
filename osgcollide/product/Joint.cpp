#include "osgcollide/product/Joint.h"

#include "osgcollide/internal/Checks.h"

#include <numbers>

namespace osgcollide {

Joint::Joint(const Access::ProductState& product, ComponentId component)
    : _mobility(product.breakdown()[component].attributes.motion.value_or(Mobility())),
      _mount(component == 0 ? core::Affine() : product[product.breakdown()[component].assembly].offset),
      _bounds(product[component].offset.inverse()(product[component].bounds)), _axis(toCore(_mobility.axis)),
      _pivot(toCore(_mobility.pivot)) {}

double Joint::positionOf(const core::Affine& offset, const core::Vec3& grip, double near) const {
    const core::Affine relative = core::relativePose(offset, _mount);
    if (kind() == Mobility::Kind::Slide) return (relative(grip) - grip).dot(_axis);
    if (kind() != Mobility::Kind::Hinge) return 0;

    // A grip on the axis cannot tell the angle, so a point beside the axis stands in for it.
    const double size = _bounds.sizes().norm();
    const bool gripOnAxis = (grip - _pivot).cross(_axis).norm() < size / 1000;
    const core::Vec3 arm = gripOnAxis ? core::Vec3(size * _axis.unitOrthogonal()) : grip - _pivot;
    const core::Vec3 turned = relative(core::Vec3(_pivot + arm)) - _pivot;
    const core::Vec3 radial = arm - arm.dot(_axis) * _axis;
    const double angle = std::atan2(radial.cross(turned).dot(_axis), radial.dot(turned));
    return near + std::remainder(angle - near, 2 * std::numbers::pi);
}

double Joint::withinLimits(double position) const {
    const double unit = kind() == Mobility::Kind::Hinge ? osg::DegreesToRadians(1.0) : 1;
    return std::clamp(position, unit * _mobility.min, unit * _mobility.max);
}

core::Affine Joint::offsetAt(double position) const {
    if (kind() != Mobility::Kind::Hinge) return _mount * core::Affine::shift(position * _axis);
    return _mount * core::Affine{Eigen::AngleAxisd(position, _axis).toRotationMatrix(), _pivot} *
           core::Affine::shift(-_pivot);
}

std::optional<std::string> Joint::objectionTo(std::span<const Stroke> strokes, double tolerance) const {
    if (kind() == Mobility::Kind::Free) return std::nullopt;
    const std::string declared = kind() == Mobility::Kind::Slide ? "slide" : "hinge";
    const double allowed = std::max(tolerance, _bounds.sizes().norm() / 1000);
    double position = 0;
    for (const Stroke& stroke : strokes) {
        constexpr double kTurnPerLook = 0.5; // radians
        const int looks = 2 + static_cast<int>(stroke.offset.spin.norm() / kTurnPerLook);
        for (int look = 1; look <= looks; ++look) {
            const core::Affine offset = stroke.at(static_cast<double>(look) / looks);
            position = positionOf(offset, _bounds.center(), position);
            const auto misses = [&](double at) { return core::farthestMove(offset, offsetAt(at), _bounds) > allowed; };
            if (misses(position)) {
                return kind() == Mobility::Kind::Fixed
                           ? "is declared as fixed, but is moved"
                           : "is declared as a " + declared + ", but this move leaves that " + declared;
            }
            if (misses(withinLimits(position))) return "is moved beyond the declared limits of its " + declared;
        }
    }
    return std::nullopt;
}

} // namespace osgcollide
