#include "Terrain.h"

#include <osg/Material>
#include <osg/ShapeDrawable>
#include <osg/Texture2D>

#include <algorithm>
#include <cmath>

namespace vehicles {
namespace {

constexpr double kSide = 300;
constexpr double kRoadHalfWidth = 5.5;

double heightAt(double x, double y) {
    const double offRoad = std::clamp((std::min(std::abs(x), std::abs(y)) - 8) / 25, 0.0, 1.0);
    const double swell = 0.55 * std::sin(y / 13) + 0.4 * std::sin(x / 11) + 0.05 * std::sin(x / 2.3 + y / 3.1);
    return swell + offRoad * offRoad * (3 - 2 * offRoad) * (2 + 2.2 * std::sin(x / 14) * std::cos(y / 17));
}

osg::Vec3d colourAt(double x, double y) {
    const double across = std::min(std::abs(x), std::abs(y));
    const double along = std::max(std::abs(x), std::abs(y));
    const double grain = static_cast<int>(std::abs(std::sin(x * 91.7 + y * 47.3)) * 1e6) % 100 / 100.0;
    if (across > kRoadHalfWidth)
        return osg::Vec3d(0.36, 0.52, 0.25) * (0.92 + 0.1 * grain + 0.05 * std::sin(x / 4) * std::sin(y / 5));
    const bool painted =
        along > 8 && (std::abs(across - 5.1) < 0.1 || (std::abs(across - 1.7) < 0.1 && std::fmod(along, 6) < 3));
    return painted ? osg::Vec3d(0.9, 0.9, 0.86) : osg::Vec3d(0.36, 0.37, 0.39) * (0.96 + 0.08 * grain);
}

osg::ref_ptr<osg::Texture2D> makeTexture() {
    constexpr int kTexels = 2048;
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(kTexels, kTexels, 1, GL_RGB, GL_UNSIGNED_BYTE);
    unsigned char* texel = image->data();
    for (int row = 0; row < kTexels; ++row) {
        for (int column = 0; column < kTexels; ++column) {
            const osg::Vec3d colour =
                colourAt(((column + 0.5) / kTexels - 0.5) * kSide, ((row + 0.5) / kTexels - 0.5) * kSide);
            for (const double channel : colour._v) *texel++ = static_cast<unsigned char>(255 * channel);
        }
    }
    return new osg::Texture2D(image);
}

} // namespace

osg::ref_ptr<osg::Node> makeTerrain() {
    constexpr unsigned kPosts = 121;
    constexpr double kSpacing = kSide / (kPosts - 1);
    const osg::ref_ptr<osg::HeightField> field = new osg::HeightField;
    field->allocate(kPosts, kPosts);
    field->setOrigin({-kSide / 2, -kSide / 2, 0});
    field->setXInterval(kSpacing);
    field->setYInterval(kSpacing);
    for (unsigned row = 0; row < kPosts; ++row) {
        for (unsigned column = 0; column < kPosts; ++column)
            field->setHeight(column, row,
                             static_cast<float>(heightAt(column * kSpacing - kSide / 2, row * kSpacing - kSide / 2)));
    }
    osg::ref_ptr<osg::ShapeDrawable> terrain = new osg::ShapeDrawable(field);
    terrain->setColor({1, 1, 1, 1});
    terrain->setName("terrain");
    const osg::ref_ptr<osg::Material> matt = new osg::Material;
    matt->setDiffuse(osg::Material::FRONT_AND_BACK, {1, 1, 1, 1});
    terrain->getOrCreateStateSet()->setAttribute(matt);
    terrain->getStateSet()->addUniform(new osg::Uniform("isTextured", true));
    static const osg::ref_ptr<osg::Texture2D> texture = makeTexture();
    terrain->getOrCreateStateSet()->setTextureAttributeAndModes(0, texture);
    return terrain;
}

} // namespace vehicles
