#include "osgcollide/internal/Checks.h"

#include "nodevisitors/Convert.h"
#include "nodevisitors/Visibility.h"

#include <sstream>

namespace osgcollide {
namespace {

/// The product of three coordinates of this size, as in a determinant, is still finite.
constexpr double kLargestCoordinate = 1e100;

[[noreturn]] void refuse(std::string_view what, std::string_view cause, double value) {
    std::ostringstream message;
    message << what << ' ' << cause << " (" << value << ')';
    throw Error(message.str());
}

core::Volume toVolume(const Sphere& sphere) {
    const core::Vec3 centre = checkedPoint(sphere.centre, "the sphere's centre");
    return core::Volume::capsule(centre, centre, checkedSize(sphere.radius, "the sphere's radius"));
}

core::Volume toVolume(const Capsule& capsule) {
    const core::Vec3 start = checkedPoint(capsule.start, "the capsule's start");
    const core::Vec3 end = checkedPoint(capsule.end, "the capsule's end");
    return core::Volume::capsule(start, end, checkedSize(capsule.radius, "the capsule's radius"));
}

core::Volume toVolume(const AlignedBox& box) {
    const core::Vec3 min = checkedPoint(box.min, "the box's min");
    const core::Vec3 size = checkedPoint(box.max, "the box's max") - min;
    checkedSize(size.minCoeff(), "the box's size, max - min,");
    return core::Volume::box(core::Affine::shift(min), {core::Vec3::Zero(), size});
}

core::Volume toVolume(const OrientedBox& box) {
    const core::Vec3 half = checkedPoint(box.halfSize, "the box's half size");
    checkedSize(half.minCoeff(), "the box's half size");
    return core::Volume::box(checkedPose(box.pose, "the box's pose"), {-half, half});
}

core::Volume toVolume(const PlaneSet& set) {
    std::vector<core::HalfSpace> halfSpaces;
    for (const osg::Plane& plane : set.planes) {
        const std::string name = "plane " + std::to_string(halfSpaces.size());
        const core::Vec3 normal = checkedPoint(plane.getNormal(), "the normal of " + name);
        if (normal.squaredNorm() == 0) throw Error("the normal of " + name + " has zero length");
        halfSpaces.push_back({-normal, checkedFinite(plane[3], "the offset of " + name)});
    }
    return core::Volume::intersection(std::move(halfSpaces));
}

} // namespace

core::Affine checkedPose(const osg::Matrixd& pose, std::string_view what) {
    if (pose.isIdentity()) return {};
    core::Affine affine = graph::toCore(pose);
    graph::Omission fault = graph::omissionOf(affine);
    if (fault == graph::Omission::None && !graph::isAffine(pose))
        fault = pose.isNaN() ? graph::Omission::MatrixNotFinite : graph::Omission::MatrixProjective;
    if (fault != graph::Omission::None)
        throw Error(std::string(what) + " cannot be used: the " + graph::describe(fault));
    return affine;
}

double checkedFinite(double value, std::string_view what) {
    if (!std::isfinite(value)) refuse(what, "is not finite: it is NaN or infinite", value);
    return value;
}

core::Vec3 checkedPoint(const osg::Vec3d& point, std::string_view what) {
    if (graph::toCore(point).cwiseAbs().sum() <= kLargestCoordinate) return graph::toCore(point);
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(checkedFinite(point[axis], what)) > kLargestCoordinate)
            refuse(what, "is beyond 1e100", point[axis]);
    }
    return graph::toCore(point);
}

double checkedLength(double length, std::string_view what) {
    if (!(length >= 0)) refuse(what, length < 0 ? "is negative" : "is NaN", length);
    return length;
}

double checkedSize(double size, std::string_view what) {
    return checkedLength(checkedFinite(size, what), what);
}

void checkJoinable(const core::Affine& from, const core::Affine& to, std::string_view what) {
    if (!core::Motion::joinable(from, to))
        throw Error(std::string(what) + " is mirrored at one end only, so it would pass through a singular pose");
}

core::LayoutKind checkedLayout(TreeLayout layout) {
    if (layout < TreeLayout::Wide || layout > TreeLayout::Oriented)
        refuse("the tree layout", "is unknown", static_cast<int>(layout));
    return static_cast<core::LayoutKind>(layout);
}

core::Volume checkedVolume(const Volume& volume) {
    return std::visit([](const auto& shape) { return toVolume(shape); }, volume);
}

std::string noTrianglesMessage(const osg::Node& node, const std::vector<graph::Skip>& skipped) {
    constexpr std::size_t kMostListed = 3;
    std::string message =
        node.getName().empty() ? "the model has no triangles" : "the model '" + node.getName() + "' has no triangles";
    for (std::size_t index = 0; index < std::min(skipped.size(), kMostListed); ++index) {
        message += index == 0 ? "; left out: " : "; ";
        message += graph::describe(skipped[index].what.reason);
        if (!skipped[index].path.empty()) message += " in '" + skipped[index].path + "'";
    }
    return message;
}

} // namespace osgcollide
