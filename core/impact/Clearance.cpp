#include "core/impact/Clearance.h"

#include "core/impact/Rolling.h"
#include "core/queries/BodyQueries.h"
#include "core/queries/Dispatch.h"

namespace osgcollide::core {
namespace {

constexpr std::uint32_t kLargeMesh = 20'000;
constexpr double kReachInLargeMesh = 10; ///< Times the body's size.

} // namespace

void addSupports(const Collider& body, const Collider& carrier, double tolerance, Supports& supports) {
    const BodyApproach approach(body, carrier, tolerance);
    const Affine frame = approach.frameAt(0);
    const Vec3 centre = approach.moverCentreAt(0);
    const std::vector<Touch> touches = touchesAt(approach, 0);
    for (const Touch& touch : touches) {
        // A face that is met edge-on, or that is buried under another, is the side of a tile.
        const auto buries = [&](const Touch& other) {
            return std::abs(other.up.dot(touch.up)) < kAlikeCosine && (centre - other.point).dot(other.up) > 0 &&
                   project(touch.face, other.up).max <= other.point.dot(other.up) + approach.allowance() &&
                   std::abs((centre - other.point).dot(other.up)) < std::abs((centre - touch.point).dot(touch.up));
        };
        if (std::abs(touch.normal.dot(touch.up)) < kAlikeCosine) continue;
        const HalfSpace plane{frame.direction(touch.up), frame.direction(touch.up).dot(frame(touch.point))};
        const auto isSame = [&](const HalfSpace& known) {
            return known.normal.dot(plane.normal) > 0.9999 &&
                   std::abs(known.normal.dot(frame(touch.point)) - known.offset) <= approach.allowance();
        };
        if (std::none_of(supports.begin(), supports.end(), isSame) &&
            std::none_of(touches.begin(), touches.end(), buries))
            supports.push_back(plane);
    }
}

std::optional<double> clearanceAbove(const Collider& body, const Collider& other, const Supports& supports,
                                     double tolerance, double limit) {
    const double allowance = BodyApproach(body, other, tolerance).allowance();
    const Affine pose = body.moving.motion().at(0);
    const Affine otherPose = other.moving.motion().at(0);
    const Vec3 centre = pose(Vec3(body.body().bounds().center()));

    const auto isRestedOn = [&](const Triangle& face, const std::optional<GroundRule>& ground) {
        const Vec3 normal = areaNormal(face).normalized();
        const Vec3 up = normal.dot(centre - face[0]) < 0 ? -normal : normal;
        if (ground && up.dot(ground->up) >= ground->leastCosine) return true;
        return std::any_of(supports.begin(), supports.end(), [&](const HalfSpace& support) {
            return (!ground && up.dot(support.normal) >= kAlikeCosine) ||
                   project(face, support.normal).max <= support.offset + allowance;
        });
    };

    std::vector<Piece> standing;
    for (std::uint32_t index = 0; index < other.body().pieces().size(); ++index) {
        const Piece& piece = other.body().pieces()[index];
        const TriangleMesh& mesh = *piece.mesh;
        const double reach = mesh.size() > kLargeMesh ? std::min(limit, kReachInLargeMesh * body.size()) : limit;
        const Affine toWorld = mesh.vertexPose(otherPose * piece.local);
        VertexSet vertices{{}, mesh.origin()};
        std::vector<Face> faces;
        const auto keep = [&](LeafOrderIndex triangle) {
            if (isRestedOn(toWorld(mesh.triangleAt(triangle)), other.ruleOf(index).ground)) return Walk::Continue;
            const auto first = static_cast<std::uint32_t>(vertices.offsets.size());
            faces.push_back({first, first + 1, first + 2});
            for (const std::uint32_t corner : mesh.faceAt(triangle))
                vertices.offsets.push_back(mesh.vertices()[corner]);
            return Walk::Continue;
        };
        if (!other.ruleOf(index).admits(body.rules->common)) continue;
        walkNearPoint(mesh, toWorld.inverse()(centre), lengthWeights(toWorld.linear), reach + body.size(), keep);
        if (!faces.empty())
            standing.push_back(
                {std::make_shared<const TriangleMesh>(std::move(vertices), faces), piece.local, piece.part});
        limit = reach;
    }
    if (standing.empty()) return std::nullopt;
    const Body rest(std::move(standing));
    BodyWitness witness;
    const std::optional<BodyNearest> nearest =
        nearestPoints(BodyPair(body.body(), pose, rest, otherPose), limit, witness);
    return nearest ? std::optional(nearest->distance) : std::nullopt;
}

} // namespace osgcollide::core
