#include "osgcollide/report/Picture.h"

#include <osgcollide/Error.h>

#include <osg/Material>
#include <osgDB/Registry>

#include <map>
#include <numeric>
#include <sstream>

namespace osgcollide::report {
namespace {

const std::array<osg::Vec3d, 2> kPartColours{osg::Vec3d(0xf2, 0x71, 0x1c) / 255, osg::Vec3d(0x18, 0xb6, 0xd9) / 255};
constexpr double kDistanceInRadii = 3.4;

struct Camera {
    /// From the direction `toEye`, it sees `radius` above and below `target`.
    Camera(const osg::Vec3d& target, double radius, const osg::Vec3d& toEye)
        : eye(target + toEye * (kDistanceInRadii * radius)), ahead(-toEye), right(ahead ^ osg::Vec3d(0, 0, 1)) {
        right.normalize();
        up = right ^ ahead;
    }

    std::vector<Ray> rays(int width, int height) const {
        std::vector<Ray> all;
        all.reserve(static_cast<std::size_t>(width) * height);
        const double pixel = 2 / kDistanceInRadii / height;
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x)
                all.push_back(
                    {eye, ahead + right * ((x + 0.5 - width / 2.0) * pixel) + up * ((y + 0.5 - height / 2.0) * pixel)});
        }
        return all;
    }

    osg::Vec3d eye, ahead, right, up;
};

/// Between the sizes of the two objects, so that a small one is seen with some of its surroundings.
double radiusFor(const World& world, const Subject& subject) {
    const double a = world.bounds(subject.sides[0].object).radius();
    const double b = world.bounds(subject.sides[1].object).radius();
    return 0.75 * std::min(std::sqrt(a * b), 4 * std::min(a, b)) + 1e-9;
}

class Painter {
public:
    Painter(const World& world, const Subject& subject)
        : _world(world), _sides(subject.sides), _target(subject.point), _radius(radiusFor(world, subject)) {}

    /// From above, in the direction that shows most of both parts and does not hide the point.
    Camera bestCamera() const {
        std::optional<Camera> best;
        double bestScore = -1;
        for (int index = 0; index < 36; ++index) {
            const double azimuth = 0.2 + index * osg::PI / 6;
            const double elevation = index < 12 ? 0.45 : (index < 24 ? 0.85 : 0.15);
            const Camera camera(_target, _radius,
                                osg::Vec3d(std::cos(azimuth), std::sin(azimuth), 0) * std::cos(elevation) +
                                    osg::Vec3d(0, 0, std::sin(elevation)));
            std::array<double, 3> seen{1, 1, 1};
            for (const std::optional<WorldRayHit>& hit : _world.castRays(camera.rays(48, 32)))
                seen[hit ? sideOf(hit->surface) : 2] += 1;
            const bool hidden = _world.intersects(Ray{camera.eye, camera.ahead, (kDistanceInRadii - 0.1) * _radius});
            const double score = std::min(seen[0], seen[1]) * std::sqrt(std::max(seen[0], seen[1])) *
                                 (hidden ? 0.25 : 1) * (index < 12 ? 1.5 : 1);
            if (score > bestScore) best = camera;
            bestScore = std::max(bestScore, score);
        }
        return best.value();
    }

    /// By rows, from the bottom.
    std::vector<osg::Vec3d> paint(const Camera& camera, int width, int height) {
        const std::vector<Ray> rays = camera.rays(width, height);
        const std::vector<std::optional<WorldRayHit>> hits = _world.castRays(rays);
        osg::Vec3d light = camera.up * 0.8 - camera.ahead * 0.7 - camera.right * 0.45;
        light.normalize();
        std::vector<osg::Vec3d> colours(rays.size(), osg::Vec3d(0.93, 0.95, 0.97));
        for (std::size_t index = 0; index < rays.size(); ++index) {
            if (const std::optional<WorldRayHit>& hit = hits[index])
                colours[index] = colourOf(hit->surface) * (0.66 + 0.4 * (hit->normal * light));
        }
        for (std::size_t side = 0; side < 2; ++side) {
            const std::vector<std::optional<RayHit>> ghosts =
                castRays(partMesh(side), osg::Matrixd::translate(_target), rays);
            for (std::size_t index = 0; index < rays.size(); ++index) {
                if (ghosts[index] && hits[index] && sideOf(hits[index]->surface) == 2)
                    colours[index] = colours[index] * 0.7 + kPartColours[side] * 0.3;
            }
        }
        return colours;
    }

private:
    /// 2 for a triangle of neither part.
    std::size_t sideOf(const SurfaceRef& surface) const {
        const auto isOf = [&](const Subject::Side& side) {
            return surface.object == side.object && surface.part.path() == side.part.path();
        };
        return static_cast<std::size_t>(std::find_if(_sides.begin(), _sides.end(), isOf) - _sides.begin());
    }

