#include "osgcollide/files/formats/FileUnits.h"

#include <osg/ValueObject>

#include <array>
#include <cmath>

namespace osgcollide {
namespace {

// Converted files hold these names.
constexpr const char* kUnitKey = "osgcollide.metresPerUnit";
constexpr const char* kUpKey = "osgcollide.up";
constexpr const char* kAppliedKey = "osgcollide.applied";
constexpr const char* kChordErrorKey = "osgcollide.chordError";

constexpr std::array kUpAxes{UpAxis::X, UpAxis::Y, UpAxis::Z};

double positiveValueOf(const osg::Node& node, const char* key) {
    double value = 0;
    return node.getUserValue(key, value) && std::isfinite(value) && value > 0 ? value : 0;
}

osg::Vec3d imageOf(UpAxis axis, const osg::Matrixd& matrix) {
    const int row = static_cast<int>(axis);
    return {matrix(row, 0), matrix(row, 1), matrix(row, 2)};
}

/// The axis that the matrix takes this one to, if that is not reversed.
std::optional<UpAxis> axisAfter(UpAxis axis, const osg::Matrixd& matrix) {
    const osg::Vec3d image = imageOf(axis, matrix);
    for (const UpAxis candidate : kUpAxes) {
        if (image[static_cast<int>(candidate)] > 0.999 * image.length()) return candidate;
    }
    return std::nullopt;
}

} // namespace

osg::Matrixd turnToZUp(UpAxis up) {
    if (up == UpAxis::X) return {0, 0, 1, 0, -1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 0, 1}; // as COLLADA defines it
    if (up == UpAxis::Y) return {1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1};
    return {};
}

const char* letterOf(UpAxis axis) {
    return std::array{"x", "y", "z"}[static_cast<std::size_t>(axis)];
}

FileUnits FileUnits::of(const osg::Node& root) {
    FileUnits units;
    if (const double metres = positiveValueOf(root, kUnitKey); metres > 0) units.stated.metresPerUnit = metres;
    std::string up;
    root.getUserValue(kUpKey, up);
    for (const UpAxis axis : kUpAxes) {
        if (up == letterOf(axis)) units.stated.up = axis;
    }
    root.getUserValue(kAppliedKey, units.applied);
    return units;
}

void FileUnits::record(osg::Node& root) const {
    const FileUnits known = of(root);
    if (known.stated.metresPerUnit != stated.metresPerUnit)
        root.setUserValue(kUnitKey, stated.metresPerUnit.value_or(0));
    if (known.stated.up != stated.up) root.setUserValue(kUpKey, std::string(stated.up ? letterOf(*stated.up) : ""));
    if (known.applied != applied) root.setUserValue(kAppliedKey, applied);
}

ModelUnits FileUnits::asLoaded() const {
    ModelUnits loaded;
    if (stated.metresPerUnit) loaded.metresPerUnit = *stated.metresPerUnit / imageOf(UpAxis::X, applied).length();
    if (stated.up) loaded.up = axisAfter(*stated.up, applied);
    return loaded;
}

osg::Matrixd FileUnits::conversionFrom(const ModelUnits& given) const {
    const double scaled = imageOf(UpAxis::X, applied).length();
    osg::Matrixd conversion;
    if (given.up && axisAfter(*given.up, applied) != UpAxis::Z)
        conversion =
            osg::Matrixd::inverse(applied) * osg::Matrixd::scale(scaled, scaled, scaled) * turnToZUp(*given.up);
    const double scale = given.metresPerUnit.value_or(scaled) / scaled;
    return conversion * osg::Matrixd::scale(scale, scale, scale);
}

double chordErrorOf(const osg::Node& part) {
    return positiveValueOf(part, kChordErrorKey);
}

void setChordError(osg::Node& part, double error) {
    if (error > 0) part.setUserValue(kChordErrorKey, error);
}

} // namespace osgcollide
