#include "osgcollide/report/Picture.h"

#include "core/queries/Dispatch.h"
#include "core/queries/MeshQueries.h"
#include "nodevisitors/Convert.h"
#include "osgcollide/report/Camera.h"
#include "osgcollide/world/WorldControl.h"

#include <osg/Material>

#include <map>

namespace osgcollide::report {
namespace {

using graph::toCore;
using graph::toOsg;

/// A ray costs about as much as rasterising this many triangles.
constexpr std::size_t kTrianglesForRay = 16;

/// What a sample shows: one of the subject's two parts, or one of these.
constexpr std::size_t kOtherPart = 2;
constexpr std::size_t kSky = 3;

/// A sample's value has red, green and blue in its low bytes. Above them it has the rank of what it shows, which
/// settles ties, and then a bit for each of the subject's parts that is in its line of sight.
constexpr std::array<std::uint32_t, 4> kRankOfShown{2, 3, 1, 0};
constexpr std::array<std::size_t, 4> kShownOfRank{kSky, kOtherPart, 0, 1};
constexpr unsigned kShownShift = 24;
constexpr unsigned kSightShift = 26;

std::uint32_t sampleOf(const osg::Vec3d& colour, std::size_t shown) {
    return kRankOfShown[shown] << kShownShift | packed(colour);
}

std::size_t shownIn(std::uint32_t sample) {
    return kShownOfRank[sample >> kShownShift & 3U];
}

/// The subject's parts show through what hides them.
std::uint32_t seenThrough(std::uint32_t sample) {
    if (sample >> kSightShift == 0 || shownIn(sample) != kOtherPart) return sample;
    osg::Vec3d colour = unpacked(sample);
    for (unsigned side = 0; side < 2; ++side) {
        if ((sample >> (kSightShift + side) & 1U) != 0) colour = colour * 0.7 + kPartColours[side] * 0.3;
    }
    return sampleOf(colour, kOtherPart);
}

/// In eye space, with a sample to spare on each side.
core::Volume frustumOf(const DepthBuffer& image) {
    const osg::Vec3d corner = image.direction(image.width(), image.height());
    return core::Volume::intersection(
        {{{1, 0, -corner.x()}, 0}, {{-1, 0, -corner.x()}, 0}, {{0, 1, -corner.y()}, 0}, {{0, -1, -corner.y()}, 0}});
}

DepthBuffer::Triangle seenFrom(const core::Affine& toEye, const core::TriangleMesh& mesh, core::LeafOrderIndex index) {
    return toOsg(toEye(mesh.triangleAt(index)));
}

/// How a surface is drawn.
struct Finish {
    osg::Vec3d colour;
    std::size_t shown;

    /// For a unit normal in eye space, on the side of the eye.
    std::uint32_t lit(const osg::Vec3d& normal) const { return sampleOf(colour * brightnessOf(normal), shown); }
};

/// Between the sizes of the two objects, so that a small one is seen with some of its surroundings.
double radiusFor(const World& world, const Subject& subject) {
    const double a = world.bounds(subject.sides[0].object).radius();
    const double b = world.bounds(subject.sides[1].object).radius();
    return 0.75 * subject.widening * std::min(std::sqrt(a * b), 4 * std::min(a, b)) + 1e-9;
}

class Painter {
public:
    Painter(const World& world, const Subject& subject)
        : _world(world), _scene(sceneOf(world)), _sides(subject.sides), _target(subject.point),
          _radius(radiusFor(world, subject)) {}

    /// From above, in the direction that shows most of both parts and does not hide the point.
    Camera bestCamera() {
        std::optional<Camera> best;
        double bestScore = -1;
        const std::array<osg::Vec3d, 36> toEyes = viewpoints();
        for (std::size_t index = 0; index < toEyes.size(); ++index) {
            const Camera camera(_target, _radius, toEyes[index]);
            std::array<double, 4> seen{1, 1, 1, 1};
            const DepthBuffer sketch = draw(camera, 48, 32);
            for (int y = 0; y < sketch.height(); ++y) {
                for (int x = 0; x < sketch.width(); ++x) seen[shownIn(sketch.at(x, y))] += 1;
            }
            const bool hidden =
                _world.intersects(Ray{camera.eye, camera.ahead, (Camera::kDistanceInRadii - 0.1) * _radius});
            const double score = std::min(seen[0], seen[1]) * std::sqrt(std::max(seen[0], seen[1])) *
                                 (hidden ? 0.25 : 1) * (index < 12 ? 1.5 : 1);
            if (score > bestScore) best = camera;
            bestScore = std::max(bestScore, score);
        }
        return best.value();
    }

    DepthBuffer paint(const Camera& camera, int width, int height) {
        DepthBuffer image = draw(camera, width, height);
        for (std::size_t side = 0; side < 2; ++side) markInSight(side, camera, image);
        return image;
    }

private:
    /// kOtherPart for a triangle of neither part.
    std::size_t sideOf(ObjectId object, const Part& part) const {
        const auto isOf = [&](const Subject::Side& side) {
            return object == side.object && part.path() == side.part.path();
        };
        return static_cast<std::size_t>(std::find_if(_sides.begin(), _sides.end(), isOf) - _sides.begin());
    }

    Finish finishOf(const SurfaceRef& surface) {
        const std::size_t shown = sideOf(surface.object, surface.part);
        return {shown == kOtherPart ? greyOf(surface) : kPartColours[shown], shown};
    }

