// Bodies that do not meet are inside or outside each other sheet by sheet, so one corner stands for each sheet.
//
// Finding a body's solids costs as much as building its trees, and nearly all pairs never need them. A ray that meets
// no triangle proves that its start is in no solid, so such ways out are looked for first.

#include "core/geometry/RayEntry.h"
#include "core/queries/BodyQueries.h"
#include "core/queries/MeshQueries.h"
#include "core/solid/Crossings.h"

namespace osgcollide::core {
namespace {

/// A ray may slip through a seam that the solid has closed. So many do not.
constexpr int kWaysOutOfNoSolid = 3;

bool meetsRay(const Body& body, const RayQuery& ray) {
    const auto meetsPiece = [&](std::uint32_t index) {
        const Piece& piece = body.pieces()[index];
        return visitRayCrossings(*piece.mesh, piece.local, ray, kInfinity,
                                 [](LeafOrderIndex /*index*/, const RayCrossing& /*crossing*/) { return Walk::Stop; });
    };
    if (body.pieces().size() == 1) return meetsPiece(0) == Walk::Stop;
    return body.tree().walk(RayEntry({ray.origin, ray.direction}), kInfinity, meetsPiece) == Walk::Stop;
}

/// Whether at least `count` of the probe directions lead from the point past all of the body.
bool hasWaysOut(const Body& body, const Vec3& point, int count) {
    if (!body.bounds().contains(point)) return true;
    for (const Vec3& direction : probeDirections()) {
        if (!meetsRay(body, {point, direction}) && --count == 0) return true;
    }
    return false;
}

Vec3 inVerticesOf(const Piece& piece, const Vec3& point) {
    return relativePose(Affine::shift(point), piece.local).translation - piece.mesh->origin();
}

/// The first of the body's solids that has the point, or null.
const Piece* solidAround(const Body& body, const Vec3& point) {
    if (!body.bounds().contains(point) || (!body.solidsPayOff() && hasWaysOut(body, point, kWaysOutOfNoSolid)))
        return nullptr;
    for (const Piece& solid : body.solids()) {
        if (Solid::of(*solid.mesh).contains(inVerticesOf(solid, point))) return &solid;
    }
    return nullptr;
}

/// A corner of the body's first triangle, which does not depend on the shape of any tree.
Vec3 firstCorner(const Body& body) {
    const Piece& piece = body.pieces().front();
    std::uint32_t id = 0;
    while (piece.mesh->indexOf(TriangleId{id}) == kNoLeafOrderIndex) ++id;
    return piece.mesh->vertexPose(piece.local)(piece.mesh->triangleAt(piece.mesh->indexOf(TriangleId{id}))[0]);
}

/// The body's corners that are lowest and highest along each axis after `pose`. Of equals, the lexically first.
std::array<Vec3, 6> outermostCorners(const Body& body, const Affine& pose) {
    std::array<Vec3, 6> outermost;
    outermost.fill(pose(firstCorner(body)));
    for (const Piece& piece : body.pieces()) {
        const Affine map = pose * piece.mesh->vertexPose(piece.local);
        piece.mesh->forEachTriangle([&](LeafOrderIndex index) {
            for (const Vec3& corner : map(piece.mesh->triangleAt(index))) {
                for (int end = 0; end < 6; ++end) {
                    const double gain = (end % 2 == 0 ? 1 : -1) * (corner[end / 2] - outermost[end][end / 2]);
                    if (gain > 0 || (gain == 0 && lexicallyBefore(corner, outermost[end]))) outermost[end] = corner;
                }
            }
        });
    }
    return outermost;
}

/// It is Unknown if a sheet is in doubt and none of the body's outermost corners is plainly outside. `toOuter` leads
/// to the coordinates that the two functions take.
Enclosure enclosureOfSheets(const Body& inner, const Affine& toOuter, FunctionRef<bool(const Vec3&)> contains,
                            FunctionRef<bool(const Vec3&)> isOutside) {
    if (const Vec3 first = toOuter(firstCorner(inner)); isOutside(first)) return Enclosure::Outside;
    for (const Piece& piece : inner.pieces()) {
        const Affine map = toOuter * piece.mesh->vertexPose(piece.local);
        for (const Vec3& corner : piece.mesh->topology().sheetCorners) {
            if (contains(map(corner))) continue;
            if (isOutside(map(corner))) return Enclosure::Outside;
            const std::array<Vec3, 6> outermost = outermostCorners(inner, toOuter);
            return std::any_of(outermost.begin(), outermost.end(), isOutside) ? Enclosure::Outside : Enclosure::Unknown;
        }
    }
    return Enclosure::Inside;
}

/// With `doubts` false, Unknown comes out as Outside, which is quicker.
Enclosure enclosureOfBody(const BodyPair& pair, bool outerIsA, bool doubts) {
    const Body& outer = outerIsA ? pair.a() : pair.b();
    const Body& inner = outerIsA ? pair.b() : pair.a();
    if (inner.pieces().empty()) return Enclosure::Outside;
    const Affine toOuter = outerIsA ? pair.bToA() : pair.aToB();
    const Box image = toOuter(inner.bounds());
    constexpr double kBoundsMargin = 1e-8; // ten times that by which a Body grows its pieces' boxes
    const Box bounds = grown(outer.bounds(), kBoundsMargin * image.sizes().norm());
    if (!(toOuter.isShift() && inner.isPlain() ? bounds.contains(image) : bounds.intersects(image)))
        return Enclosure::Outside;

    const auto contains = [&](const Vec3& point) { return solidAround(outer, point) != nullptr; };
    const auto isOutside = [&](const Vec3& point) {
        if (!doubts) return !contains(point);
        return hasWaysOut(outer, point, kMostWaysOut + 1) ||
               std::all_of(outer.solids().begin(), outer.solids().end(), [&](const Piece& solid) {
                   return Solid::of(*solid.mesh).classify(inVerticesOf(solid, point)) == Enclosure::Outside;
               });
    };
    return enclosureOfSheets(inner, toOuter, contains, isOutside);
}

} // namespace

bool enclosesPoint(const Body& body, const Vec3& point) {
    return solidAround(body, point) != nullptr;
}

std::optional<BodyNearest> enclosedCorner(const BodyPair& pair, bool outerIsA) {
    const Body& outer = outerIsA ? pair.a() : pair.b();
    const Body& inner = outerIsA ? pair.b() : pair.a();
    const Affine toOuter = outerIsA ? pair.bToA() : pair.aToB();
    if (outer.solidsPayOff() && std::none_of(outer.solids().begin(), outer.solids().end(),
                                             [](const Piece& solid) { return Solid::of(*solid.mesh).hasShells(); }))
        return std::nullopt;
    for (std::uint32_t index = 0; index < inner.pieces().size(); ++index) {
        if (!toOuter(inner.boundsOf(index)).intersects(outer.bounds())) continue;
        const Piece& piece = inner.pieces()[index];
        const Affine vertexToInner = piece.mesh->vertexPose(piece.local);
        for (const Vec3& corner : piece.mesh->topology().sheetCorners) {
            const Piece* solid = solidAround(outer, toOuter(vertexToInner(corner)));
            if (!solid) continue;
            const Vec3 point = (outerIsA ? pair.bToNear() : pair.aToNear())(vertexToInner(corner)) + pair.origin();
            const Feature ofOuter{.part = solid->part};
            const Feature ofInner{.part = piece.part};
            return BodyNearest{
                0, {point, point}, outerIsA ? FeaturePair{ofOuter, ofInner} : FeaturePair{ofInner, ofOuter}};
        }
    }
    return std::nullopt;
}

bool enclosesWhole(const BodyPair& pair, bool outerIsA) {
    return enclosureOfBody(pair, outerIsA, false) == Enclosure::Inside;
}

Enclosure enclosureOf(const BodyPair& pair, bool outerIsA) {
    return enclosureOfBody(pair, outerIsA, true);
}

Enclosure enclosureOf(const Solid& outer, const Body& inner, const Affine& innerToOuter) {
    return enclosureOfSheets(
        inner, innerToOuter, [&](const Vec3& point) { return outer.contains(point); },
        [&](const Vec3& point) { return outer.classify(point) == Enclosure::Outside; });
}

} // namespace osgcollide::core