    /// What is in view of one of the parts, around the target.
    Mesh partMesh(std::size_t side) const {
        std::vector<osg::Vec3d> corners;
        for (const SurfaceRef& triangle :
             _world.intersectingTriangles(Sphere{_target, 3 * _radius}, {.exclude = _sides[1 - side].object})) {
            if (sideOf(triangle) != side) continue;
            for (const osg::Vec3d& corner : _world.corners(triangle)) corners.push_back(corner - _target);
        }
        std::vector<std::uint32_t> indices(corners.size());
        std::iota(indices.begin(), indices.end(), 0U);
        return Mesh::fromTriangles(corners, indices);
    }

    /// Other parts are greys after their materials, so that the marked ones stand out.
    osg::Vec3d colourOf(const SurfaceRef& surface) {
        if (const std::size_t side = sideOf(surface); side < 2) return kPartColours[side];
        const auto [known, isNew] = _greys.try_emplace(surface.drawable.get(), 0.85);
        for (const osg::Node* node = known->first; isNew && node;
             node = node->getNumParents() > 0 ? node->getParent(0) : nullptr) {
            const auto* material = node->getStateSet()
                                       ? dynamic_cast<const osg::Material*>(
                                             node->getStateSet()->getAttribute(osg::StateAttribute::MATERIAL))
                                       : nullptr;
            if (!material) continue;
            const osg::Vec4& diffuse = material->getDiffuse(osg::Material::FRONT);
            known->second =
                0.15 + 0.8 * std::sqrt(std::clamp((diffuse.r() + diffuse.g() + diffuse.b()) / 3, 0.0F, 1.0F));
            break;
        }
        return osg::Vec3d(1, 1, 1) * known->second;
    }

    const World& _world;
    const std::array<Subject::Side, 2>& _sides;
    osg::Vec3d _target;
    double _radius;
    std::map<const osg::Drawable*, double> _greys;
};

std::string encodePng(const std::vector<osg::Vec3d>& colours, int samples) {
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(Picture::kWidth, Picture::kHeight, 1, GL_RGB, GL_UNSIGNED_BYTE);
    for (int y = 0; y < Picture::kHeight; ++y) {
        for (int x = 0; x < Picture::kWidth; ++x) {
            osg::Vec3d sum;
            for (int sample = 0; sample < samples * samples; ++sample)
                sum += colours[((y * samples + sample / samples) * Picture::kWidth + x) * samples + sample % samples];
            for (int channel = 0; channel < 3; ++channel)
                image->data(x, y)[channel] =
                    static_cast<unsigned char>(std::clamp(255 * sum[channel] / (samples * samples), 0.0, 255.0));
        }
    }
    std::ostringstream bytes;
    const osgDB::ReaderWriter* writer = osgDB::Registry::instance()->getReaderWriterForExtension("png");
    if (!writer || !writer->writeImage(*image, bytes).success())
        throw Error("the report needs OpenSceneGraph's PNG plugin for its pictures");
    return bytes.str();
}

} // namespace

Picture Picture::of(const World& world, const Subject& subject, bool antialiased) {
    constexpr double kNormalPixels = 70;
    const int samples = antialiased ? 2 : 1;
    Painter painter(world, subject);
    const Camera camera = painter.bestCamera();
    return {encodePng(painter.paint(camera, samples * kWidth, samples * kHeight), samples),
            osg::Vec2d(subject.normal * camera.right, -(subject.normal * camera.up)) * kNormalPixels};
}

} // namespace osgcollide::report
