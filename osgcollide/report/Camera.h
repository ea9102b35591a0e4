// What the pictures that are drawn in software share: the view, the light and the file.

#pragma once

#include "core/geometry/Affine.h"
#include "osgcollide/report/DepthBuffer.h"

#include <osg/Vec2d>

#include <string>

namespace osgcollide::report {

inline constexpr int kPictureWidth = 560;
inline constexpr int kPictureHeight = 360;
inline constexpr const char* kColourA = "#f2711c";
inline constexpr const char* kColourB = "#18b6d9";
inline const std::array<osg::Vec3d, 2> kPartColours{osg::Vec3d(0xf2, 0x71, 0x1c) / 255,
                                                    osg::Vec3d(0x18, 0xb6, 0xd9) / 255};
inline const osg::Vec3d kSkyColour(0.93, 0.95, 0.97);

struct Camera {
    static constexpr double kDistanceInRadii = 3.4;

    /// From the direction `toEye`, it sees `radius` above and below `target`.
    Camera(const osg::Vec3d& target, double radius, const osg::Vec3d& toEye);

    /// From the coordinates that a pose starts with to a DepthBuffer's eye space.
    core::Affine toEyeSpace(const core::Affine& pose) const;
    /// In a picture, from its top left.
    osg::Vec2d pixelOf(const core::Vec3& point) const;
    /// The distance between a DepthBuffer's samples, if it has so many rows.
    static double pitchFor(int height) { return 2 / kDistanceInRadii / height; }

    osg::Vec3d eye, ahead, right, up;
    double unit; ///< Of eye space.
};

/// The directions from which a camera may look, all from above. The first third are at the most natural height.
std::array<osg::Vec3d, 36> viewpoints();

/// For a unit normal in eye space, on the side of the eye.
double brightnessOf(const osg::Vec3d& normal);
/// Of a triangle in eye space, on the side of the eye.
osg::Vec3d facingNormalOf(const DepthBuffer::Triangle& triangle);

/// Red, green and blue in the three low bytes.
std::uint32_t packed(const osg::Vec3d& colour);
osg::Vec3d unpacked(std::uint32_t colour);

/// Each pixel is the mean of `samples` by `samples` packed colours.
std::string encodePng(int samples, core::FunctionRef<std::uint32_t(int x, int y)> colourAt);

} // namespace osgcollide::report
