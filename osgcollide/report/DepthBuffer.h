#pragma once

#include "core/support/FunctionRef.h"

#include <osg/Vec3d>

#include <array>
#include <cstdint>
#include <vector>

namespace osgcollide::report {

/// A perspective rasteriser. Each sample keeps the 32-bit value of the nearest triangle, and of equally near ones the
/// greatest, so the image does not depend on the order of drawing.
///
/// Triangles are in eye space, with x to the right, y up and z ahead. They are rasterised in homogeneous coordinates
/// (Olano and Greer, "Triangle Scan Conversion using 2D Homogeneous Coordinates"), which needs no clipping.
class DepthBuffer {
public:
    using Triangle = std::array<osg::Vec3d, 3>;

    /// `pitch` is the distance between samples at z = 1. Each starts with the value `background`, infinitely far away.
    DepthBuffer(int width, int height, double pitch, std::uint32_t background);

    int width() const { return _width; }
    int height() const { return _height; }
    /// From the eye through a sample, with z = 1. Rows count from the bottom.
    osg::Vec3d direction(int x, int y) const { return {(x - _middleX) * _pitch, (y - _middleY) * _pitch, 1}; }

    std::uint32_t at(int x, int y) const { return static_cast<std::uint32_t>(_samples[indexOf(x, y)]); }
    /// For an image that is made without depths.
    void set(int x, int y, std::uint32_t value) { _samples[indexOf(x, y)] = value; }

    /// `value` is called only if the triangle covers a sample.
    void draw(const Triangle& triangle, core::FunctionRef<std::uint32_t()> value);
    /// Sets these bits in each sample that the triangle covers, whatever is in front of it.
    void stencil(const Triangle& triangle, std::uint32_t bits);

private:
    std::size_t indexOf(int x, int y) const { return static_cast<std::size_t>(y) * _width + x; }

    /// Calls `visit` for each row with its first covered sample, their count, and the first's 1/z with its step.
    template <class Visit>
    void forEachSpan(const Triangle& triangle, const Visit& visit);

    int _width;
    int _height;
    double _pitch;
    double _middleX;
    double _middleY;
    std::vector<std::uint64_t> _samples; ///< The bits of 1/z as a float, above the value.
};

} // namespace osgcollide::report