    /// Rasterising costs each triangle in view, hidden or not. Where those far outnumber the samples, rays are cheaper.
    DepthBuffer draw(const Camera& camera, int width, int height) {
        DepthBuffer image(width, height, Camera::pitchFor(height), sampleOf(kSkyColour, kSky));
        const core::Volume frustum = frustumOf(image);
        const auto inView = [&](const core::Affine& pose) {
            return [&frustum, toEye = camera.toEyeSpace(pose)](const core::Box& box) {
                return frustum.mayTouch(toEye, box) ? 0 : core::kInfinity;
            };
        };
        std::vector<std::pair<core::BodyId, std::uint32_t>> pieces;
        std::size_t triangles = 0;
        const auto collect = [&](core::BodyId id) {
            const core::Body& body = *_scene[id].body;
            return body.tree().walk(inView(_scene[id].pose), 0.0, [&](std::uint32_t piece) {
                pieces.emplace_back(id, piece);
                triangles += body.pieces()[piece].mesh->size();
                return triangles > kTrianglesForRay * width * height ? core::Walk::Stop : core::Walk::Continue;
            });
        };
        if (_scene.walk(
                inView({}), 0.0, [](core::BodyId /*id*/) { return true; }, collect) == core::Walk::Stop) {
            trace(camera, image);
        } else {
            for (const auto& [body, piece] : pieces) rasterise(body, piece, camera, frustum, image);
        }
        return image;
    }

    void rasterise(core::BodyId body, std::uint32_t piece, const Camera& camera, const core::Volume& frustum,
                   DepthBuffer& image) {
        const core::TriangleMesh& mesh = *_scene[body].body->pieces()[piece].mesh;
        const core::Affine toEye = camera.toEyeSpace(mesh.vertexPose(_scene[body].piecePose(piece)));
        std::optional<Finish> finish;
        bool isOfManyDrawables = false;
        std::vector<core::HalfSpace> region;
        frustum.enclose(toEye, region);
        core::walkRegion(mesh, region, [&](core::LeafOrderIndex index) {
            const DepthBuffer::Triangle triangle = seenFrom(toEye, mesh, index);
            image.draw(triangle, [&] {
                if (!finish || isOfManyDrawables) {
                    const SurfaceRef surface =
                        surfaceOf(_world, body, _scene[body].body->feature(piece, mesh.idAt(index)));
                    isOfManyDrawables = isPlacedByHand(_world, surface.object);
                    finish = finishOf(surface);
                }
                return finish->lit(facingNormalOf(triangle));
            });
            return core::Walk::Continue;
        });
    }

    void trace(const Camera& camera, DepthBuffer& image) {
        std::vector<Ray> rays(image.width());
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                const osg::Vec3d along = image.direction(x, y);
                rays[x] = {camera.eye, camera.ahead + camera.right * along.x() + camera.up * along.y()};
            }
            const std::vector<std::optional<WorldRayHit>> hits = _world.castRays(rays);
            for (int x = 0; x < image.width(); ++x) {
                const std::optional<WorldRayHit>& hit = hits[x];
                if (!hit) continue;
                const osg::Vec3d normal(hit->normal * camera.right, hit->normal * camera.up,
                                        hit->normal * camera.ahead);
                image.set(x, y, finishOf(hit->surface).lit(normal));
            }
        }
    }

    /// Marks the samples that one of the parts would cover around the target, if nothing hid it.
    void markInSight(std::size_t side, const Camera& camera, DepthBuffer& image) const {
        const core::Volume around = core::Volume::capsule(toCore(_target), toCore(_target), 3 * _radius);
        const ObjectId object = _sides[side].object;
        const core::BodyId body = object.index;
        for (std::uint32_t piece = 0; piece < _scene[body].body->pieces().size(); ++piece) {
            if (sideOf(object, partOf(_world, object, _scene[body].body->pieces()[piece].part)) != side) continue;
            const core::TriangleMesh& mesh = *_scene[body].body->pieces()[piece].mesh;
            const core::Affine pose = _scene[body].piecePose(piece);
            const core::Affine toEye = camera.toEyeSpace(mesh.vertexPose(pose));
            core::visitTouching(mesh, pose, around, [&](core::LeafOrderIndex index) {
                image.stencil(seenFrom(toEye, mesh, index), 1U << (kSightShift + side));
                return core::Walk::Continue;
            });
        }
    }

    /// Other parts are greys after their materials, so that the marked ones stand out.
    osg::Vec3d greyOf(const SurfaceRef& surface) {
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
    const core::Scene& _scene;
    const std::array<Subject::Side, 2>& _sides;
    osg::Vec3d _target;
    double _radius;
    std::map<const osg::Drawable*, double> _greys;
};

} // namespace

Picture Picture::of(const World& world, const Subject& subject, bool antialiased) {
    constexpr double kNormalPixels = 70;
    const int samples = antialiased ? 2 : 1;
    Painter painter(world, subject);
    const Camera camera = painter.bestCamera();
    const DepthBuffer image = painter.paint(camera, samples * kPictureWidth, samples * kPictureHeight);
    PixelSegments curve;
    const auto isAhead = [&](const osg::Vec3d& point) {
        return (point - camera.eye) * camera.ahead > camera.unit / 100;
    };
    for (const auto& [from, to] : subject.curve) {
        if (isAhead(from) && isAhead(to)) curve.push_back({camera.pixelOf(toCore(from)), camera.pixelOf(toCore(to))});
    }
    return {encodePng(samples, [&](int x, int y) { return seenThrough(image.at(x, y)); }),
            osg::Vec2d(subject.normal * camera.right, -(subject.normal * camera.up)) * kNormalPixels, std::move(curve)};
}

} // namespace osgcollide::report
