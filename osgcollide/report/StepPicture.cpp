#include "osgcollide/report/StepPicture.h"

#include "core/queries/MeshQueries.h"
#include "nodevisitors/Convert.h"
#include "osgcollide/report/Camera.h"

namespace osgcollide::report {
namespace {

/// Set in a sample that shows something.
constexpr std::uint32_t kDrawn = 1U << 24U;

void forEachMesh(const Access::ProductState& product, ComponentId part, const core::Affine& offset,
                 core::FunctionRef<void(const core::TriangleMesh&, const core::Affine& pose)> visit) {
    for (const core::Piece& piece : product.bodyOf(part).body->pieces())
        visit(*piece.mesh, offset * product[part].home * piece.local);
}

/// That of the middle, or of a point beside the axis where the middle would not show a turn.
std::vector<core::Vec3> trailOf(std::span<const Stroke> strokes, const core::Box& bounds) {
    constexpr double kTurnPerPoint = 0.3; // radians
    core::Vec3 point = bounds.center();
    if (const core::Vec3& spin = strokes.front().offset.spin; spin.norm() > 2 * osg::PI)
        point += bounds.sizes().norm() / 3 * spin.unitOrthogonal();
    std::vector<core::Vec3> trail{strokes.front().at(0)(point)};
    for (const Stroke& stroke : strokes) {
        const int points = 1 + static_cast<int>(stroke.offset.spin.norm() / kTurnPerPoint);
        for (int index = 1; index <= points; ++index) trail.push_back(stroke.at(1.0 * index / points)(point));
    }
    return trail;
}

/// It sees the way from the side, and through as few walls as it can.
Camera cameraFor(const procedures::Replay& replay, const ProcedureStep& step, const core::Box& shown,
                 const core::Segment& way) {
    std::optional<Camera> best;
    double bestScore = -1;
    const std::array<osg::Vec3d, 36> toEyes = viewpoints();
    for (std::size_t index = 0; index < toEyes.size(); ++index) {
        const Camera camera(graph::toOsg(shown.center()), 0.55 * shown.sizes().norm(), toEyes[index]);
        const core::Vec3 eye = graph::toCore(camera.eye);
        double walls = 0;
        const auto countWalls = [&](const core::TriangleMesh& mesh, const core::Affine& pose) {
            for (const core::Vec3& end : way) {
                core::visitRayCrossings(mesh, pose, {eye, end - eye}, 1.0,
                                        [&](core::LeafOrderIndex, const core::RayCrossing&) {
                                            ++walls;
                                            return core::Walk::Continue;
                                        });
            }
        };
        for (const auto& [part, offset] : replay.present()) {
            if (!std::ranges::binary_search(step.parts, part)) forEachMesh(replay.product(), part, offset, countWalls);
        }
        // Somewhat from the front shows both the way and the seat.
        const double toward = (way[1] - way[0]).normalized().dot(graph::toCore(toEyes[index]));
        const double score = (1.5 - std::abs(toward - 0.45)) * (index < 12 ? 1.2 : 1) / (4 + walls);
        if (score > bestScore) best = camera;
        bestScore = std::max(bestScore, score);
    }
    return best.value();
}

} // namespace

StepPicture StepPicture::of(const procedures::Replay& replay, const ProcedureStep& step, std::vector<Stroke> strokes,
                            bool antialiased) {
    // Of a long last pull, only the start is shown, or the part would be too small to see.
    constexpr double kLongestInSizes = 2;
    const core::Box bounds = replay.boundsOf(step.parts);
    const double longest = kLongestInSizes * bounds.sizes().norm();
    if (const core::Motion last = strokes.back().offset; last.spin.isZero(0) && last.velocity.norm() > longest)
        strokes.back() = Stroke::shift(last.at(0), longest * last.velocity.normalized());
    const std::array ends{strokes.front().at(0), strokes.back().end};
    const std::vector<core::Vec3> trail = trailOf(strokes, bounds);
    core::Box shown = ends[0](bounds).merged(ends[1](bounds));
    for (const core::Vec3& point : trail) shown.extend(point);
    const Camera camera = cameraFor(replay, step, shown, {ends[0](bounds.center()), ends[1](bounds.center())});

    const int samples = antialiased ? 2 : 1;
    DepthBuffer all(samples * kPictureWidth, samples * kPictureHeight, Camera::pitchFor(samples * kPictureHeight),
                    packed(kSkyColour));
    std::array alone{all, all};
    const auto draw = [&](DepthBuffer& image, ComponentId part, const core::Affine& offset, const osg::Vec3d& colour) {
        forEachMesh(replay.product(), part, offset, [&](const core::TriangleMesh& mesh, const core::Affine& pose) {
            const core::Affine toEye = camera.toEyeSpace(mesh.vertexPose(pose));
            mesh.forEachTriangle([&](core::LeafOrderIndex index) {
                const DepthBuffer::Triangle triangle = graph::toOsg(toEye(mesh.triangleAt(index)));
                image.draw(triangle, [&] { return kDrawn | packed(colour * brightnessOf(facingNormalOf(triangle))); });
            });
        });
    };
    for (const auto& [part, offset] : replay.present()) {
        const bool moves = std::ranges::binary_search(step.parts, part);
        // Neighbours differ a little in their grey, so that they can be told apart.
        draw(all, part, offset, moves ? kPartColours[0] : osg::Vec3d(1, 1, 1) * (0.72 + 0.05 * (part % 5)));
        for (std::size_t end = 0; moves && end < 2; ++end) draw(alone[end], part, ends[end], kPartColours[end]);
    }

    StepPicture picture;
    picture.png = encodePng(samples, [&](int x, int y) {
        osg::Vec3d colour = unpacked(all.at(x, y));
        for (const auto& [end, opacity] : {std::pair(1, 0.5), {0, 0.6}}) {
            const std::uint32_t own = alone[end].at(x, y);
            if ((own & kDrawn) != 0) colour += (unpacked(own) - colour) * opacity;
        }
        return packed(colour);
    });
    for (const core::Vec3& point : trail) picture.way.push_back(camera.pixelOf(point));
    return picture;
}

} // namespace osgcollide::report
