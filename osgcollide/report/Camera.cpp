#include "osgcollide/report/Camera.h"

#include "nodevisitors/Convert.h"
#include "osgcollide/Error.h"

#include <osgDB/Registry>

#include <sstream>

namespace osgcollide::report {

Camera::Camera(const osg::Vec3d& target, double radius, const osg::Vec3d& toEye)
    : eye(target + toEye * (kDistanceInRadii * radius)), ahead(-toEye), right(ahead ^ osg::Vec3d(0, 0, 1)),
      unit(radius) {
    right.normalize();
    up = right ^ ahead;
}

core::Affine Camera::toEyeSpace(const core::Affine& pose) const {
    core::Affine view;
    view.linear.row(0) = graph::toCore(right / unit);
    view.linear.row(1) = graph::toCore(up / unit);
    view.linear.row(2) = graph::toCore(ahead / unit);
    return view * pose.shifted(-graph::toCore(eye));
}

osg::Vec2d Camera::pixelOf(const core::Vec3& point) const {
    const core::Vec3 seen = toEyeSpace({})(point);
    return osg::Vec2d(kPictureWidth, kPictureHeight) / 2 +
           osg::Vec2d(seen.x(), -seen.y()) / (seen.z() * pitchFor(kPictureHeight));
}

std::array<osg::Vec3d, 36> viewpoints() {
    std::array<osg::Vec3d, 36> toEyes;
    for (int index = 0; index < 36; ++index) {
        const double azimuth = 0.2 + index * osg::PI / 6;
        const double elevation = index < 12 ? 0.45 : (index < 24 ? 0.85 : 0.15);
        toEyes[index] = osg::Vec3d(std::cos(azimuth), std::sin(azimuth), 0) * std::cos(elevation) +
                        osg::Vec3d(0, 0, std::sin(elevation));
    }
    return toEyes;
}

double brightnessOf(const osg::Vec3d& normal) {
    static const osg::Vec3d light = osg::Vec3d(-0.45, 0.8, -0.7) / osg::Vec3d(-0.45, 0.8, -0.7).length();
    return 0.66 + 0.4 * (normal * light);
}

osg::Vec3d facingNormalOf(const DepthBuffer::Triangle& triangle) {
    osg::Vec3d normal = (triangle[1] - triangle[0]) ^ (triangle[2] - triangle[0]);
    normal.normalize();
    return normal * triangle[0] > 0 ? -normal : normal;
}

std::uint32_t packed(const osg::Vec3d& colour) {
    std::uint32_t bytes = 0;
    for (int channel = 0; channel < 3; ++channel)
        bytes |= static_cast<std::uint32_t>(std::clamp(255 * colour[channel], 0.0, 255.0)) << (8 * channel);
    return bytes;
}

osg::Vec3d unpacked(std::uint32_t colour) {
    return osg::Vec3d(colour & 255U, colour >> 8U & 255U, colour >> 16U & 255U) * (1.0 / 255);
}

std::string encodePng(int samples, core::FunctionRef<std::uint32_t(int x, int y)> colourAt) {
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(kPictureWidth, kPictureHeight, 1, GL_RGB, GL_UNSIGNED_BYTE);
    for (int y = 0; y < kPictureHeight; ++y) {
        unsigned char* next = image->data(0, y);
        for (int x = 0; x < kPictureWidth; ++x) {
            std::array<std::uint32_t, 3> sums{};
            for (int row = y * samples; row < (y + 1) * samples; ++row) {
                for (int column = x * samples; column < (x + 1) * samples; ++column) {
                    const std::uint32_t colour = colourAt(column, row);
                    sums = {sums[0] + (colour & 255U), sums[1] + (colour >> 8U & 255U),
                            sums[2] + (colour >> 16U & 255U)};
                }
            }
            for (const std::uint32_t sum : sums) *next++ = static_cast<unsigned char>(sum / (samples * samples));
        }
    }
    std::ostringstream bytes;
    const osgDB::ReaderWriter* writer = osgDB::Registry::instance()->getReaderWriterForExtension("png");
    if (!writer || !writer->writeImage(*image, bytes).success())
        throw Error("the report needs OpenSceneGraph's PNG plugin for its pictures");
    return bytes.str();
}

} // namespace osgcollide::report
